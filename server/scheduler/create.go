package scheduler

import (
	"context"
	"slices"

	"github.com/tidwall/gjson"

	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/server/tool"
)

var publishes = tool.Hints{Destructive: true, OpenWorld: true}

type keyIn struct {
	Key     string `json:"idempotency_key" doc:"Any string unique to this post. A call that repeats it returns the first post and makes no other." arg:"max=200"`
	BatchID string `json:"batch_id" doc:"A label that groups related posts." arg:"max=200"`
}

func (in keyIn) label(post app.NewPost) app.NewPost {
	post.Key, post.BatchID = in.Key, in.BatchID
	return post
}

type repeatIn struct {
	Days  string `json:"days" doc:"daily, or days of the week: mon-fri, or mon,wed,sat." arg:"required,max=100,aka=every|weekdays|frequency"`
	Until string `json:"until" doc:"The last date that may have a post, such as 2027-06-30. Without it the repeat runs until it is stopped." arg:"aka=end|end_date"`
}

type scheduleIn struct {
	scheduledIn
	Repeat *repeatIn `json:"repeat" doc:"Publishes the post again and again, at scheduled_at's local time in timezone. scheduled_at is the first. stop_repeat ends it." arg:"aka=recurrence|recurring|every"`
	keyIn
}

// complete adds the arguments that a post of a bulk call lacks.
func (in scheduleIn) complete(post app.NewPost) app.NewPost {
	post.Repeat = (*posts.RepeatRequest)(in.Repeat)
	return in.label(post)
}

// PostsForNow lists the posts that a tool's result says were asked for now.
func PostsForNow(result string) (ids []string) {
	for _, id := range slices.Concat(gjson.Get(result, "event_id").Array(), gjson.Get(result, "results.#.event_id").Array()) {
		ids = append(ids, id.Str)
	}
	return ids
}

type postNowIn struct {
	immediateIn
	keyIn
}

type bulkIn[Item any] struct {
	Posts   []Item `json:"posts" doc:"The posts, each with its own account and content." arg:"required,min=1,max=30,aka=items"`
	BatchID string `json:"batch_id" doc:"Groups the posts and makes a repeat safe: each post's idempotency key is batch_id:index. To correct a refused post, send the list again in the same order." arg:"max=200,aka=idempotency_key"`
	zoneIn
}

func (in bulkIn[Item]) with(each func(Item) app.NewPost) app.Bulk {
	return app.Bulk{Posts: convert(in.Posts, each), BatchID: in.BatchID, Timezone: in.Timezone}
}

func creatingTools(choices map[string][]string) []*tool.Tool {
	return []*tool.Tool{
		tool.Direct(app.WritePrompt, tool.Spec{
			Title: "Get a prompt for a draft", Hints: tool.Hints{ReadOnly: true}, Samples: true, Choices: choices,
			Doc: "Get a writing prompt fitted to a platform's style and length, and also the drafted text if your client supports sampling. " +
				"It stores nothing; to save a draft, use schedule_post with draft.",
		}),
		tool.Of(app.CheckPost, tool.Spec{
			Title: "Check a post", Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, Choices: choices,
			Doc: "Try schedule_post's arguments without storing or sending anything. Returns every problem, each part's length as " +
				"the network counts it, and what would be sent. With no scheduled_at it checks a post for now.",
		}, func(in scheduleIn) app.NewPost {
			if in.time() == "" {
				in.ScheduledAt = nil
			}
			return in.complete(in.timedIfGiven())
		}),
		tool.Of(app.SchedulePost, tool.Spec{
			Title: "Schedule a post", Hints: publishes, Choices: choices,
			Doc: "Schedule one post to one account. Anything that the network would refuse is refused now, with the fix. For an " +
				"image or video, attach the file first and pass its storage_path. Repeating a call is safe: the same account, " +
				"text, media and destination due within 10 minutes returns the first post. Returns scheduleId, the post's id for " +
				"the other tools.",
		}, func(in scheduleIn) app.NewPost { return in.complete(in.timed()) }),
		tool.Of(app.PostNow, tool.Spec{
			Title: "Publish a post now", Hints: publishes, Choices: choices,
			Doc: "Publish one post to one account now. It is checked like schedule_post and then sent in the background: pass the " +
				"returned event_id to get_post for the outcome and the link. Repeating a call within 10 minutes returns the first " +
				"post.",
		}, func(in postNowIn) app.NewPost { return in.label(in.now()) }),
		tool.Of(app.BulkSchedule, tool.Spec{
			Title: "Schedule several posts", Hints: publishes, JSONErrors: true, Choices: choices,
			Doc: "Schedule up to 30 posts, each like schedule_post. The good ones are stored and each refused one is reported by " +
				"its index, so read results. If the daily cap would be passed, none is stored.",
		}, func(in bulkIn[scheduledIn]) app.Bulk { return in.with(scheduledIn.timed) }),
		tool.Around(app.BulkPostNow, tool.Spec{
			Title: "Publish several posts now", Hints: publishes, JSONErrors: true, Choices: choices,
			Doc: "Publish up to 30 posts now, each like post_now; use it to send one message to several accounts. The good ones go " +
				"out and each refused one is reported by its index, so read results. If the daily cap would be passed, none is " +
				"sent.",
		}, func(ctx context.Context, call *app.Call, in bulkIn[immediateIn]) (app.BulkResult, error) {
			out, err := app.BulkPostNow.Do(ctx, call, in.with(immediateIn.now))
			out.Dispatched = new(out.Succeeded - out.Duplicates)
			return out, err
		}),
	}
}
