package posts

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/media"
	"postern/internal/service/settings"
)

// Create stores a proposal, unless it proves to be a Duplicate.
func (s *Posts) Create(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	if err := admit(tx.Reader, caller, proposal); err != nil || proposal.Duplicate {
		return err
	}
	return s.store(tx, caller.Settings, proposal)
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
func admit(r db.Reader, caller access.Caller, proposal *Proposal) error {
	// A duplicate is answered whatever its problems: by now its time may have passed, and its file be gone.
	earlier, err := findDuplicate(r, caller, proposal)
	if err == nil && proposal.repeat != nil {
		err = admitRepeat(r, proposal, earlier)
	}
	if err != nil {
		return err
	}
	if earlier != nil {
		if proposal.ChangedByPerson, err = differsByPerson(r, caller, proposal, earlier); err != nil {
			return err
		}
		proposal.answerWith(caller.Settings, earlier)
		return nil
	}
	if err := proposal.Problems.Err(); err != nil {
		return err
	}
	return enqueue(r, caller, proposal)
}

func addPost(tx *db.Tx, post *db.Post) error {
	if err := tx.AddPost(post); err != nil {
		return err
	}
	return holdMedia(tx, post)
}

func holdMedia(tx *db.Tx, post *db.Post) error {
	for _, attachment := range post.Attachments() {
		if held, err := tx.HoldMedia(post.ID, attachment.Path); err != nil {
			return err
		} else if !held {
			// Not a fault, which would let a bulk call go on with this post half stored.
			return fmt.Errorf("a file was removed while its post was stored: %s", media.Missing(attachment.Path).Error())
		}
	}
	return nil
}

// Batch is one message to several accounts, with a post for each.
type Batch []*Proposal

const maxBatchID = 200

// NewBatchID names a batch whose caller gave it no name.
// It sorts by time, so that each new post is added at the end of the batches' index.
func NewBatchID() string { return strings.ReplaceAll(db.NewID(), "-", "") }

var unnamedBatch = regexp.MustCompile(`^[0-9a-f]{32}$`)

// IsUnnamedBatch reports an id that NewBatchID could have made, and that tells a reader nothing.
func IsUnnamedBatch(id string) bool { return id == "" || unnamedBatch.MatchString(id) }

// ProposeBatch takes each request through the validator, in a new batch unless it names one. CreateBatch reports their problems.
func (s *Posts) ProposeBatch(ctx context.Context, caller access.Caller, requests []Request) (Batch, error) {
	batch, id := make(Batch, len(requests)), NewBatchID()
	for i, request := range requests {
		request.BatchID = cmp.Or(request.BatchID, id)
		proposal, err := s.Propose(ctx, caller, request)
		if err != nil {
			return nil, err
		}
		batch[i] = proposal
	}
	return batch, nil
}

// CreateBatch stores every post, or gives each account's reason to refuse.
// After an error the transaction must be rolled back.
func (s *Posts) CreateBatch(tx *db.Tx, caller access.Caller, batch Batch) error {
	var refusals fault.Problems
	for _, proposal := range batch {
		err := s.Create(tx, caller, proposal)
		if err == nil {
			continue
		}
		reason := fault.As(err)
		if reason == nil || len(batch) == 1 {
			return err
		}
		refusals = append(refusals, fault.New(reason.Code, "%s: %v", accounts.Describe(proposal.Account), reason))
	}
	if len(refusals) == 0 {
		return nil
	}
	return &fault.Error{Code: refusals[0].Code, What: phrase.Format("No post was made. %v", refusals), Parts: refusals}
}
