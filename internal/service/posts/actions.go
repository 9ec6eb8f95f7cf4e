package posts

import (
	"cmp"
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/platforms"
)

// Action is something that a caller can do to a stored post. Its text completes "It cannot be …".
type Action string

// The actions.
const (
	ToEdit     Action = "changed"
	ToMove     Action = "moved"
	ToCancel   Action = "cancelled"
	ToResume   Action = "resumed"
	ToRetry    Action = "retried"
	ToDelete   Action = "deleted"
	ToApprove  Action = "approved"
	ToSendBack Action = "sent back"
	ToReject   Action = "rejected"
	ToSettle   Action = "settled"
	ToDismiss  Action = "dismissed"
)

// leastLevel is the access that each action needs, for each status in which it is possible.
var leastLevel = map[Action]map[db.Status]access.Level{
	ToEdit:     {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft, db.Failed: access.Publish},
	ToMove:     {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft},
	ToCancel:   {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Processing: access.Person, db.Cancelled: access.Person},
	ToResume:   {db.Cancelled: access.Draft},
	ToRetry:    {db.Failed: access.Publish},
	ToDelete:   {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft, db.Failed: access.Draft},
	ToApprove:  {db.Draft: access.Person},
	ToSendBack: {db.Draft: access.Person},
	ToReject:   {db.Draft: access.Person},
	ToSettle:   {db.Unconfirmed: access.Person},
	ToDismiss:  {db.Failed: access.Person, db.Scheduled: access.Person, db.Processing: access.Person},
}

// Can reports whether an action is worth offering. The validator and the guard rails may still refuse it.
func Can(caller access.Caller, post *db.Post, action Action) bool {
	doneAlready := post.CancelledByPerson && (action == ToCancel || action == ToDismiss)
	return !doneAlready && refuseAction(caller, post, action) == nil
}

func refuseAction(caller access.Caller, post *db.Post, action Action) error {
	isDecision := action == ToApprove || action == ToSendBack || action == ToReject
	if caller.Reviewer && !isDecision {
		return access.ErrOnlyReviewer
	}
	if !mayChange(caller, post.AuthorID) {
		refusal := fault.New(fault.Denied, notTheAuthor)
		if post.Decision == db.ChangesRequested && action == ToEdit {
			return refusal.Then(advice.AnswerInNewPost)
		}
		return refusal
	}
	if post.Status == db.Posted && (action == ToEdit || action == ToDelete || action == ToCancel) {
		return fault.New(fault.Conflict, "The post is posted, so it cannot be %s. It has gone out.", action).Then(advice.EditPublished)
	}
	if least, possible := leastLevel[action][post.Status]; !possible || caller.Level < least {
		return fault.New(fault.Conflict, "The post %s, so it cannot be %s. %v", State(post.Status), action, adviceFor(post))
	}
	changesOrQueues := slices.Contains([]Action{ToEdit, ToMove, ToResume, ToRetry}, action)
	if err := refuseAttended(post); changesOrQueues && err != nil {
		return err
	}
	return refuseInDetail(caller, post, action)
}

// refuseInDetail is about an action that the post's status allows.
func refuseInDetail(caller access.Caller, post *db.Post, action Action) error {
	// This covers deleting too, which frees the idempotency key for a repeated call.
	overrulesPerson := post.CancelledByPerson && caller.IsAgent()
	switch {
	case overrulesPerson && post.Status == db.Failed:
		return fault.New(fault.Denied, "A person chose to leave this post unsent, so only a person can send it again or change it.")
	case overrulesPerson && post.Decision == db.Rejected:
		return fault.New(fault.Denied, "The post cannot be %s. %v", action, explainRejection(post))
	case overrulesPerson:
		return fault.New(fault.Denied, "A person cancelled this post, so only a person can bring it back or change it.")
	case action == ToDelete && post.SentAt != 0:
		return fault.New(fault.Conflict, "Part of this post is live, so it stays in the history and cannot be deleted.")
	case action == ToDelete && undoesPersonsWork(caller, post):
		return refuseDeletion(post)
	case action == ToDismiss && post.Status != db.Failed && !isStuck(caller.Settings, post):
		return fault.New(fault.Conflict,
			"The post has not failed and is not stuck, so there is nothing to dismiss. A post is stuck %s after its time.",
			duration.Format(stuckAfter))
	}
	return nil
}

// open reads a post for an action, or refuses the action.
func (s *Posts) open(r db.Reader, caller access.Caller, id string, action Action) (*Proposal, error) {
	post, err := Get(r, caller.Scope(), id)
	if err != nil {
		return nil, err
	}
	if err := refuseAction(caller, &post, action); err != nil {
		return nil, err
	}
	proposal := &Proposal{Post: post, before: post, Zone: caller.Settings.Zone, Draft: post.Status == db.Draft}
	if proposal.Account, err = r.Account(post.Scope(), post.AccountID); err != nil {
		return nil, err
	}
	progress, err := s.Progress(&post)
	proposal.progress = *progress
	return proposal, err
}

const notTheAuthor = "Someone else made this post, and draft access changes only its own."

func mayChange(caller access.Caller, authorID string) bool {
	isAuthor := authorID != "" && authorID == caller.Key.ID
	return isAuthor || caller.Level >= access.Publish
}

var states = map[db.Status]string{
	db.Failed: "has failed", db.Draft: "is a draft", db.HandedOver: "is in its creator's inbox", db.Removed: "was taken down",
}

// State completes "The post …".
func State(status db.Status) string { return cmp.Or(states[status], "is "+string(status)) }

// adviceFor says what a post's status means, and the way on from it.
func adviceFor(post *db.Post) phrase.Phrase {
	switch post.Status {
	case db.Processing:
		return phrase.List{phrase.Plain("It is being sent."), advice.ShowPost(post.ID)}
	case db.Posted, db.HandedOver:
		return phrase.Plain("It has gone out.")
	case db.Removed:
		return phrase.Plain("To publish it again, make a new post.")
	case db.Failed:
		if isAttended(post) {
			return phrase.Plain("A portal tool sent it. To send it again, call that tool again.")
		}
		return advice.RetryPost(post.ID)
	case db.Unconfirmed:
		return phrase.List{phrase.Plain("It may be public."), advice.SettlePost(post.ID)}
	case db.Cancelled:
		if post.Decision == db.Rejected {
			return explainRejection(post)
		}
		return advice.ResumePost(post.ID)
	default:
		return phrase.Plain("It has not been sent.")
	}
}

// NoPublisher is said when a post could wait with nothing running to send it.
var NoPublisher = phrase.List{phrase.Step{
	Agent: noServe, Terminal: noServe,
	Page: "Warning: the server is not running, so this may not go out at its time.",
}, advice.StartServe}

const noServe = "Warning: postern serve is not running, so this goes out only if serve or a stdio agent is running at its time."

// Explain tells a caller where a post now stands and what else they should know.
func (s *Posts) Explain(caller access.Caller, proposal *Proposal) phrase.Phrase {
	post := &proposal.Post
	sentences := s.explainStatus(caller, proposal)
	// The change is made, so a failure to read must not hide the rest.
	if post.Status == db.Cancelled && post.SentAt != 0 {
		if progress, err := s.Progress(post); err == nil {
			sentences = append(sentences, phrase.Plain(platforms.LiveParts(len(progress.Receipts()))))
		}
	}
	if repeat, _ := RepeatOf(s.Folder.Store.Reader, post); repeat != nil && post.Status == db.Cancelled {
		sentences = append(sentences, phrase.Plain("Its repeat goes on."), advice.StopRepeat)
	} else if repeat != nil && repeat.Follows(post) {
		sentences = append(sentences, phrase.Format("It repeats %s, and the posts that follow copy its content.", repeat.Rule()))
	}
	return append(sentences, proposal.Notes...)
}

func (s *Posts) explainStatus(caller access.Caller, proposal *Proposal) (sentences phrase.List) {
	post := &proposal.Post
	switch {
	case post.Decision == db.ChangesRequested:
		return phrase.List{phrase.Plain("A person asked for changes."), quoteNote(post), stepAfterRequest(s.Folder.Store.Reader, caller, post)}
	case post.Status == db.Draft && post.NeedsApproval:
		saved := phrase.Plain("Saved as a draft that awaits a person's approval; nothing goes out until then.")
		return phrase.List{saved, phrase.Plain(post.ApprovalReason()), advice.ApprovePost(post.ID)}
	case post.Status == db.Draft && post.ScheduledAt == 0:
		return phrase.List{phrase.Plain("Saved as a draft with no time."), advice.ReleaseUntimedDraft(post.ID)}
	case post.Status == db.Draft:
		return phrase.List{phrase.Plain("Saved as a draft; nothing goes out yet."), advice.ReleaseDraft(post.ID)}
	case post.Status != db.Scheduled:
		return phrase.List{phrase.Format("The post %s.", State(post.Status)), adviceFor(post)}
	}
	obstacle := standing(caller.Settings, proposal.Account, post, proposal.Zone)
	switch {
	case post.ScheduledAt > db.Now():
		sentences = phrase.List{phrase.Format("Scheduled for %s.", when.Spoken(post.ScheduledAt.UTC(), proposal.Zone))}
	case obstacle == nil:
		return phrase.List{phrase.Plain("Queued to go out now."), advice.ShowPost(post.ID)}
	default:
		sentences = phrase.List{phrase.Plain("Queued, but not sent yet.")}
	}
	if obstacle != nil {
		sentences = append(sentences, obstacle.Reason)
	}
	if !s.Folder.Serving() {
		sentences = append(sentences, NoPublisher)
	}
	return sentences
}
