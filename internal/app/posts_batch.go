package app

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/service/access"
	"postern/internal/service/posts"
)

// Batch is one message to several accounts, with a request for each. They differ only in their options.
type Batch []posts.Request

// MarshalJSON writes the message once, for the audit row.
func (b Batch) MarshalJSON() ([]byte, error) {
	var asked struct {
		AccountIDs []string `json:"social_account_ids"`
		Text       string   `json:"description"`
		Title      string   `json:"title,omitempty"`
		db.Extras
		Time     *string           `json:"scheduled_at,omitempty"`
		Timezone string            `json:"timezone,omitempty"`
		Draft    bool              `json:"draft"`
		Repeat   *posts.Repetition `json:"repeat,omitempty"`
	}
	for _, request := range b {
		asked.AccountIDs = append(asked.AccountIDs, request.AccountID)
		asked.Text, asked.Title, asked.Extras = request.Content.Text, request.Content.Title, request.Content.Extras
		asked.Time, asked.Timezone, asked.Draft, asked.Repeat = request.Time, request.Timezone, request.Draft, request.Repeat
	}
	if len(b) > 1 {
		asked.Options = nil
	}
	return json.Marshal(asked)
}

// ScheduleBatch and PostBatchNow store a batch whole or not at all. They differ only in their audit name.
var (
	ScheduleBatch = operation(Spec{Name: SchedulePost.Name, Needs: access.Person, LogsInput: true}, makeBatch)
	PostBatchNow  = operation(Spec{Name: PostNow.Name, Needs: access.Person, LogsInput: true}, makeBatch)
)

// MakeBatch runs whichever of the two the batch's time calls for.
func MakeBatch(ctx context.Context, call *Call, batch Batch) (posts.Batch, error) {
	if len(batch) > 0 && batch[0].Immediate() {
		return PostBatchNow.Do(ctx, call, batch)
	}
	return ScheduleBatch.Do(ctx, call, batch)
}

func makeBatch(ctx context.Context, call *Call, requests Batch) (posts.Batch, error) {
	if len(requests) == 0 {
		return nil, fault.New(fault.Invalid, "Choose at least one account.")
	}
	batch, err := call.App.Posts.ProposeBatch(ctx, call.Caller, requests)
	if err != nil {
		return nil, err
	}
	err = call.Commit(func(tx *db.Tx) error {
		err := call.App.Posts.CreateBatch(tx, call.Caller, batch)
		call.madePosts(batch)
		return err
	})
	if err != nil {
		return nil, err
	}
	return batch, nil
}

// madePosts names the new posts in the audit row, and counts them.
func (c *Call) madePosts(batch posts.Batch) int {
	var ids []string
	for _, member := range batch {
		if member.Proposal != nil && !member.Duplicate {
			ids = append(ids, member.Post.ID)
		}
	}
	c.Changed("Posts made: %d of %d. %s", len(ids), len(batch), strings.Join(ids, ", "))
	return len(ids)
}

// Bulk is an agent's list of posts, each with its own account and content.
type Bulk struct {
	Posts []NewPost
	// BatchID, if set, gives each post the idempotency key "BatchID:index".
	BatchID string
	// Timezone is for the posts that name none.
	Timezone string
}

// BulkResult has an item for each post that was asked for. When every one is refused, it comes with an error.
type BulkResult struct {
	BatchID string
	Items   []BulkItem
	// Trouble counts the other posts that need a person.
	Trouble string
}

// BulkItem is a post, or why it was refused.
type BulkItem struct {
	MadePost
	Refusal error
}

// BulkSchedule and BulkPostNow store the good posts and report the rest. The daily cap refuses the whole call.
var (
	BulkSchedule = operation(Spec{Name: "bulk_schedule", Needs: access.Draft, Quota: 200, Replays: true}, makeBulk)
	BulkPostNow  = operation(Spec{Name: "bulk_post_now", Needs: access.Draft, Quota: 500, Replays: true}, makeBulk)
)

func makeBulk(ctx context.Context, call *Call, in Bulk) (BulkResult, error) {
	out := BulkResult{BatchID: cmp.Or(in.BatchID, posts.NewBatchID()), Items: make([]BulkItem, len(in.Posts))}
	batch := make(posts.Batch, len(in.Posts))
	for i, post := range in.Posts {
		post.BatchID = out.BatchID
		post.Timezone = cmp.Or(post.Timezone, in.Timezone)
		if in.BatchID != "" {
			post.Key = fmt.Sprintf("%s:%d", in.BatchID, i)
		}
		batch[i].Proposal, out.Items[i].Refusal = call.propose(ctx, post)
	}
	allRefused := false
	err := call.Commit(func(tx *db.Tx) error {
		accepted, err := call.storeEach(tx, batch, out.Items)
		if err != nil {
			return err
		}
		allRefused = accepted == 0 && len(batch) > 0
		if allRefused {
			return fault.New(fault.Invalid, "No post was made. %v: %v", field.BulkPost(0), out.Items[0].Refusal)
		}
		if call.madePosts(batch) == 0 {
			call.Free()
		}
		return nil
	})
	if err != nil && !allRefused {
		return BulkResult{}, err
	}
	for i, member := range batch {
		if member.Proposal != nil {
			out.Items[i].MadePost = call.made(member.Proposal, member.Duplicate)
		}
	}
	out.Trouble = call.App.Posts.TroubleLine(call.Caller)
	return out, err
}

// storeEach stores the posts that can be. A refused one loses its proposal, and its item says why.
func (c *Call) storeEach(tx *db.Tx, batch posts.Batch, items []BulkItem) (accepted int, err error) {
	for i := range batch {
		member, item := &batch[i], &items[i]
		if item.Refusal == nil {
			item.Refusal = tx.Attempt(func() (err error) {
				member.Duplicate, err = c.App.Posts.Create(tx, c.Caller, member.Proposal)
				return err
			})
		}
		switch {
		case item.Refusal == nil:
			accepted++
		case fault.As(item.Refusal) == nil:
			return 0, item.Refusal
		case fault.CodeOf(item.Refusal) == fault.QuotaExceeded:
			return 0, fault.New(fault.QuotaExceeded, "No post was made. %v: %v", field.BulkPost(i), item.Refusal)
		default:
			member.Proposal = nil
		}
	}
	return accepted, nil
}
