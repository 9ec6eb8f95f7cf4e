package scheduler

import (
	"context"
	"fmt"
	"strings"

	"postern/internal/app"
	"postern/server/tool"
)

type bulkIn[Item any] struct {
	Posts   []Item `json:"posts" doc:"The posts, each with its own account and content." arg:"required,min=1,max=30,aka=items"`
	BatchID string `json:"batch_id" doc:"Groups the posts and makes a repeat safe: each post's idempotency key is batch_id:index. To correct a refused post, send the list again in the same order." arg:"max=200,aka=idempotency_key"`
	zoneIn
}

func (in bulkIn[Item]) with(each func(Item) app.NewPost) app.Bulk {
	return app.Bulk{Posts: convert(in.Posts, each), BatchID: in.BatchID, Timezone: in.Timezone}
}

type bulkItem struct {
	Index   int  `json:"index"`
	Success bool `json:"success"`
	postIDOut
	Platform  string `json:"platform"`
	AccountID string `json:"social_account_id"`
	Duplicate bool   `json:"idempotent_retry"`
	app.Standing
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

// bulk runs a bulk operation. When every post is refused, the failure has the whole result as its body.
func bulk(ctx context.Context, call *app.Call, operation *app.Operation[app.Bulk, app.BulkResult], in app.Bulk) (bulkOut, error) {
	result, err := operation.Do(ctx, call, in)
	if result.Items == nil {
		return bulkOut{}, err
	}
	out := bulkOut{Success: err == nil, BatchID: result.BatchID, Total: len(in.Posts), Rejected: []rejection{}, Trouble: result.Trouble}
	notApplied := ""
	for i, item := range result.Items {
		asked := in.Posts[i]
		shown := bulkItem{Index: i, Platform: asked.Platform, AccountID: asked.AccountID, Duplicate: item.Duplicate, Standing: item.Standing}
		if item.Refusal != nil {
			shown.Status, shown.Message = "rejected", call.Explain(item.Refusal)
			out.Rejected = append(out.Rejected, rejection{i, asked.AccountID, shown.Message})
		} else {
			shown.Success, shown.postIDOut = true, idOf(asked, item.MadePost)
		}
		if item.Duplicate {
			out.Duplicates++
		}
		if len(item.NotApplied) > 0 {
			notApplied += fmt.Sprintf(" posts[%d] was already there. Not applied: %s.", i, strings.Join(item.NotApplied, ", "))
		}
		out.Results = append(out.Results, shown)
	}
	out.Failed = len(out.Rejected)
	out.Succeeded = out.Total - out.Failed
	out.Message = fmt.Sprintf("%d made, %d already there, %d refused.", out.Succeeded-out.Duplicates, out.Duplicates, out.Failed)
	if out.Failed > 0 {
		out.Message += fmt.Sprintf(" posts[%d]: %s", out.Rejected[0].Index, out.Rejected[0].Reason)
	}
	out.Message += notApplied
	if err != nil {
		return bulkOut{}, &tool.Failure{Cause: err, Body: out}
	}
	return out, nil
}

func (s *scheduler) bulkSchedule() *tool.Tool {
	return tool.Around(app.BulkSchedule, tool.Spec{
		Title: "Schedule several posts", Hints: publishes, JSONErrors: true, Choices: s.choices,
		Doc: "Schedule up to 30 posts, each like schedule_post. The good ones are stored and each refused one is reported by " +
			"its index, so read results. If the daily cap would be passed, none is stored.",
	}, func(ctx context.Context, call *app.Call, in bulkIn[scheduledIn]) (bulkOut, error) {
		return bulk(ctx, call, app.BulkSchedule, in.with(scheduledIn.timed))
	})
}

func (s *scheduler) bulkPostNow() *tool.Tool {
	return tool.Around(app.BulkPostNow, tool.Spec{
		Title: "Publish several posts now", Hints: publishes, JSONErrors: true, Choices: s.choices,
		Doc: "Publish up to 30 posts now, each like post_now; use it to send one message to several accounts. The good ones go " +
			"out and each refused one is reported by its index, so read results. If the daily cap would be passed, none is " +
			"sent.",
	}, func(ctx context.Context, call *app.Call, in bulkIn[immediateIn]) (bulkOut, error) {
		out, err := bulk(ctx, call, app.BulkPostNow, in.with(immediateIn.now))
		out.Dispatched = new(out.Succeeded - out.Duplicates)
		return out, err
	})
}
