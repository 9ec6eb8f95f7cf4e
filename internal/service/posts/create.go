package posts

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/media"
	"postern/internal/service/settings"
)

// Create stores a proposal. If it is a duplicate, the proposal takes on the earlier post instead, and nothing is stored.
func (s *Posts) Create(tx *db.Tx, caller access.Caller, proposal *Proposal) (duplicate bool, err error) {
	if duplicate, err = admit(tx.Reader, caller, proposal); duplicate || err != nil {
		return duplicate, err
	}
	return false, s.store(tx, caller.Settings, proposal)
}

// store adds a post that has been admitted.
func (s *Posts) store(tx *db.Tx, values *settings.Values, proposal *Proposal) error {
	if err := addPost(tx, &proposal.Post); err != nil {
		return err
	}
	if proposal.repeat != nil {
		if err := tx.PutRepeat(proposal.repeat); err != nil {
			return err
		}
	}
	return s.announce(tx, values, proposal)
}

// admit is all of Create but the storing.
func admit(r db.Reader, caller access.Caller, proposal *Proposal) (duplicate bool, err error) {
	// A duplicate is answered whatever its problems: by now its time may have passed, and its file be gone.
	earlier, err := findDuplicate(r, caller, proposal)
	if err == nil && proposal.repeat != nil {
		err = admitRepeat(r, proposal, earlier)
	}
	if err != nil {
		return false, err
	}
	if earlier != nil {
		proposal.answerWith(earlier)
		return true, nil
	}
	if err := proposal.Problems.Err(); err != nil {
		return false, err
	}
	return false, enqueue(r, caller, proposal)
}

func addPost(tx *db.Tx, post *db.Post) error {
	if err := tx.AddPost(post); err != nil {
		return err
	}
	return holdMedia(tx, post)
}

func holdMedia(tx *db.Tx, post *db.Post) error {
	for _, attachment := range attachments(post.Content) {
		if err := tx.HoldMedia(post.ID, attachment.Path); errors.Is(err, db.ErrNotFound) {
			// Not a fault, which would let a bulk call go on with this post half stored.
			return fmt.Errorf("a file was removed while its post was stored: %s", media.Missing(attachment.Path).Error())
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Batch is one message to several accounts, with a post for each.
type Batch []Member

// Member is one post of a batch.
type Member struct {
	*Proposal
	// Duplicate means that the account already had this post, so none was made.
	Duplicate bool
}

// NewBatchID names a batch whose caller gave it no name.
// It sorts by time, so that each new post is added at the end of the batches' index.
func NewBatchID() string { return strings.ReplaceAll(db.NewID(), "-", "") }

// ProposeBatch takes each request through the validator. CreateBatch reports their problems.
func (s *Posts) ProposeBatch(ctx context.Context, caller access.Caller, requests []Request) (Batch, error) {
	batch, id := make(Batch, len(requests)), NewBatchID()
	for i, request := range requests {
		request.BatchID = id
		proposal, err := s.Propose(ctx, caller, request)
		if err != nil {
			return nil, err
		}
		batch[i].Proposal = proposal
	}
	return batch, nil
}

// CreateBatch stores every post, or gives each account's reason to refuse.
// After an error the transaction must be rolled back.
func (s *Posts) CreateBatch(tx *db.Tx, caller access.Caller, batch Batch) error {
	var refusals fault.Problems
	for i := range batch {
		member := &batch[i]
		duplicate, err := s.Create(tx, caller, member.Proposal)
		member.Duplicate = duplicate
		if err == nil {
			continue
		}
		reason := fault.As(err)
		if reason == nil || len(batch) == 1 {
			return err
		}
		refusals = append(refusals, fault.New(reason.Code, "%s: %v", accounts.Describe(member.Account), reason))
	}
	if len(refusals) > 0 {
		refusal := fault.New(refusals[0].Code, "No post was made. %v", refusals)
		refusal.Parts = refusals
		return refusal
	}
	return nil
}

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
