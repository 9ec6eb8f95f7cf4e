package scheduler

import (
	"cmp"
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/secret"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

var publishes = tool.Hints{Destructive: true, OpenWorld: true}

type keyIn struct {
	Key     string `json:"idempotency_key" doc:"Any string unique to this post. A call that repeats it returns the first post and makes no other." arg:"max=200"`
	BatchID string `json:"batch_id" doc:"A label that groups related posts." arg:"max=200"`
}

type requester interface{ request() (posts.Request, error) }

// plan takes a call's arguments through the validator.
func (s *scheduler) plan(ctx context.Context, call *app.Call, in requester, key, batchID string) (*posts.Proposal, error) {
	request, wrong := in.request()
	request.Key, request.BatchID = key, batchID
	plan, err := s.Posts.Propose(ctx, call.Caller, request)
	if err == nil && wrong != nil {
		plan.Problems = append(fault.As(wrong).Parts, plan.Problems...)
	}
	return plan, err
}

func newBatchID() string { return secret.RandomHex(16) }

// standing is where a post is after a call.
type standing struct {
	Status      db.Status `json:"status"`
	ScheduledAt db.Time   `json:"scheduled_at"`
	LocalTime   string    `json:"scheduled_at_local,omitempty"`
	Message     string    `json:"message"`
	// NotApplied is set when an earlier post answers a call that asks for more.
	NotApplied []string `json:"not_applied,omitempty"`
}

func (s *scheduler) standing(call *app.Call, plan *posts.Proposal, replay bool) standing {
	out := standing{plan.Post.Status, plan.Post.ScheduledAt, when.Local(plan.Post.ScheduledAt.UTC(), plan.Zone), s.Posts.Explain(call.Caller, plan).For(call.Audience), phrase.Each(plan.NotApplied, phrase.Audience{Kind: phrase.Agent})}
	if len(plan.NotApplied) > 0 {
		out.Message = notApplied(plan.NotApplied) + " " + out.Message
	}
	if replay {
		out.Message = "This post was already created, so nothing new was made and it was not changed. " + out.Message
	}
	return out
}

func notApplied(names []phrase.Field) string {
	return posts.SayNotApplied(names).For(phrase.Audience{Kind: phrase.Agent}) + " Change the post with update_post, or make a separate one with a new idempotency_key."
}

type created struct {
	Success    bool   `json:"success"`
	ScheduleID string `json:"scheduleId,omitempty"`
	EventID    string `json:"event_id,omitempty"`
	BatchID    string `json:"batch_id"`
	RepeatID   string `json:"repeat_id,omitempty"`
	Replay     bool   `json:"idempotent_retry"`
	standing
	Trouble string `json:"needs_attention,omitempty"`
}

func (s *scheduler) create(ctx context.Context, call *app.Call, in requester, key keyIn) (id string, out created, err error) {
	plan, err := s.plan(ctx, call, in, key.Key, cmp.Or(key.BatchID, newBatchID()))
	if err != nil {
		return "", out, err
	}
	err = call.Commit(func(tx *db.Tx) (err error) {
		if out.Replay, err = s.Posts.Create(tx, call.Caller, plan); out.Replay {
			call.Free()
		}
		return err
	})
	out.Success, out.BatchID, out.RepeatID, out.standing = true, plan.Post.BatchID, plan.Post.RepeatID, s.standing(call, plan, out.Replay)
	out.Trouble = s.Posts.TroubleLine(call.Caller)
	return plan.Post.ID, out, err
}

type scheduleIn struct {
	scheduledIn
	Repeat *posts.Repetition `json:"repeat" doc:"Publishes the post again and again, at scheduled_at's local time in timezone. scheduled_at is the first. stop_repeat ends it." arg:"aka=recurrence|recurring|every"`
	keyIn
}

func (in scheduleIn) request() (posts.Request, error) {
	request, err := in.scheduledIn.request()
	request.Repeat = in.Repeat
	return request, err
}

func (s *scheduler) schedulePost() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "schedule_post", Title: "Schedule a post", Needs: access.Draft, Hints: publishes, Quota: 500, Replays: true, Choices: s.choices,
		Doc: "Schedule one post to one account. Anything that the network would refuse is refused now, with the fix. For an image or video, attach the file first and pass its storage_path. " +
			"Repeating a call is safe: the same account, text, media and destination due within 10 minutes returns the first post. Returns scheduleId, the post's id for the other tools.",
	}, func(ctx context.Context, call *app.Call, in scheduleIn) (out created, err error) {
		id, out, err := s.create(ctx, call, in, in.keyIn)
		out.ScheduleID = id
		return out, err
	})
}

func (s *scheduler) postNow() *tool.Tool {
	type arguments struct {
		immediateIn
		keyIn
	}
	return tool.New(tool.Spec{
		Name: "post_now", Title: "Publish a post now", Needs: access.Draft, Hints: publishes, Quota: 500, Replays: true, Choices: s.choices,
		Doc: "Publish one post to one account now. It is checked like schedule_post and then sent in the background: pass the returned event_id to get_post for the outcome and the link. " +
			"Repeating a call within 10 minutes returns the first post.",
	}, func(ctx context.Context, call *app.Call, in arguments) (out created, err error) {
		id, out, err := s.create(ctx, call, in.immediateIn, in.keyIn)
		out.EventID = id
		return out, err
	})
}

type checked struct {
	Valid     bool     `json:"valid"`
	Problems  []string `json:"problems"`
	Notes     []string `json:"notes,omitempty"`
	Duplicate string   `json:"duplicate_of,omitempty"`
	WouldSend *preview `json:"would_send,omitempty"`
}

type preview struct {
	Platform    string         `json:"platform"`
	AccountID   string         `json:"social_account_id"`
	Status      db.Status      `json:"status,omitempty"`
	ScheduledAt db.Time        `json:"scheduled_at"`
	LocalTime   string         `json:"scheduled_at_local,omitempty"`
	Lengths     []posts.Length `json:"lengths"`
	app.ShownContent
}

func (s *scheduler) checkPost() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "check_post", Title: "Check a post", Needs: access.Read, Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, Choices: s.choices,
		Doc: "Try schedule_post's arguments without storing or sending anything. Returns every problem, each part's length as the network counts it, and what would be sent. With no scheduled_at it checks a post for now.",
	}, func(ctx context.Context, call *app.Call, in scheduleIn) (checked, error) {
		var asked requester = in
		if in.ScheduledAt == "" && !in.Draft && in.Repeat == nil {
			asked = immediateIn{in.postIn, in.zoneIn}
		}
		plan, err := s.plan(ctx, call, asked, in.Key, in.BatchID)
		if err != nil {
			return checked{}, err
		}
		replay, problems, err := posts.NewDryRun(s.Store.Reader, call.Caller).Admit(plan)
		post := &plan.Post
		out := checked{Valid: len(problems) == 0, Problems: phrase.Each(problems, call.Audience), Notes: phrase.Each(plan.Notes, call.Audience), WouldSend: &preview{
			Platform: post.Network, AccountID: post.AccountID, ScheduledAt: post.ScheduledAt, LocalTime: when.Local(post.ScheduledAt.UTC(), plan.Zone),
			Lengths: plan.Lengths(), ShownContent: app.ShowContent(post),
		}}
		if out.Valid && call.Level > access.Read {
			out.WouldSend.Status = post.Status
		}
		if replay {
			out.Duplicate, out.Notes = post.ID, []string{"This repeats an existing post, so scheduling it would return that one."}
		}
		if len(plan.NotApplied) > 0 {
			out.Notes = append(out.Notes, notApplied(plan.NotApplied))
		}
		return out, err
	})
}
