package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/service/access"
	"postern/internal/service/posts"
)

// MaxSelected is the most posts that an interface names in one call.
const MaxSelected = 50

// Selection names the posts to change.
type Selection struct {
	IDs []string `json:"post_ids"`
	// AllOrNone makes one post's refusal the call's. Otherwise the others are changed, and its result says why it was not.
	AllOrNone bool `json:"-"`
}

// OnePost selects a post whose refusal fails the call.
func OnePost(id string) Selection { return Selection{IDs: []string{id}, AllOrNone: true} }

// distinct drops an id that is given twice, so that no post is shifted twice.
func (s Selection) distinct() []string {
	var ids []string
	for _, id := range s.IDs {
		if !slices.ContainsFunc(ids, func(seen string) bool { return strings.EqualFold(seen, id) }) {
			ids = append(ids, id)
		}
	}
	return ids
}

// ChangedPost is one post's result in a call that changes posts.
type ChangedPost struct {
	PostID      string    `json:"post_id"`
	Success     bool      `json:"success"`
	Status      db.Status `json:"status,omitempty"`
	ScheduledAt db.Time   `json:"scheduled_at,omitempty"`
	LocalTime   string    `json:"scheduled_at_local,omitempty"`
	Revision    int64     `json:"revision,omitempty"`
	Message     string    `json:"message"`
}

func (c *Call) changedPost(proposal *posts.Proposal) ChangedPost {
	now := c.standing(proposal)
	return ChangedPost{proposal.Post.ID, true, now.Status, now.ScheduledAt, now.LocalTime, proposal.Post.Revision, now.Message}
}

// PostsChange is an operation that makes one change to each of several posts.
type PostsChange = Operation[Selection, []ChangedPost]

// The changes that need nothing but the posts' ids.
var (
	CancelPosts  = eachPost("cancel_scheduled_posts", access.Draft, postChange{do: (*posts.Posts).Cancel, verb: "Cancelled"})
	ResumePosts  = eachPost("resume_scheduled_posts", access.Draft, postChange{do: (*posts.Posts).Resume, verb: "Resumed"})
	RetryPosts   = eachPost("retry_posts", access.Publish, postChange{do: (*posts.Posts).Retry, verb: "Retried"})
	DeletePosts  = eachPost("delete_scheduled_posts", access.Draft, postChange{do: (*posts.Posts).Delete, verb: "Deleted", brief: true})
	DismissPosts = eachPost("dismiss_posts", access.Person, postChange{do: (*posts.Posts).Dismiss, verb: "Dismissed", brief: true})
)

type postChange struct {
	do func(*posts.Posts, *db.Tx, access.Caller, string) (*posts.Proposal, error)
	// verb starts the audit row's account of it.
	verb string
	// brief has each result say only the verb, and not where the post stands.
	brief bool
}

func eachPost(name string, needs access.Level, change postChange) *PostsChange {
	spec := Spec{Name: name, Needs: needs, LogsInput: true}
	return operation(spec, func(_ context.Context, call *Call, selected Selection) ([]ChangedPost, error) {
		return change.apply(call, selected, selected.distinct())
	})
}

// apply changes the posts in the given order, and answers in the order in which they were selected.
func (p postChange) apply(call *Call, selected Selection, order []string) ([]ChangedPost, error) {
	proposals, refusals := map[string]*posts.Proposal{}, map[string]error{}
	err := call.Commit(func(tx *db.Tx) error {
		var changed []string
		var firstRefusal error
		for _, id := range order {
			err := tx.Attempt(func() (err error) {
				proposals[id], err = p.do(call.App.Posts, tx, call.Caller, id)
				return err
			})
			switch {
			case err == nil && !p.brief && proposals[id].Post.Status == db.Scheduled:
				changed = append(changed, proposals[id].Post.ID+" for "+proposals[id].Post.ScheduledAt.String())
			case err == nil:
				changed = append(changed, proposals[id].Post.ID)
			case selected.AllOrNone || fault.As(err) == nil:
				return err
			default:
				refusals[id] = err
				firstRefusal = cmp.Or(firstRefusal, err)
			}
		}
		said := strings.Join(changed, ", ")
		if firstRefusal != nil {
			said = strings.TrimSpace("Refused: " + firstRefusal.Error() + " " + said)
		}
		if len(changed) == 0 {
			call.refusal = firstRefusal
		}
		call.Changed("%s %d of %d. %s", p.verb, len(changed), len(order), said)
		return nil
	})
	if err != nil {
		return nil, err
	}
	var results []ChangedPost
	for _, id := range selected.distinct() {
		switch {
		case refusals[id] != nil:
			results = append(results, ChangedPost{PostID: fault.Clip(id, 80), Message: call.Explain(refusals[id])})
		case p.brief:
			results = append(results, ChangedPost{PostID: proposals[id].Post.ID, Success: true, Message: p.verb + "."})
		default:
			results = append(results, call.changedPost(proposals[id]))
		}
	}
	return results, nil
}

// Move gives posts a new time.
type Move struct {
	Selection
	posts.Move `json:"-"`
}

// ReschedulePosts moves posts, and resumes those that were cancelled.
var ReschedulePosts = operation(Spec{Name: "reschedule_posts", Needs: access.Draft, LogsInput: true},
	func(_ context.Context, call *Call, in Move) ([]ChangedPost, error) {
		if in.Time == "" && in.Shift.Duration() == 0 {
			return nil, fault.New(fault.Invalid, "%v is missing. Give a future time.", field.Time)
		}
		if err := in.Check(call.Caller); err != nil {
			return nil, err
		}
		move := func(service *posts.Posts, tx *db.Tx, caller access.Caller, id string) (*posts.Proposal, error) {
			return service.Reschedule(tx, caller, id, in.Move)
		}
		order := in.Order(call.App.Store.Reader, call.Scope(), in.distinct())
		return postChange{do: move, verb: "Moved"}.apply(call, in.Selection, order)
	})

// Edit changes one post's content or time.
type Edit struct {
	PostID     string `json:"post_id"`
	posts.Edit `json:"-"`
	// Parse, if set, gives UpdatePost the edit, for arguments whose meaning depends on the post's network.
	Parse func(network string) (posts.Edit, fault.Problems) `json:"-"`
}

// UpdatePost stores an edit.
var UpdatePost = operation(Spec{Name: "update_post", Needs: access.Draft, LogsInput: true},
	func(ctx context.Context, call *Call, in Edit) (ChangedPost, error) {
		if in.Parse != nil {
			post, err := posts.Get(call.Reader, call.Scope(), in.PostID)
			var problems fault.Problems
			in.Edit, problems = in.Parse(post.Network)
			if err = cmp.Or(err, problems.Err()); err != nil {
				return ChangedPost{}, err
			}
		}
		proposal, store, err := call.App.Posts.Update(ctx, call.Caller, in.PostID, in.Edit)
		if err != nil {
			return ChangedPost{}, err
		}
		return call.changeOne("Edited", func(tx *db.Tx) (*posts.Proposal, error) { return proposal, store(tx) })
	})

// CheckEdit is a dry run of UpdatePost.
var CheckEdit = operation(Spec{Name: "check_edit", Needs: access.Person, Reads: true},
	func(ctx context.Context, call *Call, in Edit) (Checked, error) {
		proposal, _, err := call.App.Posts.Update(ctx, call.Caller, in.PostID, in.Edit)
		if proposal == nil {
			return Checked{}, err
		}
		return call.checked(proposal, proposal.Problems), nil
	})

func (c *Call) changeOne(verb string, do func(*db.Tx) (*posts.Proposal, error)) (ChangedPost, error) {
	var proposal *posts.Proposal
	err := c.Commit(func(tx *db.Tx) (err error) {
		if proposal, err = do(tx); err != nil {
			return err
		}
		post := &proposal.Post
		c.Changed("%s post %s, which %s at revision %d.", verb, post.ID, posts.State(post.Status), post.Revision)
		return nil
	})
	if err != nil {
		return ChangedPost{}, err
	}
	return c.changedPost(proposal), nil
}

// Approval is a person's yes to one draft.
type Approval struct {
	PostID string `json:"post_id"`
	posts.Approval
}

// ApprovePost lets a draft go out.
var ApprovePost = operation(Spec{Name: "approve_post", Needs: access.Person, LogsInput: true},
	func(_ context.Context, call *Call, in Approval) (ChangedPost, error) {
		return call.changeOne("Approved", func(tx *db.Tx) (*posts.Proposal, error) {
			return call.App.Posts.Approve(tx, call.Caller, in.PostID, in.Approval)
		})
	})

// Settlement is what a person found of one unconfirmed post.
type Settlement struct {
	PostID string `json:"post_id"`
	posts.Settlement
}

// SettlePost ends the doubt about a post.
var SettlePost = operation(Spec{Name: "settle_post", Needs: access.Person, LogsInput: true},
	func(_ context.Context, call *Call, in Settlement) (ChangedPost, error) {
		return call.changeOne("Settled", func(tx *db.Tx) (*posts.Proposal, error) {
			return call.App.Posts.Settle(tx, call.Caller, in.PostID, in.Settlement)
		})
	})

// Dismissed counts the posts that DismissFailed dismissed.
type Dismissed struct {
	Count int `json:"dismissed"`
}

// DismissFailed dismisses every failed post, a limited number in each commit.
var DismissFailed = operation(Spec{Name: "dismiss_failed_posts", Needs: access.Person},
	func(_ context.Context, call *Call, _ None) (total Dismissed, err error) {
		for count := posts.MaxCounted; err == nil && count == posts.MaxCounted; {
			err = call.Commit(func(tx *db.Tx) (err error) {
				count, err = call.App.Posts.DismissFailed(tx, call.Caller)
				call.Changed("Failed posts dismissed: %d.", count)
				tx.AfterCommit(func() { total.Count += count })
				return err
			})
		}
		return total, err
	})

// StoppedRepeat is a repeat that has ended.
type StoppedRepeat struct {
	Success   bool     `json:"success"`
	RepeatID  string   `json:"repeat_id"`
	Cancelled []string `json:"cancelled_post_ids"`
	Message   string   `json:"message"`
}

// StopRepeat ends a repeat, given its id or that of any of its posts.
var StopRepeat = change(Spec{Name: "stop_repeat", Needs: access.Draft},
	func(call *Call, tx *db.Tx, id string) (StoppedRepeat, error) {
		repeatID, cancelled, err := call.App.Posts.StopRepeat(tx, call.Caller, id)
		call.Changed("Stopped repeat %s. Waiting posts cancelled: %d.", repeatID, len(cancelled))
		message := fmt.Sprintf("The repeat is stopped. Waiting posts cancelled: %d.", len(cancelled))
		return StoppedRepeat{true, repeatID, cancelled, message}, err
	})
