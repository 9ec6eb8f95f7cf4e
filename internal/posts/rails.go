package posts

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"postern/db"
	"postern/internal/access"
	"postern/internal/accounts"
	"postern/internal/fault"
	"postern/internal/settings"
	"postern/internal/span"
	"postern/internal/when"
)

// touch marks a caller's change. A draft agent's change always needs a new approval.
func touch(caller access.Caller, post *db.Post) {
	post.Revision++
	if caller.IsAgent() {
		post.AgentChangedAt = db.Now()
	}
	if caller.Level < access.Publish {
		post.NeedsApproval = true
	}
}

// enqueue is the only way for a caller to put a post in the queue or among
// the drafts, so every such path meets the same guard rails. Before is the
// post as it is stored, and is zero for a new one.
func enqueue(r db.Reader, caller access.Caller, plan *Plan, before db.Post) error {
	post := &plan.Post
	touch(caller, post)
	noteAgent(caller, post)
	if err := takeSlot(r, caller, plan, before); err != nil {
		return err
	}
	post.CancelledFrom, post.CancelledByPerson, post.HoldsQueue, post.Error = "", false, false, ""
	post.Status, post.NextAt = db.Scheduled, post.ScheduledAt
	if plan.Draft || post.NeedsApproval {
		post.Status, post.NextAt = db.Draft, 0
	}
	if plan.Draft {
		return nil
	}
	if post.ScheduledAt == 0 {
		return fault.New(fault.Invalid, "The draft has no time. Give scheduled_at.")
	}
	if caller.IsAgent() {
		if id, err := r.UnconfirmedTwin(post.WorkspaceID, post.Fingerprint); err == nil {
			return repeatsUnconfirmed(id)
		} else if !errors.Is(err, db.ErrNotFound) {
			return err
		}
	}
	return checkCap(r, caller.Settings, plan, post.ScheduledAt, before)
}

// checkCap refuses a time for the post that would make some 24 hours hold more than the cap.
func checkCap(r db.Reader, values *settings.Values, plan *Plan, at db.Time, before db.Post) error {
	limit, post := values.DailyCap, &plan.Post
	counted := before.Status == db.Scheduled
	if limit == 0 || post.SentAt != 0 || counted && before.ScheduledAt == at {
		return nil
	}
	times, err := cappedAround(r, plan, at, limit)
	if err != nil {
		return err
	}
	if own := slices.Index(times, before.ScheduledAt); counted && own >= 0 {
		times = slices.Delete(times, own, own+1)
	}
	if count, start := busiest(times); count >= limit {
		return fault.New(fault.QuotaExceeded, "The daily cap is %d posts to %s in any 24 hours (the daily_cap setting), and the 24 hours from %s are full. Choose another day, or cancel a post.",
			limit, post.Network, when.Spoken(min(start, at).UTC(), values.Zone))
	}
	return nil
}

// cappedAround lists the times within a day of at that count toward the cap. It may leave out fewer than limit.
func cappedAround(r db.Reader, plan *Plan, at db.Time, limit int) ([]db.Time, error) {
	post, from, to := &plan.Post, at.Add(-span.Day), at.Add(span.Day)
	if plan.rehearsal != nil {
		return plan.rehearsal.between(post.Network, from, to), nil
	}
	if count, err := r.CountCapped(post.WorkspaceID, post.Network, from, to); err != nil || count < limit {
		return nil, err
	}
	return r.CappedTimes(post.WorkspaceID, post.Network, from, to)
}

// busiest finds the most of the sorted times that fit in 24 hours. If all are
// within a day of some moment, those 24 hours can be made to hold that moment too.
func busiest(times []db.Time) (count int, start db.Time) {
	first := 0
	for last, at := range times {
		for at.Sub(times[first]) >= span.Day {
			first++
		}
		if last-first+1 > count {
			count, start = last-first+1, times[first]
		}
	}
	return count, start
}

// RoomNow is how many posts to a network the daily cap would accept for this moment.
func RoomNow(r db.Reader, caller access.Caller, network string) (int, error) {
	now := db.Now()
	times, err := r.CappedTimes(caller.Workspace.ID, network, now.Add(-span.Day), now.Add(span.Day))
	count, _ := busiest(times)
	return max(0, caller.Settings.DailyCap-count), err
}

// releasedAt is when the hold on a post ends.
func releasedAt(values *settings.Values, post *db.Post) db.Time {
	if values.Hold == 0 || post.AgentChangedAt == 0 {
		return 0
	}
	return post.AgentChangedAt.Add(values.Hold)
}

// deadline is when a post of which nothing went out is missed.
func deadline(values *settings.Values, post *db.Post) db.Time {
	last := max(post.ScheduledAt, releasedAt(values, post)).Add(values.LateLimit)
	if post.RepeatID != "" {
		return min(last, post.ScheduledAt.Add(latestOccurrence))
	}
	return last
}

// Obstacle is why a post may not be sent now.
type Obstacle struct {
	Reason string
	// OnlyThis is false if the account's other posts are stopped too.
	OnlyThis bool
	// removed means that the account is gone, so that nobody is going to end the wait.
	removed bool
}

func (o *Obstacle) Error() string { return o.Reason }

// standing is the obstacles that need no query, as they would stand at the post's time.
func standing(values *settings.Values, account db.Account, post *db.Post, zone *time.Location) *Obstacle {
	switch released := releasedAt(values, post); {
	case values.Paused:
		return &Obstacle{Reason: "Publishing is paused: nothing goes out until a person runs postern resume."}
	case account.RemovedAt != 0:
		return &Obstacle{removed: true, Reason: fmt.Sprintf("The account %s was removed.", accounts.Describe(account))}
	case !account.Available():
		return &Obstacle{Reason: accounts.NeedsReconnect(account).Error()}
	case released > max(db.Now(), post.NextAt):
		return &Obstacle{OnlyThis: true, Reason: fmt.Sprintf("The hold of %s after an agent's change keeps it back until %s.", span.Format(values.Hold), when.Spoken(released.UTC(), zone))}
	}
	return nil
}

// Obstacle says what keeps a post that is due from being sent, or is nil.
// The publisher asks in the transaction that records each publishing request.
func (s *Posts) Obstacle(r db.Reader, post *db.Post) (*Obstacle, error) {
	if post.NeedsApproval {
		return &Obstacle{OnlyThis: true, Reason: agentStopped}, nil
	}
	values, err := s.Settings.For(r, post.WorkspaceID)
	if err != nil {
		return nil, err
	}
	account, err := r.Account(post.Scope(), post.AccountID)
	if err != nil {
		return nil, err
	}
	if obstacle := standing(values, account, post, values.Zone); obstacle != nil || post.SentAt != 0 {
		return obstacle, nil
	}
	if post.Status == db.Scheduled {
		if post.NextAt > db.Now() {
			return nil, nil
		}
		if held, err := r.QueueHeld(post.AccountID, post.ID); held || err != nil {
			return &Obstacle{Reason: "An earlier post of this account is waiting for the network."}, err
		}
	}
	if values.DailyCap == 0 {
		return nil, nil
	}
	// Acceptance counted planned times; a pause or an outage can bunch the real ones.
	// A clock that was set back leaves times in the future, and those count too.
	sent, err := r.CountSent(post.WorkspaceID, post.Network, db.Now().Add(-span.Day), Never)
	if err != nil || sent < values.DailyCap {
		return nil, err
	}
	return &Obstacle{Reason: fmt.Sprintf("The daily cap of %d posts to %s in 24 hours is reached.", values.DailyCap, post.Network)}, nil
}
