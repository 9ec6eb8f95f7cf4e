package app

import (
	"cmp"
	"context"
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/pages"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/posts"
)

// NewPost asks for a post.
type NewPost struct {
	posts.Request
	// Problems are those that the interface found while parsing. They are reported with the validator's.
	Problems fault.Problems
}

// Standing is where a post is after a call.
type Standing struct {
	Status      db.Status `json:"status"`
	ScheduledAt db.Time   `json:"scheduled_at"`
	LocalTime   string    `json:"scheduled_at_local,omitempty"`
	Message     string    `json:"message,omitempty"`
	// ReviewURL is where a person decides on a draft that awaits them.
	ReviewURL string `json:"review_url,omitempty"`
	// NotApplied is set when an earlier post answers a call that asks for more.
	NotApplied []string `json:"not_applied,omitempty"`
}

// Answer is the post that answers a request: a new one, or the earlier one of which it is a duplicate.
type Answer struct {
	Success bool `json:"success"`
	// The post's id is ScheduleID if it was asked for later, and EventID if for now.
	ScheduleID string `json:"scheduleId,omitempty"`
	EventID    string `json:"event_id,omitempty"`
	Duplicate  bool   `json:"idempotent_retry"`
	Standing
}

// MadePost is the result of a call that makes one post.
type MadePost struct {
	Answer
	BatchID  string `json:"batch_id"`
	RepeatID string `json:"repeat_id,omitempty"`
	// Trouble counts the other posts that need a person.
	Trouble string   `json:"needs_attention,omitempty"`
	Post    *db.Post `json:"-"`
}

// SchedulePost and PostNow make one post. Each has its own quota.
var (
	SchedulePost = operation(Spec{Name: "schedule_post", Needs: access.Draft, Quota: 500, Replays: true}, makePost)
	PostNow      = operation(Spec{Name: "post_now", Needs: access.Draft, Quota: 500, Replays: true}, makePost)
)

func makePost(ctx context.Context, call *Call, in NewPost) (MadePost, error) {
	in.BatchID = cmp.Or(in.BatchID, posts.NewBatchID())
	proposal, err := call.propose(ctx, in)
	if err != nil {
		return MadePost{}, err
	}
	var trouble string
	err = call.Commit(func(tx *db.Tx) error {
		trouble = call.App.Posts.TroubleLine(tx.Reader, call.Caller, call.Audience)
		err := call.App.Posts.Create(tx, call.Caller, proposal)
		if proposal.Duplicate {
			call.free = true
			call.Changed("Made nothing: it is a duplicate of post %s.", proposal.Post.ID)
		} else {
			call.Changed("Made post %s.", proposal.Post.ID)
		}
		return err
	})
	if err != nil {
		return MadePost{}, err
	}
	post := &proposal.Post
	return MadePost{call.answer(in, proposal), post.BatchID, post.RepeatID, trouble, post}, nil
}

func (c *Call) propose(ctx context.Context, in NewPost) (*posts.Proposal, error) {
	proposal, err := c.App.Posts.Propose(ctx, c.Caller, in.Request)
	if err != nil {
		return nil, err
	}
	c.link(proposal.Problems)
	proposal.Problems = slices.Concat(in.Problems, proposal.Problems)
	return proposal, nil
}

func (c *Call) answer(asked NewPost, proposal *posts.Proposal) Answer {
	made := Answer{Success: true, Duplicate: proposal.Duplicate, Standing: c.standing(proposal)}
	if asked.Immediate() {
		made.EventID = proposal.Post.ID
	} else {
		made.ScheduleID = proposal.Post.ID
	}
	if proposal.Duplicate {
		const already = phrase.Plain("This post was already created, so nothing new was made and it was not changed.")
		made.Message = phrase.List{already, notApplied(proposal), phrase.Plain(made.Message)}.For(c.Audience)
		made.NotApplied = phrase.Each(proposal.NotApplied, c.Audience)
	}
	return made
}

func (c *Call) standing(proposal *posts.Proposal) Standing {
	post := &proposal.Post
	return Standing{
		Status: post.Status, ScheduledAt: post.ScheduledAt, LocalTime: when.Local(post.ScheduledAt.UTC(), proposal.Zone),
		Message: c.App.Posts.Explain(c.Caller, proposal).For(c.Audience), ReviewURL: c.reviewURL(post),
	}
}

// reviewURL is "" unless the post awaits approval.
func (c *Call) reviewURL(post *db.Post) string {
	if !post.AwaitsApproval() {
		return ""
	}
	return c.cardURL(post)
}

// cardURL opens the Review page at the post's card. It is "" unless a server would answer the link.
func (c *Call) cardURL(post *db.Post) string {
	if !c.App.Serving() {
		return ""
	}
	return c.Settings.Address(c.Address) + pages.Workspace(c.Workspace.ID, c.Workspace.Name) + pages.Review(post.BatchID, post.ID)
}

func notApplied(proposal *posts.Proposal) phrase.Phrase {
	if len(proposal.NotApplied) == 0 {
		return nil
	}
	if proposal.ChangedByPerson {
		return phrase.List{posts.SayNotApplied(proposal.NotApplied), advice.LeavePersonsChange}
	}
	// No agent may change what a person has stopped, so it is not advised to.
	if proposal.Post.CancelledByPerson {
		return posts.SayNotApplied(proposal.NotApplied)
	}
	return phrase.List{posts.SayNotApplied(proposal.NotApplied), advice.ApplyToEarlierPost}
}

// Checked is the result of a dry run.
type Checked struct {
	Valid       bool     `json:"valid"`
	Problems    []string `json:"problems"`
	Notes       []string `json:"notes,omitempty"`
	DuplicateOf string   `json:"duplicate_of,omitempty"`
	WouldSend   *Preview `json:"would_send,omitempty"`
}

// Preview is the post that would be stored.
type Preview struct {
	Network     string         `json:"platform"`
	AccountID   string         `json:"social_account_id"`
	Status      db.Status      `json:"status,omitempty"`
	ScheduledAt db.Time        `json:"scheduled_at"`
	LocalTime   string         `json:"scheduled_at_local,omitempty"`
	Lengths     []posts.Length `json:"lengths"`
	ShownContent
}

// CheckPost is a dry run of making a post.
var CheckPost = operation(Spec{Name: "check_post", Needs: access.Read, Reads: true},
	func(ctx context.Context, call *Call, in NewPost) (Checked, error) {
		proposal, err := call.propose(ctx, in)
		if err != nil {
			return Checked{}, err
		}
		problems, err := posts.NewDryRun(call.App.Store.Reader, call.Caller).Admit(proposal)
		out := call.checked(proposal, problems)
		if proposal.Duplicate {
			const again = phrase.Plain("This repeats an existing post, so no second one would be made.")
			out.DuplicateOf = proposal.Post.ID
			out.Notes = phrase.Each(phrase.List{again, notApplied(proposal)}, call.Audience)
		}
		return out, err
	})

func (c *Call) checked(proposal *posts.Proposal, problems fault.Problems) Checked {
	post := &proposal.Post
	out := Checked{
		Valid: len(problems) == 0, Problems: phrase.Each(problems, c.Audience), Notes: phrase.Each(proposal.Notes, c.Audience),
		WouldSend: &Preview{
			Network: post.Network, AccountID: post.AccountID, Lengths: proposal.Lengths(), ShownContent: contentOf(post),
			ScheduledAt: post.ScheduledAt, LocalTime: when.Local(post.ScheduledAt.UTC(), proposal.Zone),
		},
	}
	if reason := post.ApprovalReason(); reason != "" {
		out.Notes = slices.Insert(out.Notes, 0, reason+" It would wait for a person's approval.")
	}
	if proposal.HoldsSecret {
		out.WouldSend.ShownContent = ShownContent{}
	}
	if out.Valid && c.Level > access.Read {
		out.WouldSend.Status = post.Status
	}
	return out
}
