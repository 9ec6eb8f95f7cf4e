package scheduler

import (
	"context"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

// MaxPostIDs is the max of post_ids.
const MaxPostIDs = 50

type idsIn struct {
	PostIDs []string `json:"post_ids" doc:"The posts' ids: a scheduleId, an event_id, or an id from list_scheduled_posts." arg:"required,min=1,max=50,aka=ids|post_id"`
}

// distinct drops a repeated id, so that no post is shifted twice.
func (in idsIn) distinct() []string {
	var ids []string
	for _, id := range in.PostIDs {
		if !slices.ContainsFunc(ids, func(seen string) bool { return strings.EqualFold(seen, id) }) {
			ids = append(ids, id)
		}
	}
	return ids
}

// Changed is one post's result in a call that changes posts.
type Changed struct {
	PostID      string    `json:"post_id"`
	Success     bool      `json:"success"`
	Status      db.Status `json:"status,omitempty"`
	ScheduledAt db.Time   `json:"scheduled_at,omitempty"`
	LocalTime   string    `json:"scheduled_at_local,omitempty"`
	Revision    int64     `json:"revision,omitempty"`
	Message     string    `json:"message"`
}

func (s *scheduler) changed(call *app.Call, plan *posts.Proposal) Changed {
	now := s.standing(call, plan, false)
	return Changed{plan.Post.ID, true, now.Status, now.ScheduledAt, now.LocalTime, plan.Post.Revision, now.Message}
}

type change func(tx *db.Tx, caller access.Caller, id string) (*posts.Proposal, error)

// each changes every post that can be, in the given order, and answers in the order asked.
func (s *scheduler) each(call *app.Call, asked, order []string, do change) ([]Changed, error) {
	proposals, refusals := map[string]*posts.Proposal{}, map[string]error{}
	err := call.Commit(func(tx *db.Tx) error {
		for _, id := range order {
			if proposals[id], refusals[id] = do(tx, call.Caller, id); refusals[id] != nil && fault.As(refusals[id]) == nil {
				return refusals[id]
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	results := make([]Changed, len(asked))
	for i, id := range asked {
		if refusals[id] != nil {
			results[i] = Changed{PostID: fault.Clip(id, 80), Message: refusals[id].Error()}
		} else {
			results[i] = s.changed(call, proposals[id])
		}
	}
	return results, nil
}

// forEach declares a tool that makes one change to each of post_ids. Done, if set, is its message of success.
func (s *scheduler) forEach(spec tool.Spec, do change, done string) *tool.Tool {
	spec.JSONErrors = true
	spec.Doc += " Returns a result for each post: read each one's success."
	return tool.New(spec, func(_ context.Context, call *app.Call, in idsIn) ([]Changed, error) {
		ids := in.distinct()
		results, err := s.each(call, ids, ids, do)
		for i, result := range results {
			if result.Success && done != "" {
				results[i] = Changed{PostID: result.PostID, Success: true, Message: done}
			}
		}
		return results, err
	})
}

var changes = tool.Hints{Destructive: true, Idempotent: true}

func (s *scheduler) cancelPosts() *tool.Tool {
	return s.forEach(tool.Spec{
		Name: "cancel_scheduled_posts", Title: "Cancel posts", Needs: access.Draft, Hints: changes,
		Doc: "Stop scheduled posts or drafts from going out. They are kept, and resume_scheduled_posts brings them back. A post that is already being sent cannot be cancelled.",
	}, s.Posts.Cancel, "")
}

func (s *scheduler) resumePosts() *tool.Tool {
	return s.forEach(tool.Spec{
		Name: "resume_scheduled_posts", Title: "Resume cancelled posts", Needs: access.Draft, Hints: tool.Hints{Idempotent: true},
		Doc: "Bring cancelled posts back. One whose time has passed is scheduled for an hour from now. A post that a person cancelled stays cancelled.",
	}, s.Posts.Resume, "")
}

func (s *scheduler) retryPosts() *tool.Tool {
	return s.forEach(tool.Spec{
		Name: "retry_posts", Title: "Retry failed posts", Needs: access.Publish, Hints: publishes,
		Doc: "Send failed posts again now, from the step that failed: the live parts of a thread are not repeated. Read the error with get_post first, and mend its cause, with update_post if it is the content.",
	}, s.Posts.Retry, "")
}

func (s *scheduler) deletePosts() *tool.Tool {
	return s.forEach(tool.Spec{
		Name: "delete_scheduled_posts", Title: "Delete posts", Needs: access.Draft, Hints: changes,
		Doc: "Delete unsent posts for good, with the files that only they use. It removes nothing from a network: a post of which anything went out stays in the history.",
	}, s.Posts.Delete, "Deleted.")
}

func (s *scheduler) reschedulePosts() *tool.Tool {
	type arguments struct {
		idsIn
		Time  string `json:"new_scheduled_time" doc:"The new time of every post: a future ISO 8601 time, or next_slot to give each its account's next free slot. Give this or shift." arg:"aka=scheduled_at|time"`
		Shift string `json:"shift" doc:"Moves each post from its own time: 90s, 15m, 6h, 2d, 1w, or -1h for earlier. Days and weeks keep the local time in timezone, else in the post's zone, else the workspace's, else UTC. Repeating the call moves them again." arg:"aka=shift_by|by|offset|delay"`
		zoneIn
	}
	return tool.New(tool.Spec{
		Name: "reschedule_posts", Title: "Move posts", Needs: access.Draft, Hints: changes, JSONErrors: true,
		Doc: "Move unsent posts to a new time, or shift them by a duration. Cancelled posts are resumed too; drafts stay drafts. Returns a result for each post: read each one's success.",
	}, func(_ context.Context, call *app.Call, in arguments) (_ []Changed, err error) {
		move := posts.Move{Time: in.Time, Timezone: in.Timezone}
		if (in.Time == "") == (in.Shift == "") {
			return nil, fault.New(fault.Invalid, "Give either new_scheduled_time or shift.")
		}
		if in.Shift != "" {
			if move.Shift, err = duration.ParseShift(in.Shift); err != nil {
				return nil, fault.New(fault.Invalid, "shift: %v", err)
			} else if move.Shift.Duration() == 0 {
				return nil, fault.New(fault.Invalid, "shift is zero. Give a duration such as 2h or -30m.")
			}
		}
		if err := move.Check(call.Caller); err != nil {
			return nil, err
		}
		ids := in.distinct()
		return s.each(call, ids, move.Order(s.Store.Reader, call.Scope(), ids), func(tx *db.Tx, caller access.Caller, id string) (*posts.Proposal, error) {
			return s.Posts.Reschedule(tx, caller, id, move)
		})
	})
}

type postIDIn struct {
	PostID string `json:"post_id" doc:"The post's id: a scheduleId, an event_id, or an id from list_scheduled_posts." arg:"required,aka=id|scheduleId|event_id"`
}

func (s *scheduler) updatePost() *tool.Tool {
	type arguments struct {
		postIDIn
		PostType string `json:"post_type" doc:"If given, it is checked against the media." arg:"enum=text|image|video"`
		contentIn
		timeIn
		Draft *bool `json:"draft" doc:"false schedules a draft; true makes a scheduled post a draft again."`
	}
	return tool.New(tool.Spec{
		Name: "update_post", Title: "Change a post", Needs: access.Draft, Hints: tool.Hints{Destructive: true, Idempotent: true, OpenWorld: true},
		Doc: `Change the content or time of a post that has not been sent, or schedule a draft. Give only what changes. media and thread are replaced whole; "" or [] removes a value, and a null inside options removes that option. The result is checked like a new post.`,
	}, func(ctx context.Context, call *app.Call, in arguments) (Changed, error) {
		post, err := posts.Get(s.Store.Reader, call.Scope(), in.PostID)
		if err != nil {
			return Changed{}, err
		}
		edit, err := in.edit(post.Network)
		if err != nil {
			return Changed{}, err
		}
		edit.Kind, edit.Time, edit.Timezone, edit.Draft = in.PostType, in.ScheduledAt, in.Timezone, in.Draft
		plan, store, err := s.Posts.Update(ctx, call.Caller, in.PostID, edit)
		if err != nil {
			return Changed{}, err
		}
		if err := call.Commit(store); err != nil {
			return Changed{}, err
		}
		return s.changed(call, plan), nil
	})
}

// decide makes one change to one post, and fails if it cannot.
func (s *scheduler) decide(call *app.Call, do func(*db.Tx) (*posts.Proposal, error)) (Changed, error) {
	var plan *posts.Proposal
	if err := call.Commit(func(tx *db.Tx) (err error) { plan, err = do(tx); return err }); err != nil {
		return Changed{}, err
	}
	return s.changed(call, plan), nil
}

func (s *scheduler) approvePost() *tool.Tool {
	type arguments struct {
		postIDIn
		Revision int64  `json:"revision" doc:"The revision that was read." arg:"required"`
		At       string `json:"at" doc:"Another time, next_slot, or now."`
		zoneIn
	}
	return tool.New(tool.Spec{Name: "approve_post", Title: "Approve a draft", Needs: access.Person, Hints: publishes},
		func(_ context.Context, call *app.Call, in arguments) (Changed, error) {
			return s.decide(call, func(tx *db.Tx) (*posts.Proposal, error) {
				return s.Posts.Approve(tx, call.Caller, in.PostID, posts.Approval{Revision: in.Revision, Time: in.At, Timezone: in.Timezone})
			})
		})
}

func (s *scheduler) settlePost() *tool.Tool {
	type arguments struct {
		postIDIn
		Verdict  string `json:"verdict" doc:"What the network shows." arg:"required,enum=posted|again|failed"`
		RemoteID string `json:"id" doc:"The network's id of the part that went out." arg:"max=500"`
		URL      string `json:"url" doc:"Its address." arg:"max=2048"`
	}
	return tool.New(tool.Spec{Name: "settle_post", Title: "Settle an unconfirmed post", Needs: access.Person, Hints: publishes},
		func(_ context.Context, call *app.Call, in arguments) (Changed, error) {
			return s.decide(call, func(tx *db.Tx) (*posts.Proposal, error) {
				return s.Posts.Settle(tx, call.Caller, in.PostID, posts.Settlement{Verdict: in.Verdict, RemoteID: in.RemoteID, URL: in.URL})
			})
		})
}
