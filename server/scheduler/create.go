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
	post.Repeat = (*posts.Repetition)(in.Repeat)
	return in.label(post)
}

// postIDOut is a post's id, under the name that callers know for a post to go later or now.
type postIDOut struct {
	ScheduleID string `json:"scheduleId,omitempty"`
	EventID    string `json:"event_id,omitempty"`
}

func idOf(asked app.NewPost, made app.MadePost) postIDOut {
	if asked.Immediate() {
		return postIDOut{EventID: made.Post.ID}
	}
	return postIDOut{ScheduleID: made.Post.ID}
}

// PostsForNow lists the posts that a tool's result says were asked for now.
func PostsForNow(result string) (ids []string) {
	for _, id := range slices.Concat(gjson.Get(result, "event_id").Array(), gjson.Get(result, "results.#.event_id").Array()) {
		ids = append(ids, id.Str)
	}
	return ids
}

type created struct {
	Success bool `json:"success"`
	postIDOut
	BatchID   string `json:"batch_id"`
	RepeatID  string `json:"repeat_id,omitempty"`
	Duplicate bool   `json:"idempotent_retry"`
	app.Standing
	Trouble string `json:"needs_attention,omitempty"`
}

func create(ctx context.Context, call *app.Call, operation *app.Operation[app.NewPost, app.MadePost], asked app.NewPost) (created, error) {
	made, err := operation.Do(ctx, call, asked)
	if err != nil {
		return created{}, err
	}
	return created{true, idOf(asked, made), made.Post.BatchID, made.Post.RepeatID, made.Duplicate, made.Standing, made.Trouble}, nil
}

func (s *scheduler) schedulePost() *tool.Tool {
	return tool.Around(app.SchedulePost, tool.Spec{
		Title: "Schedule a post", Hints: publishes, Choices: s.choices,
		Doc: "Schedule one post to one account. Anything that the network would refuse is refused now, with the fix. For an " +
			"image or video, attach the file first and pass its storage_path. Repeating a call is safe: the same account, " +
			"text, media and destination due within 10 minutes returns the first post. Returns scheduleId, the post's id for " +
			"the other tools.",
	}, func(ctx context.Context, call *app.Call, in scheduleIn) (created, error) {
		return create(ctx, call, app.SchedulePost, in.complete(in.timed()))
	})
}

func (s *scheduler) postNow() *tool.Tool {
	type arguments struct {
		immediateIn
		keyIn
	}
	return tool.Around(app.PostNow, tool.Spec{
		Title: "Publish a post now", Hints: publishes, Choices: s.choices,
		Doc: "Publish one post to one account now. It is checked like schedule_post and then sent in the background: pass the " +
			"returned event_id to get_post for the outcome and the link. Repeating a call within 10 minutes returns the first " +
			"post.",
	}, func(ctx context.Context, call *app.Call, in arguments) (created, error) {
		return create(ctx, call, app.PostNow, in.label(in.now()))
	})
}

func (s *scheduler) checkPost() *tool.Tool {
	return tool.Of(app.CheckPost, tool.Spec{
		Title: "Check a post", Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, Choices: s.choices,
		Doc: "Try schedule_post's arguments without storing or sending anything. Returns every problem, each part's length as " +
			"the network counts it, and what would be sent. With no scheduled_at it checks a post for now.",
	}, func(in scheduleIn) app.NewPost {
		if in.time() == "" {
			in.ScheduledAt = nil
		}
		return in.complete(in.timedIfGiven())
	})
}
