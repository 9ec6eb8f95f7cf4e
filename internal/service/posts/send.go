package posts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/settings"
	"postern/platforms"
)

const recordingAlarm = 3 * time.Second

// errSuperseded means that a person cancelled the post while it was being prepared.
var errSuperseded = errors.New("the post was changed meanwhile")

// inDoubt reports a part whose publishing request has left and has no final outcome.
func inDoubt(progress *platforms.Progress) bool {
	part := progress.Unfinished()
	return part != nil && !part.Sent.IsZero()
}

// sending is one attempt at one post, and the platforms.Recorder of its run.
type sending struct {
	*Posts
	ctx      context.Context
	post     db.Post
	progress *platforms.Progress
	values   *settings.Values
}

// Advance takes a post that is due as far as it goes without waiting. Only the
// holder of the publisher's lock may call it. It returns what kept the post
// back, if anything did, and otherwise how long its account should now rest.
func (s *Posts) Advance(ctx context.Context, workspaceID, id string) (*Obstacle, time.Duration, error) {
	// Looking first costs no write while a post is kept waiting.
	attempt := &sending{Posts: s, ctx: ctx}
	due, obstacle, err := attempt.look(s.Folder.Store.Reader, workspaceID, id)
	if err != nil || !due {
		return nil, 0, err
	}
	if refuseDirect(&attempt.post) != nil {
		return nil, 0, s.abandonDirect(&attempt.post)
	}
	if obstacle != nil && attempt.post.NeedsApproval {
		return nil, 0, attempt.write(attempt.awaitApproval)
	}
	if obstacle != nil && attempt.post.SentAt != 0 && !obstacle.removed {
		// It can wait for ever, and the posts behind it must still be found missed.
		obstacle.OnlyThis = true
		return obstacle, 0, nil
	}
	if obstacle != nil && attempt.post.SentAt == 0 && attempt.post.Status == db.Scheduled && !attempt.late() {
		return obstacle, 0, nil
	}
	claimed := false
	err = s.Folder.Store.Write(func(tx *db.Tx) (err error) {
		if due, obstacle, err = attempt.look(tx.Reader, workspaceID, id); err != nil || !due {
			return err
		}
		claimed, err = attempt.claim(tx, obstacle)
		return err
	})
	if err != nil || !claimed {
		if attempt.post.Status == db.Failed {
			obstacle = nil
		}
		return obstacle, 0, err
	}
	rest, err := attempt.run()
	if errors.Is(err, errSuperseded) {
		err = nil
	}
	return nil, rest, err
}

func (a *sending) look(r db.Reader, workspaceID, id string) (due bool, obstacle *Obstacle, err error) {
	a.post, err = r.Post(db.Scope{WorkspaceID: workspaceID}, id)
	if errors.Is(err, db.ErrNotFound) || err == nil && (a.post.NextAt == 0 || a.post.NextAt > db.Now()) {
		return false, nil, nil
	} else if err != nil {
		return false, nil, err
	}
	if a.values, err = a.Settings.For(r, workspaceID); err != nil {
		return false, nil, err
	}
	// Asking what became of a request publishes nothing, so no pause stops it.
	if a.progress, err = a.Progress(&a.post); err != nil || inDoubt(a.progress) {
		return true, nil, err
	}
	obstacle, err = a.Obstacle(r, &a.post)
	if obstacle.endsSoon() {
		// Permit asks again before anything is published.
		return true, nil, err
	}
	return true, obstacle, err
}

func (a *sending) late() bool {
	return a.post.SentAt == 0 && db.Now() > deadline(a.values, &a.post)
}

// lastWait is what a late post was still waiting for when its time ran out, if it was being worked on.
func (a *sending) lastWait() string {
	last := len(a.post.Steps) - 1
	if last < 0 || max(a.post.NextAt, a.post.Steps[last].At) <= deadline(a.values, &a.post) {
		return ""
	}
	return a.post.Steps[last].Result
}

func (a *sending) claim(tx *db.Tx, obstacle *Obstacle) (bool, error) {
	switch {
	case a.searchesLate(tx.Reader):
	case a.late() && obstacle != nil:
		return false, a.miss(tx, obstacle.Error())
	case a.late():
		return false, a.miss(tx, cmp.Or(a.post.Error, a.lastWait(), "No publisher was running."))
	case obstacle != nil && obstacle.removed && a.post.SentAt != 0:
		return false, a.cutShort(tx, obstacle.Error())
	case obstacle != nil:
		return false, a.park(tx, obstacle.Error())
	}
	if a.post.Status == db.Scheduled {
		if err := a.dropStaleUploads(tx); err != nil {
			return false, err
		}
		a.post.Status = db.Processing
	}
	a.post.Attempts++
	return true, tx.SavePost(&a.post)
}

func (a *sending) run() (rest time.Duration, err error) {
	store := a.Folder.Store
	content, _, err := a.resolve(store.Reader, &a.post)
	if missing := fault.As(err); missing != nil && !inDoubt(a.progress) {
		return 0, a.write(func(tx *db.Tx) error {
			return a.end(tx, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused, Message: missing.For(phrase.Audience{Kind: phrase.Agent})})
		})
	} else if err != nil {
		return 0, err
	}
	account, err := store.Account(a.post.Scope(), a.post.AccountID)
	if err != nil {
		return 0, err
	}
	session, err := a.Accounts.Session(a.ctx, account)
	if err != nil {
		return 0, err
	}
	run := platforms.Run{Session: session, ID: a.post.ID, Post: content, Progress: a.progress, Recorder: a}
	if run.Notice, err = a.notice(); err != nil {
		return 0, err
	}
	outcome, err := run.Advance(a.ctx)
	if obstacle, stopped := errors.AsType[*Obstacle](err); obstacle.endsSoon() {
		return 0, a.write(func(tx *db.Tx) error { return a.waitPrepared(tx, obstacle) })
	} else if stopped {
		return 0, a.write(func(tx *db.Tx) error { return a.park(tx, obstacle.Error()) })
	} else if err != nil {
		return 0, err
	}
	return session.Network.Pace, a.write(func(tx *db.Tx) error {
		if outcome.Status != platforms.Failed || outcome.Kind != platforms.Reauth {
			return a.end(tx, outcome)
		}
		if err := a.Accounts.MarkRejected(tx, account, session, outcome.Message); err != nil {
			return err
		}
		if !a.progress.Sent().IsZero() {
			return a.end(tx, outcome)
		}
		a.post.Error = outcome.Text()
		return a.park(tx, outcome.Message)
	})
}

// write changes the post, unless someone else has. Whatever fails, the post in memory stays as it is stored.
func (a *sending) write(change func(*db.Tx) error) error {
	before := a.post
	// Insist is silent, and would be for as long as a disk stays full.
	defer time.AfterFunc(recordingAlarm, func() {
		a.Logger.Warn("a post's progress cannot be recorded yet: the disk is full, failing or busy", "post_id", before.ID)
	}).Stop()
	err := a.Folder.Store.WriteWithRetry(a.ctx, func(tx *db.Tx) error {
		a.post = before
		revision, err := tx.PostRevision(&a.post)
		if errors.Is(err, db.ErrNotFound) || err == nil && revision != a.post.Revision {
			return errSuperseded
		} else if err != nil {
			return err
		}
		// Its agent may have been stopped meanwhile. That raises no revision, so that a reply is still recorded.
		if a.post.NeedsApproval, err = tx.PostNeedsApproval(&a.post); err != nil {
			return err
		}
		return change(tx)
	})
	if err != nil {
		a.post = before
	}
	return err
}

func (a *sending) store(tx *db.Tx) error {
	return errors.Join(a.putProgress(tx, &a.post, a.progress), tx.SavePost(&a.post))
}

// Save implements platforms.Recorder.
func (a *sending) Save(*platforms.Progress) error { return a.write(a.store) }

// Permit implements platforms.Recorder.
func (a *sending) Permit(*platforms.Progress) error {
	return a.write(func(tx *db.Tx) error {
		obstacle, err := a.Obstacle(tx.Reader, &a.post)
		switch {
		case err != nil:
			return err
		case obstacle != nil:
			return obstacle
		// A second try of a part in doubt obeys the limit too, though the post cannot be called missed yet.
		case len(a.progress.Receipts()) == 0 && db.Now() > deadline(a.values, &a.post):
			return &Obstacle{Reason: phrase.Plain("It was not ready in time.")}
		}
		a.post.HoldsQueue = false
		return a.store(tx)
	})
}

// Recorded implements platforms.Recorder.
func (a *sending) Recorded(id string) (bool, error) {
	return a.Folder.Store.HasReceipt(a.post.Network, id)
}

// Link implements platforms.Recorder.
func (a *sending) Link(file *platforms.File) (string, error) {
	if a.values.PublicURL == nil || !a.Folder.Serving() {
		return "", platforms.Errorf(platforms.Busy, "The network must fetch the media, which needs public_url to be set and postern serve to be running.")
	}
	return a.Media.Link(a.values.PublicURL, a.post.WorkspaceID, file)
}

// park leaves the post to wait. If nothing went out it is scheduled again, so that it can be changed.
func (a *sending) park(tx *db.Tx, reason string) error {
	if a.post.NeedsApproval && !inDoubt(a.progress) {
		return a.awaitApproval(tx)
	}
	if a.progress.Sent().IsZero() {
		a.progress.Rewind()
		a.post.Status = db.Scheduled
	}
	a.post.HoldsQueue = false
	logStep(&a.post, "wait", reason)
	return a.store(tx)
}

func (a *sending) miss(tx *db.Tx, reason string) error {
	if a.mayHaveGone() {
		return a.end(tx, a.progress.GiveUpSearch(reason))
	}
	limit, rule := a.values.LateLimit, "the late_limit setting"
	if a.post.RepeatID != "" && deadline(a.values, &a.post).Sub(a.post.ScheduledAt) == latestOccurrence {
		limit, rule = latestOccurrence, "the most for a post that repeats"
	}
	message := fmt.Sprintf("missed: it could not be sent within %s of its time (%s). %s", duration.Format(limit), rule, reason)
	return a.end(tx, platforms.FailedWhole(message))
}

// cutShort ends a post of which a part is live, none is in doubt, and no more will be sent.
func (a *sending) cutShort(tx *db.Tx, reason string) error {
	live, parts := len(a.progress.Receipts()), len(a.post.Parts())
	if live < parts {
		return a.end(tx, platforms.Outcome{Status: platforms.Failed, Message: reason + " " + platforms.LiveParts(live)})
	}
	if live == parts && a.post.FirstComment != "" {
		a.progress.Warnings = append(a.progress.Warnings, "The post is live, but its first comment was not sent. "+reason)
	}
	a.progress.Step = ""
	return a.end(tx, platforms.Outcome{Status: platforms.Posted})
}

var statusOf = map[platforms.Status]db.Status{
	platforms.Waiting: db.Processing, platforms.Posted: db.Posted, platforms.Failed: db.Failed,
	platforms.Unconfirmed: db.Unconfirmed, platforms.HandedOver: db.HandedOver,
}

// end stores the outcome of an attempt, with the event that tells of it.
func (a *sending) end(tx *db.Tx, outcome platforms.Outcome) error {
	post, before := &a.post, a.post
	next := db.Time(0)
	if outcome.Wait > 0 {
		// Rounded up, so that a wait is never cut short.
		next = db.At(time.Now().Add(outcome.Wait + time.Millisecond - 1))
	}
	if last := deadline(a.values, post); outcome.Status == platforms.Waiting && a.progress.Sent().IsZero() && a.progress.RestoreGap == nil && next > last {
		if outcome.Kind == platforms.Throttled {
			return a.miss(tx, outcome.Message+" It asks for a wait of "+duration.Format(outcome.Wait)+".")
		}
		next = last + 1
	}
	post.Status, post.NextAt, post.HoldsQueue = statusOf[outcome.Status], next, outcome.HoldsQueue
	a.progress.Throttled = outcome.HoldsQueue && outcome.Kind == platforms.Throttled
	if post.Error = fault.Clip(outcome.Text(), 1000); outcome.Status == platforms.Waiting && outcome.Kind == platforms.Pending {
		post.Error = ""
	}
	logStep(post, cmp.Or(a.progress.Step, "send"), cmp.Or(outcome.Text(), string(post.Status)))
	if err := a.store(tx); err != nil || post.Status == before.Status {
		return err
	}
	status, reason := post.Status, post.Error
	tx.AfterCommit(func() {
		a.Logger.Info("post ended", "post_id", post.ID, "network", post.Network, "status", status, "error", reason)
	})
	return a.report(tx, post, a.progress, a.values)
}
