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

const (
	// recordingAlarm is how long a write may take before the log says so.
	recordingAlarm = 3 * time.Second
	maxErrorLength = 1000
	// missedLabel begins the error of a post that failed by being too late.
	missedLabel = "missed: "
)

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
	if isAttended(&attempt.post) {
		return nil, 0, s.abandon(&attempt.post)
	}
	if obstacle != nil {
		post := &attempt.post
		partlySent := post.SentAt != 0
		switch {
		case post.NeedsApproval:
			return nil, 0, attempt.write(attempt.awaitApproval)
		case partlySent && !obstacle.removed:
			// It is never too late for this post, so it must not keep later ones from being found missed.
			obstacle.OnlyThis = true
			return obstacle, 0, nil
		case !partlySent && post.Status == db.Scheduled && !attempt.late():
			return obstacle, 0, nil
		}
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

// look loads the post, and reports whether it is due and what keeps it back.
func (a *sending) look(r db.Reader, workspaceID, id string) (due bool, obstacle *Obstacle, err error) {
	a.post, err = r.Post(db.Scope{WorkspaceID: workspaceID}, id)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return false, nil, nil
	case err != nil:
		return false, nil, err
	case a.post.NextAt == 0 || a.post.NextAt > db.Now():
		return false, nil, nil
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
// It only words the message.
func (a *sending) lastWait() string {
	last := len(a.post.Steps) - 1
	if last < 0 || max(a.post.NextAt, a.post.Steps[last].At) <= deadline(a.values, &a.post) {
		return ""
	}
	return a.post.Steps[last].Result
}

// claim starts an attempt and reports true, or else ends or parks a post that is late or kept back.
func (a *sending) claim(tx *db.Tx, obstacle *Obstacle) (bool, error) {
	switch {
	case a.searchesLate(tx.Reader):
		// The attempt looks it up, and Permit keeps it from being sent.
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
		if err := a.post.MoveTo(db.Processing, a.post.NextAt); err != nil {
			return false, err
		}
	}
	a.post.Attempts++
	return true, tx.SavePost(&a.post)
}

func (a *sending) run() (rest time.Duration, err error) {
	store := a.Folder.Store
	content, _, err := a.resolve(store.Reader, &a.post)
	if missing := fault.As(err); missing != nil && !inDoubt(a.progress) {
		return 0, a.write(func(tx *db.Tx) error {
			return a.end(tx, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused, Message: missing.Error()})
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
		tokenRejected := outcome.Status == platforms.Failed && outcome.Kind == platforms.Reauth
		if !tokenRejected {
			return a.end(tx, outcome)
		}
		if err := a.Accounts.MarkRejected(tx, account, session, outcome.Message); err != nil {
			return err
		}
		if !a.progress.Sent().IsZero() {
			return a.end(tx, outcome)
		}
		a.post.Error = outcome.Message
		return a.park(tx, outcome.Message)
	})
}

// write changes the post, unless someone else has. Whatever fails, the post in memory stays as it is stored.
func (a *sending) write(change func(*db.Tx) error) error {
	before := a.post
	// WriteWithRetry is silent, and would be for as long as a disk stays full.
	defer time.AfterFunc(recordingAlarm, func() {
		a.Logger.Warn("a post's progress cannot be recorded yet: the disk is full, failing or busy", "post_id", before.ID)
	}).Stop()
	err := a.Folder.Store.WriteWithRetry(a.ctx, func(tx *db.Tx) error {
		a.post = before
		revision, err := tx.PostRevision(&a.post)
		switch {
		case errors.Is(err, db.ErrNotFound):
			return errSuperseded
		case err != nil:
			return err
		case revision != a.post.Revision:
			return errSuperseded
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

func (a *sending) store(tx *db.Tx) error { return a.saveProgress(tx, &a.post, a.progress) }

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
		return "", platforms.Errorf(platforms.Busy,
			"The network must fetch the media, which needs Postern's server to be running at a public address.")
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
		if err := a.post.MoveTo(db.Scheduled, a.post.NextAt); err != nil {
			return err
		}
	}
	a.post.HoldsQueue = false
	logStep(&a.post, "wait", reason)
	return a.store(tx)
}

// miss ends a post that is too late to send.
func (a *sending) miss(tx *db.Tx, reason string) error {
	if a.mayHaveGone() {
		return a.end(tx, a.progress.GiveUpSearch(reason))
	}
	limit, rule := a.values.LateLimit, "the late_limit setting"
	if a.post.RepeatID != "" && deadline(a.values, &a.post).Sub(a.post.ScheduledAt) == latestOccurrence {
		limit, rule = latestOccurrence, "the most for a post that repeats"
	}
	why := fmt.Sprintf("it could not be sent within %s of its time (%s). %s", duration.Format(limit), rule, reason)
	return a.record(tx, ending{status: db.Failed, message: platforms.FailedWhole(why).Text(), missed: true})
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

// end stores the outcome of an attempt. No wait runs past the deadline of a post of which nothing went out.
func (a *sending) end(tx *db.Tx, outcome platforms.Outcome) error {
	result := ending{status: statusOf[outcome.Status], message: outcome.Text()}
	waiting := outcome.Status == platforms.Waiting
	if waiting || outcome.Wait > 0 {
		// Rounded up, so that a wait is never cut short.
		result.nextAt = db.At(time.Now().Add(outcome.Wait + time.Millisecond - 1))
	}
	throttled := outcome.Kind == platforms.Throttled
	canBeMissed := waiting && a.progress.Sent().IsZero() && a.progress.RestoreGap == nil
	if last := deadline(a.values, &a.post); canBeMissed && result.nextAt > last {
		if throttled {
			return a.miss(tx, outcome.Message+" It asks for a wait of "+duration.Format(outcome.Wait)+".")
		}
		result.nextAt = last + 1
	}
	result.holdsQueue = waiting && outcome.HoldsQueue
	result.throttled = result.holdsQueue && throttled
	result.routine = waiting && outcome.Kind == platforms.Pending
	return a.record(tx, result)
}

// ending is how an attempt leaves a post.
type ending struct {
	status  db.Status
	nextAt  db.Time
	message string
	// routine means that the message is news and no error; missed, that the post failed by being too late.
	routine, missed       bool
	holdsQueue, throttled bool
}

// record is the one place that stores what sending has made of a post, with the event that tells of it.
func (a *sending) record(tx *db.Tx, result ending) error {
	post, was := &a.post, a.post.Status
	// An attended post is unconfirmed from the start, and nobody is told until its call has ended.
	untold := isAttended(post) && post.NextAt != 0
	if err := post.MoveTo(result.status, result.nextAt); err != nil {
		return err
	}
	post.HoldsQueue = result.holdsQueue
	a.progress.Throttled = result.throttled

	why := fault.Clip(result.message, maxErrorLength)
	post.Error = why
	if result.missed {
		post.Error = missedLabel + why
	}
	logStep(post, cmp.Or(a.progress.Step, "send"), cmp.Or(post.Error, string(post.Status)))
	if result.routine {
		post.Error = ""
	}
	isNews := post.Status != was || untold
	if err := a.store(tx); err != nil || !isNews {
		return err
	}
	status, reason := post.Status, post.Error
	tx.AfterCommit(func() {
		a.Logger.Info("post ended", "post_id", post.ID, "network", post.Network, "status", status, "error", reason)
	})
	if result.missed {
		return reportMissed(tx, post, why, a.values)
	}
	return a.report(tx, post, a.progress, a.values)
}

// addFailed stores a new post that cannot be sent, with the event that tells of it.
func (s *Posts) addFailed(tx *db.Tx, values *settings.Values, post *db.Post, why string, missed bool) error {
	if err := post.MoveTo(db.Scheduled, post.ScheduledAt); err != nil {
		return err
	}
	post.Revision = 1
	if err := addPost(tx, post); err != nil {
		return err
	}
	attempt := &sending{Posts: s, post: *post, progress: new(platforms.Progress), values: values}
	return attempt.record(tx, ending{status: db.Failed, message: platforms.FailedWhole(why).Text(), missed: missed})
}
