package posts

import (
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// DryRun takes one proposal or many through the guard rails without storing any, each
// as if those before it were stored. Proposals in the order of their times are quickest.
type DryRun struct {
	reader db.Reader
	caller access.Caller
	// caps count each network's posts, stored or admitted.
	caps map[string]*dailyCap
	// taken has the minutes of the admitted posts, which are no longer free slots.
	taken map[accountMinute]bool
	// uncounted is the last post that was admitted. Counting it reads all the stored times, which a run of one post is spared.
	uncounted *db.Post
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

// Admit is Create without the storing. It lists every reason to refuse, the guard rails' too.
func (d *DryRun) Admit(proposal *Proposal) (duplicate bool, problems fault.Problems, err error) {
	post := &proposal.Post
	problems = proposal.Problems
	if post.ScheduledAt == 0 && len(problems) > 0 {
		return false, problems, nil
	}
	if d.caps[post.Network] == nil {
		d.caps[post.Network] = capOf(d.reader, d.caller.Settings, proposal)
	}
	if err := d.countAdmitted(); err != nil {
		return false, nil, err
	}
	// The guard rails are asked whatever else is wrong, and the proposal can still be stored afterwards.
	revision := post.Revision
	proposal.Problems = nil
	proposal.dryRun = d
	duplicate, err = admit(d.reader, d.caller, proposal)
	proposal.dryRun = nil
	if duplicate {
		return true, nil, nil
	}
	proposal.Problems = problems
	post.Revision = revision
	if err := problems.Take(err); err != nil || len(problems) > 0 {
		return false, problems, err
	}
	d.taken[minuteOf(post.AccountID, post.ScheduledAt)] = true
	if post.Status == db.Scheduled {
		d.uncounted = post
	}
	return false, nil, nil
}

func (d *DryRun) countAdmitted() error {
	if d.uncounted == nil {
		return nil
	}
	post := d.uncounted
	d.uncounted = nil
	return d.caps[post.Network].addPost(post.ScheduledAt)
}

func (d *DryRun) has(accountID string, at db.Time) bool {
	return d != nil && d.taken[minuteOf(accountID, at)]
}
