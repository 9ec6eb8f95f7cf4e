package scheduler

import (
	"cmp"
	"context"
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

type bulkIn[Item requester] struct {
	Posts   []Item `json:"posts" doc:"The posts, each with its own account and content." arg:"required,min=1,max=30,aka=items"`
	BatchID string `json:"batch_id" doc:"Groups the posts and makes a repeat safe: each post's idempotency key is batch_id:index. To correct a refused post, send the list again in the same order." arg:"max=200,aka=idempotency_key"`
	zoneIn
}

type bulkItem struct {
	Index      int    `json:"index"`
	Success    bool   `json:"success"`
	ScheduleID string `json:"scheduleId,omitempty"`
	EventID    string `json:"event_id,omitempty"`
	Platform   string `json:"platform"`
	AccountID  string `json:"social_account_id"`
	Replay     bool   `json:"idempotent_retry"`
	standing
}

type rejection struct {
	Index     int    `json:"index"`
	AccountID string `json:"socialAccountId"`
	Reason    string `json:"reason"`
}

type bulkOut struct {
	Success    bool        `json:"success"`
	BatchID    string      `json:"batch_id"`
	Total      int         `json:"total"`
	Succeeded  int         `json:"succeeded"`
	Failed     int         `json:"failed"`
	Dispatched *int        `json:"dispatched,omitempty"`
	Duplicates int         `json:"duplicates"`
	Message    string      `json:"message"`
	Results    []bulkItem  `json:"results"`
	Rejected   []rejection `json:"rejected"`
	Trouble    string      `json:"needs_attention,omitempty"`
}

// zoned gives an item the call's zone unless it has its own.
type zoned struct {
	requester
	zone string
}

func (z zoned) request() (posts.Request, error) {
	request, err := z.requester.request()
	request.Timezone = cmp.Or(request.Timezone, z.zone)
	return request, err
}

// bulk stores the good posts and reports the rest. The daily cap refuses the whole call.
func bulk[Item requester](ctx context.Context, s *scheduler, call *app.Call, in bulkIn[Item]) (bulkOut, error) {
	out := bulkOut{BatchID: cmp.Or(in.BatchID, newBatchID()), Total: len(in.Posts), Results: make([]bulkItem, len(in.Posts)), Rejected: []rejection{}}
	proposals, refusals := make([]*posts.Proposal, len(in.Posts)), make([]error, len(in.Posts))
	for i, item := range in.Posts {
		key := ""
		if in.BatchID != "" {
			key = fmt.Sprintf("%s:%d", in.BatchID, i)
		}
		proposals[i], refusals[i] = s.plan(ctx, call, zoned{item, in.Timezone}, key, out.BatchID)
	}
	err := call.Commit(func(tx *db.Tx) error {
		for i, plan := range proposals {
			if refusals[i] == nil {
				out.Results[i].Replay, refusals[i] = s.Posts.Create(tx, call.Caller, plan)
			}
			switch err := refusals[i]; {
			case err == nil:
				out.Succeeded++
			case fault.As(err) == nil:
				return err
			case fault.CodeOf(err) == fault.QuotaExceeded:
				return fault.New(fault.QuotaExceeded, "No post was made. posts[%d]: %v", i, err)
			}
			if out.Results[i].Replay {
				out.Duplicates++
			}
		}
		if out.Succeeded == out.Duplicates {
			call.Free()
		}
		if out.Succeeded == 0 {
			return &tool.Failure{Cause: fault.New(fault.Invalid, "No post was made. posts[0]: %v", refusals[0]), Body: &out}
		}
		return nil
	})

	for i, item := range in.Posts {
		request, _ := item.request() // reported by plan
		result := &out.Results[i]
		result.Index, result.Success, result.Platform, result.AccountID = i, refusals[i] == nil, request.Platform, request.AccountID
		switch {
		case !result.Success:
			result.Status, result.Message = "rejected", call.Explain(refusals[i])
			out.Rejected = append(out.Rejected, rejection{i, request.AccountID, result.Message})
		case request.Immediate():
			result.EventID, result.standing = proposals[i].Post.ID, s.standing(call, proposals[i], result.Replay)
		default:
			result.ScheduleID, result.standing = proposals[i].Post.ID, s.standing(call, proposals[i], result.Replay)
		}
	}
	out.Trouble = s.Posts.TroubleLine(call.Caller)
	out.Success, out.Failed = out.Succeeded > 0, len(out.Rejected)
	out.Message = fmt.Sprintf("%d made, %d already there, %d refused.", out.Succeeded-out.Duplicates, out.Duplicates, out.Failed)
	if out.Failed > 0 {
		out.Message += fmt.Sprintf(" posts[%d]: %s", out.Rejected[0].Index, out.Rejected[0].Reason)
	}
	for _, result := range out.Results {
		if len(result.NotApplied) > 0 {
			out.Message += fmt.Sprintf(" posts[%d] was already there. %s", result.Index, posts.SayNotApplied(proposals[result.Index].NotApplied).For(call.Audience))
		}
	}
	return out, err
}

func (s *scheduler) bulkSchedule() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "bulk_schedule", Title: "Schedule several posts", Needs: access.Draft, Hints: publishes, Quota: 200, Replays: true, JSONErrors: true, Choices: s.choices,
		Doc: "Schedule up to 30 posts, each like schedule_post. The good ones are stored and each refused one is reported by its index, so read results. If the daily cap would be passed, none is stored.",
	}, func(ctx context.Context, call *app.Call, in bulkIn[scheduledIn]) (bulkOut, error) {
		return bulk(ctx, s, call, in)
	})
}

func (s *scheduler) bulkPostNow() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "bulk_post_now", Title: "Publish several posts now", Needs: access.Draft, Hints: publishes, Quota: 500, Replays: true, JSONErrors: true, Choices: s.choices,
		Doc: "Publish up to 30 posts now, each like post_now; use it to send one message to several accounts. The good ones go out and each refused one is reported by its index, so read results. If the daily cap would be passed, none is sent.",
	}, func(ctx context.Context, call *app.Call, in bulkIn[immediateIn]) (bulkOut, error) {
		out, err := bulk(ctx, s, call, in)
		out.Dispatched = new(out.Succeeded - out.Duplicates)
		return out, err
	})
}
