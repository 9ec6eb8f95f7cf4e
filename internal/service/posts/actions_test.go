package posts_test

import (
	"regexp"
	"slices"
	"testing"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
)

func (d *desk) act(w who, action posts.Action, id string) error {
	if action == posts.ToEdit {
		_, store, err := d.Posts.Update(d.t.Context(), d.caller(w), id, posts.Edit{Text: new(db.NewID())})
		if err != nil {
			return err
		}
		return d.Store.Write(store)
	}
	return d.do(w, map[posts.Action]postChange{
		posts.ToMove:    withArgument(d.Posts.Reschedule, posts.Move{Time: apptest.In(2 * time.Hour)}),
		posts.ToCancel:  d.Posts.Cancel,
		posts.ToResume:  d.Posts.Resume,
		posts.ToRetry:   d.Posts.Retry,
		posts.ToDelete:  d.Posts.Delete,
		posts.ToApprove: withArgument(d.Posts.Approve, posts.Approval{Revision: d.post(id).Revision}),
		posts.ToSettle:  withArgument(d.Posts.Settle, posts.Settlement{Verdict: posts.WentOut}),
		posts.ToDismiss: d.Posts.Dismiss,
	}[action], id)
}

func TestEachActionWorksExactlyWhereItIsOffered(t *testing.T) {
	type statuses = []db.Status
	waiting := statuses{db.Draft, db.Scheduled, db.Cancelled}
	allowed := map[posts.Action]struct{ agent, personToo statuses }{
		posts.ToEdit:    {agent: append(statuses{db.Failed}, waiting...)},
		posts.ToMove:    {agent: waiting},
		posts.ToCancel:  {statuses{db.Draft, db.Scheduled}, statuses{db.Processing, db.Cancelled}},
		posts.ToResume:  {agent: statuses{db.Cancelled}},
		posts.ToRetry:   {agent: statuses{db.Failed}},
		posts.ToDelete:  {agent: append(statuses{db.Failed}, waiting...)},
		posts.ToApprove: {personToo: statuses{db.Draft}},
		posts.ToSettle:  {personToo: statuses{db.Unconfirmed}},
		posts.ToDismiss: {personToo: statuses{db.Failed}},
	}
	toolOrCommand := regexp.MustCompile(`[a-z]_[a-z]|postern |--`)
	atDesk(t, func(d *desk) {
		for action, where := range allowed {
			for _, status := range append(statuses{db.Processing, db.Posted, db.Failed, db.Unconfirmed, db.Removed}, waiting...) {
				for _, w := range []who{drafter, publisher, aPerson} {
					id := d.postIn(status)
					before := d.post(id)
					want := w != drafter && slices.Contains(where.agent, status) || w == aPerson && slices.Contains(where.personToo, status)
					offered, err := posts.Can(d.caller(w), &before, action), d.act(w, action, id)
					if offered != want || (err == nil) != want {
						t.Errorf("a %s post, to be %s by %s: offered %v, and gave %v", status, action, w.level, offered, err)
					}
					if err == nil {
						continue
					}
					if problem := fault.As(err); problem == nil || toolOrCommand.MatchString(problem.For(phrase.Audience{Kind: phrase.Page})) {
						t.Errorf("a page cannot show this: %v", err)
					}
					if d.expect(id, status).Revision != before.Revision {
						t.Errorf("a %s post was changed by a refusal", status)
					}
				}
			}
		}
	})
}

func TestAnAgentCannotUndoAPersonsDecision(t *testing.T) {
	atDesk(t, func(d *desk) {
		cancelled, dismissed := d.postIn(db.Cancelled), d.postIn(db.Failed)
		d.check(d.act(aPerson, posts.ToCancel, cancelled))
		d.check(d.act(aPerson, posts.ToDismiss, dismissed))
		for _, action := range []posts.Action{posts.ToEdit, posts.ToMove, posts.ToResume, posts.ToDelete} {
			d.refused(d.act(publisher, action, cancelled), fault.Denied, "A person cancelled")
		}
		for _, action := range []posts.Action{posts.ToEdit, posts.ToRetry, posts.ToDelete} {
			d.refused(d.act(publisher, action, dismissed), fault.Denied, "A person chose")
		}
		d.check(d.act(aPerson, posts.ToResume, cancelled))
		d.check(d.act(publisher, posts.ToDelete, cancelled))
	})
}
