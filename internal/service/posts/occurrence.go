package posts

import (
	"errors"
	"fmt"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/settings"
	"postern/platforms"
)

// A series' posts are about a day apart. None is sent later than this, whatever
// the late limit and the hold, so no two can wait and then go out together.
const latestOccurrence = 12 * time.Hour

// ContinueRepeats makes the next post of each series whose latest has come to its time.
func (s *Posts) ContinueRepeats() error {
	due, err := s.Folder.Store.DueRepeats()
	for _, repeat := range due {
		err = errors.Join(err, s.Folder.Store.Write(func(tx *db.Tx) error {
			return s.continueRepeat(tx, &db.Post{WorkspaceID: repeat.WorkspaceID, RepeatID: repeat.ID})
		}))
	}
	return err
}

func (s *Posts) continueRepeat(tx *db.Tx, member *db.Post) error {
	now := db.Now()
	repeat, err := RepeatOf(tx.Reader, member)
	if err != nil || repeat == nil || repeat.IsDraft() || repeat.NextAt > now {
		return err
	}
	// The series has any approval that it needs, so it acts as one who may publish.
	caller := access.Caller{Level: access.Person}
	if repeat.AgentChangedAt != 0 {
		caller.Level = access.Publish
	}
	if caller.Settings, err = s.Settings.For(tx.Reader, repeat.WorkspaceID); err != nil {
		return err
	}
	// The original may be making the same posts. MarkDueInCopy makes them here, to be looked up.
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
		why := fmt.Sprintf("missed: no publisher was running, so the repeat made no post on %d of its days, from %s on.", len(missed), when.Spoken(missed[0].UTC(), repeat.zone))
		if _, err := s.occur(tx, caller, repeat, missed[len(missed)-1], why); err != nil {
			return err
		}
	}
	if next == 0 {
		return tx.DeleteRepeat(repeat.ID)
	}
	if repeat.PostID, err = s.occur(tx, caller, repeat, next, ""); err != nil {
		return err
	}
	repeat.Date, repeat.NextAt = date, next
	return tx.PutRepeat(&repeat.Repeat)
}

// occur makes one post of a series. If it has a failure, or the validator or a
// guard rail refuses it, it is stored as failed, where a person sees it and can retry it.
func (s *Posts) occur(tx *db.Tx, caller access.Caller, repeat *Repeat, at db.Time, failure string) (postID string, err error) {
	proposal, err := planOccurrence(tx.Reader, repeat, at)
	if err != nil {
		return "", err
	}
	twin := false
	if err = s.check(tx.Reader, caller.Settings, proposal); err == nil {
		twin, err = admit(tx.Reader, caller, proposal)
	}
	if refusal := fault.As(err); refusal != nil && failure == "" {
		failure = "The repeat's post for " + when.Spoken(at.UTC(), repeat.zone) + " was refused. " + refusal.For(phrase.Audience{Kind: phrase.Agent})
	} else if refusal == nil && err != nil || twin {
		return "", err
	}
	post := &proposal.Post
	// The hold counts from the agent's own change, not from each post's making.
	post.AgentChangedAt = repeat.AgentChangedAt
	post.UnapprovedAgents = repeat.UnapprovedAgents
	if failure == "" {
		return post.ID, s.store(tx, caller, proposal)
	}
	post.Status, post.NextAt, post.Revision, post.Error = db.Failed, 0, 1, platforms.FailedWhole(failure).Text()
	return post.ID, errors.Join(tx.AddPost(post), holdMedia(tx, post), s.report(tx, post, new(platforms.Progress), caller.Settings))
}

// planOccurrence is a series' post for a time, not yet checked.
func planOccurrence(r db.Reader, repeat *Repeat, at db.Time) (*Proposal, error) {
	account, err := r.Account(db.Scope{WorkspaceID: repeat.WorkspaceID}, repeat.AccountID)
	if err != nil {
		return nil, err
	}
	return &Proposal{Account: account, Zone: repeat.zone, hasRoom: true, Post: db.Post{
		ID: db.NewID(), WorkspaceID: account.WorkspaceID, AccountID: account.ID, Network: account.Network, RepeatID: repeat.ID, BatchID: repeat.BatchID,
		CreatedVia: repeat.CreatedVia, AuthorID: repeat.AuthorID, Author: repeat.Author, CreatedAt: db.Now(), ScheduledAt: at, Content: repeat.Content,
	}}, nil
}
