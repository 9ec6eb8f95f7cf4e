package posts

import (
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// DryRun takes many plans through the guard rails without storing any, each
// as if those before it were stored. Plans in the order of their times are quickest.
type DryRun struct {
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

// NewDryRun starts one.
func NewDryRun(r db.Reader, caller access.Caller) *DryRun {
	return &DryRun{reader: r, caller: caller, caps: map[string]*dailyCap{}, taken: map[accountMinute]bool{}}
}

// Admit reports whether a stored post is the plan's twin, whatever their keys, or else why Create would refuse it.
func (h *DryRun) Admit(proposal *Proposal) (twin bool, err error) {
	post := &proposal.Post
	if post.ScheduledAt != 0 || len(proposal.Problems) == 0 {
		if found, err := findTwin(h.reader, h.caller, proposal); found != nil || err != nil {
			if found != nil {
				proposal.answerWith(found)
			}
			return found != nil, err
		}
	}
	if err := fault.List(proposal.Problems); err != nil {
		return false, err
	}
	if h.caps[post.Network] == nil {
		h.caps[post.Network] = capOf(h.reader, h.caller.Settings, proposal)
	}
	daily := h.caps[post.Network]
	if err := daily.loadStored(); err != nil {
		return false, err
	}
	revision := post.Revision
	proposal.dryRun = h
	err = enqueue(h.reader, h.caller, proposal, db.Post{})
	if proposal.dryRun, post.Revision = nil, revision; err != nil {
		return false, err
	}
	h.taken[minuteOf(post.AccountID, post.ScheduledAt)] = true
	if post.Status == db.Scheduled {
		daily.add(post.ScheduledAt)
	}
	return false, nil
}

func (h *DryRun) has(accountID string, at db.Time) bool {
	return h != nil && h.taken[minuteOf(accountID, at)]
}
