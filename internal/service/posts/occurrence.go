package posts

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/settings"
)

// A repeat's posts are about a day apart. None is sent later than this, whatever
// the late limit and the hold, so no two can wait and then go out together.
const latestOccurrence = 12 * time.Hour

// ContinueRepeats makes the next post of each repeat whose latest has come to its time.
func (s *Posts) ContinueRepeats() error {
	due, err := s.Folder.Store.DueRepeats()
	for _, repeat := range due {
		err = errors.Join(err, s.Folder.Store.Write(func(tx *db.Tx) error {
			return s.continueRepeat(tx, &db.Post{WorkspaceID: repeat.WorkspaceID, RepeatID: repeat.ID})
		}))
	}
	return err
}

func (s *Posts) continueRepeat(tx *db.Tx, occurrence *db.Post) error {
	now := db.Now()
	repeat, err := RepeatOf(tx.Reader, occurrence)
	if err != nil || repeat == nil || repeat.IsDraft() || repeat.NextAt > now {
		return err
	}
	// The repeat has any approval that it needs, so it acts as one who may publish.
	caller := access.Caller{Level: access.Person}
	if repeat.AgentChangedAt != 0 {
		caller.Level = access.Publish
	}
	if caller.Settings, err = s.Settings.For(tx.Reader, repeat.WorkspaceID); err != nil {
		return err
	}
	// In a copied folder the original may be making the same posts, so MarkDueInCopy makes them, to be looked up first.
	if caller.Settings.RestoreCause == settings.Copied {
		return nil
	}
	var missed []db.Time
	var date, next db.Time
	for day, at := range repeat.dates(repeat.NextAt) {
		if now.Sub(at) < min(caller.Settings.LateLimit, latestOccurrence) {
			date, next = day, at
			break
		}
		missed = append(missed, at)
	}
	if len(missed) > 0 {
		why := fmt.Sprintf("no publisher was running, so the repeat made no post on %d of its days, from %s on.",
			len(missed), when.Spoken(missed[0].UTC(), repeat.zone))
		if _, err := s.addOccurrence(tx, caller, repeat, missed[len(missed)-1], why); err != nil {
			return err
		}
	}
	if next == 0 {
		return tx.DeleteRepeat(repeat.ID)
	}
	if repeat.PostID, err = s.addOccurrence(tx, caller, repeat, next, ""); err != nil {
		return err
	}
	repeat.Date = date
	repeat.NextAt = next
	return tx.PutRepeat(&repeat.Repeat)
}

// addOccurrence makes one post of a repeat, unless a duplicate stands in for it. If it was missed, or the
// validator or a guard rail refuses the post, it is stored as failed, where a person sees it and can retry it.
func (s *Posts) addOccurrence(tx *db.Tx, caller access.Caller, repeat *Repeat, at db.Time, whyMissed string) (postID string, err error) {
	proposal, err := proposeOccurrence(tx.Reader, repeat, at)
	if err != nil {
		return "", err
	}
	err = s.check(tx.Reader, caller.Settings, proposal)
	if err := proposal.Problems.Take(err); err != nil {
		return "", err
	}
	failure := whyMissed
	duplicate, err := admit(tx.Reader, caller, proposal)
	switch refusal := fault.As(err); {
	case refusal != nil:
		failure = cmp.Or(failure, fmt.Sprintf("The repeat's post for %s was refused. %v", when.Spoken(at.UTC(), repeat.zone), refusal))
	case err != nil || duplicate:
		return "", err
	}
	post := &proposal.Post
	// The hold counts from the agent's own change, not from each post's making.
	post.AgentChangedAt = repeat.AgentChangedAt
	post.UnapprovedAgents = repeat.UnapprovedAgents
	if failure == "" {
		return post.ID, s.store(tx, caller, proposal)
	}
	return post.ID, s.addFailed(tx, caller.Settings, post, failure, whyMissed != "")
}

// proposeOccurrence is a repeat's post for a time, not yet checked.
func proposeOccurrence(r db.Reader, repeat *Repeat, at db.Time) (*Proposal, error) {
	account, err := r.Account(db.Scope{WorkspaceID: repeat.WorkspaceID}, repeat.AccountID)
	if err != nil {
		return nil, err
	}
	post := newPost(account, repeat.CreatedVia, repeat.AuthorID, repeat.Author)
	post.Content = repeat.Content
	post.RepeatID = repeat.ID
	post.BatchID = repeat.BatchID
	post.ScheduledAt = at
	post.Zone = repeat.Zone
	return &Proposal{Post: post, Account: account, Zone: repeat.zone, hasRoom: true}, nil
}
