package posts

import (
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/settings"
)

// touch marks a caller's change. A draft agent's change always needs a new approval.
func touch(caller access.Caller, post *db.Post) {
	post.Revision++
	if caller.IsAgent() {
		post.AgentChangedAt = db.Now()
	}
	if agentID := caller.AgentID(); agentID != "" {
		post.ChargedTo = agentID
	}
	if caller.Level < access.Publish {
		post.NeedsApproval = true
	}
}

// enqueue is the only way for a caller to put a post in the queue or among
// the drafts, so every such path meets the same guard rails. It takes the
// post as it was stored before the change, which is zero for a new one.
func enqueue(r db.Reader, caller access.Caller, proposal *Proposal, before db.Post) error {
	post := &proposal.Post
	touch(caller, post)
	noteAgent(caller, post)
	if err := takeSlot(r, caller, proposal, before); err != nil {
		return err
	}
	if !proposal.Draft && post.ScheduledAt == 0 {
		return fault.New(fault.Invalid, "The draft has no time. Give %v.", field.Time)
	}
	status, nextAt := db.Scheduled, post.ScheduledAt
	if proposal.Draft || post.NeedsApproval {
		status, nextAt = db.Draft, 0
	}
	if err := post.MoveTo(status, nextAt); err != nil {
		return err
	}
	post.Error = ""
	if err := checkAllowance(r, caller, proposal, before); err != nil {
		return err
	}
	if proposal.Draft {
		return nil
	}
	if caller.IsAgent() {
		if err := refuseUnconfirmedDuplicate(r, proposal); err != nil {
			return err
		}
	}
	return checkCap(r, caller.Settings, proposal, before)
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
	Reason phrase.Phrase
	// OnlyThis is false if the account's other posts are stopped too.
	OnlyThis bool
	// removed means that the account is gone, so that nobody is going to end the wait.
	removed bool
	// endsAt is set if the obstacle ends by itself within minutes.
	endsAt db.Time
}

// Error is the reason as it may be stored: with no next step.
func (o *Obstacle) Error() string { return o.Reason.For(phrase.Audience{}) }

// standing finds a pause, an unusable account or a hold that would keep the post back at its time. It makes no query.
func standing(values *settings.Values, account db.Account, post *db.Post, zone *time.Location) *Obstacle {
	switch released := releasedAt(values, post); {
	case values.Paused:
		return &Obstacle{Reason: values.WhyPaused()}
	case account.RemovedAt != 0:
		return &Obstacle{removed: true, Reason: phrase.Format("The account %s was removed.", accounts.Describe(account))}
	case !account.Available():
		return &Obstacle{Reason: fault.As(accounts.NeedsReconnect(account))}
	case released > max(db.Now(), post.NextAt):
		return &Obstacle{OnlyThis: true, Reason: phrase.Format("The hold of %s after an agent's change keeps it back until %s.",
			duration.Format(values.Hold), when.Spoken(released.UTC(), zone))}
	}
	return nil
}

// Obstacle says what keeps a post that is due from being sent, or is nil.
// The publisher asks in the transaction that records each publishing request.
func (s *Posts) Obstacle(r db.Reader, post *db.Post) (*Obstacle, error) {
	if post.NeedsApproval {
		return &Obstacle{OnlyThis: true, Reason: phrase.Plain(agentStopped)}, nil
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
		if post.ScheduledAt > db.Now() {
			return nil, nil
		}
		if held, err := s.queueHeld(r, post); held || err != nil {
			return &Obstacle{Reason: phrase.Plain("An earlier post of this account is waiting for the network.")}, err
		}
	}
	return capObstacle(r, values, post)
}
