package posts

import (
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// Rehearsal takes many plans through the guard rails without storing any, each
// as if those before it were stored. Plans in the order of their times are quickest.
type Rehearsal struct {
	reader db.Reader
	caller access.Caller
	// caps count each network's posts, stored or rehearsed.
	caps  map[string]*dailyCap
	taken map[accountMinute]bool
}

type accountMinute struct {
	accountID string
	minute    time.Duration
}

func minuteOf(accountID string, at db.Time) accountMinute {
	return accountMinute{accountID, at.Sub(0) / time.Minute}
}

// NewRehearsal starts one.
func NewRehearsal(r db.Reader, caller access.Caller) *Rehearsal {
	return &Rehearsal{reader: r, caller: caller, caps: map[string]*dailyCap{}, taken: map[accountMinute]bool{}}
}

// Admit reports whether a stored post is the plan's twin, whatever their keys, or else why Create would refuse it.
func (h *Rehearsal) Admit(plan *Plan) (twin bool, err error) {
	post := &plan.Post
	if post.ScheduledAt != 0 || len(plan.Problems) == 0 {
		if found, err := findTwin(h.reader, h.caller, plan); found != nil || err != nil {
			if found != nil {
				plan.answerWith(found)
			}
			return found != nil, err
		}
	}
	if err := fault.List(plan.Problems); err != nil {
		return false, err
	}
	if h.caps[post.Network] == nil {
		h.caps[post.Network] = capOf(h.reader, h.caller.Settings, plan)
	}
	daily := h.caps[post.Network]
	if err := daily.loadStored(); err != nil {
		return false, err
	}
	revision := post.Revision
	plan.rehearsal = h
	err = enqueue(h.reader, h.caller, plan, db.Post{})
	if plan.rehearsal, post.Revision = nil, revision; err != nil {
		return false, err
	}
	h.taken[minuteOf(post.AccountID, post.ScheduledAt)] = true
	if post.Status == db.Scheduled {
		daily.add(post.ScheduledAt)
	}
	return false, nil
}

func (h *Rehearsal) has(accountID string, at db.Time) bool {
	return h != nil && h.taken[minuteOf(accountID, at)]
}
