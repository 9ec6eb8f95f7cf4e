package posts

import (
	"context"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
)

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
