package scheduler_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
)

func TestADraftAgentCannotDeleteAPersonsWork(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("webhooks", "add", "https://hooks.example/postern")
		intern := b.App.Agent("--access", "draft")
		for _, work := range [][]string{{"approve"}, {"edit", "--text", "A person's words"}, {"move", "--shift", "1h"}} {
			id := b.scheduleAs(intern, "To "+work[0], day)
			b.CLI(append([]string{"posts", work[0], id}, work[1:]...)...)
			b.change(intern, "delete_scheduled_posts", id, nil, "A person", "cancel_scheduled_posts")
			// Neither an edit nor a cancellation makes the post the agent's alone again.
			intern.Call("update_post", args{"post_id": id, "description": "Mine after " + work[0]})
			b.change(intern, "cancel_scheduled_posts", id, nil)
			b.change(intern, "delete_scheduled_posts", id, nil, "A person", "will not go out")
			b.Contains(fmt.Sprint(b.events("post.cancelled")), id)
			b.change(b.Agent, "delete_scheduled_posts", id, nil)
		}

		own := b.scheduleAs(intern, "Untouched", day)
		b.change(intern, "cancel_scheduled_posts", own, nil)
		b.change(intern, "delete_scheduled_posts", own, nil)
		equal(t, "cancellations told", len(b.events("post.cancelled")), 3)
	})
}

func TestADraftAgentCannotDeleteAPostOfAnApprovedRepeat(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		intern := b.App.Agent("--access", "draft")
		b.CLI("posts", "approve", b.scheduleAs(intern, "Daily", time.Hour, args{"timezone": "UTC", "repeat": args{"days": "daily"}}))
		b.RunAfter(time.Hour, time.Minute)
		b.change(intern, "delete_scheduled_posts", b.CLI("posts", "list", "--status", "scheduled").Get("0.id").Str, nil, "A person")
	})
}

func TestAPersonsWordingOutlastsADraftAgentsEditsAndCancellations(t *testing.T) {
	for _, steps := range []string{"edit cancel", "cancel edit", "edit cancel edit resume", "cancel edit resume edit"} {
		onFakeClock(t, func(t *testing.T, b bench) {
			intern := b.App.Agent("--access", "draft")
			id := b.scheduleAs(intern, "The agent's", day)
			b.CLI("posts", "edit", id, "--text", "A person's words")
			b.CLI("posts", "approve", id)
			for i, step := range strings.Fields(steps) {
				if step == "edit" {
					intern.Call("update_post", args{"post_id": id, "description": fmt.Sprint("Wording ", i)})
				} else {
					b.change(intern, step+"_scheduled_posts", id, nil)
				}
			}
			post, err := b.Store.Post(db.Scope{WorkspaceID: b.Workspace().ID}, id)
			if err != nil || post.Former == nil || post.Former.Content.Text != "A person's words" {
				t.Errorf("after %s, the person's wording is gone: %+v, %v", steps, post.Former, err)
			}
		})
	}
}

func TestARepeatedCallFindsThePostThatAPersonChanged(t *testing.T) {
	move, reword := []string{"move", "--shift", "3h"}, []string{"edit", "--text", "A person's words"}
	for name, test := range map[string]struct {
		access string
		more   args
		work   [][]string
	}{
		"moved":             {"draft", nil, [][]string{move}},
		"reworded":          {"draft", nil, [][]string{reword}},
		"all, and approved": {"draft", nil, [][]string{move, reword, move, {"approve"}}},
		"approved first":    {"draft", nil, [][]string{{"approve"}, reword}},
		"scheduled":         {"publish", nil, [][]string{move}},
		"a plain draft":     {"publish", args{"draft": true}, [][]string{reword}},
		"with a key":        {"draft", args{"idempotency_key": "rye"}, [][]string{move, reword}},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, b bench) {
				agent, call := b.App.Agent("--access", test.access), b.text("Rye", day).With(test.more)
				id := agent.Call("schedule_post", call).Get("scheduleId").Str
				for _, work := range test.work {
					b.CLI(append([]string{"posts", work[0], id}, work[1:]...)...)
				}
				stands := agent.Call("get_post", args{"post_id": id})

				again := agent.Call("schedule_post", call)
				equal(t, "the post", again.Get("scheduleId").Str, id)
				equal(t, "its time", again.Get("scheduled_at").Str, stands.Get("scheduled_at").Str)
				message := again.Get("message").Str
				b.Contains(message, "A person has changed it since")
				equal(t, "advised to undo the change", strings.Contains(message, "Change the post with"), false)
				equal(t, "the check", agent.Call("check_post", call).Get("duplicate_of").Str, id)
				equal(t, "the post afterwards", agent.Call("get_post", args{"post_id": id}).Raw, stands.Raw)
				equal(t, "posts", b.count(), 1)
			})
		})
	}
}

func TestEveryWayToPostFindsThePostThatAPersonChanged(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		intern := b.App.Agent("--access", "draft")
		b.CLI("slots", "set", b.account, "daily 09:00", "--timezone", "UTC")
		untimed := args{"social_account_id": b.account, "description": "Untimed", "draft": true}
		calls := []struct {
			tool string
			args args
		}{
			{"bulk_schedule", args{"posts": []args{b.text("Rye", day), b.text("Oat", day)}}},
			{"post_now", b.text("Now", 0)},
			{"schedule_post", b.text("Slotted", day).With(args{"scheduled_at": "next_slot"})},
			{"schedule_post", untimed},
		}
		for _, call := range calls {
			intern.Call(call.tool, call.args)
		}
		for _, post := range b.CLI("posts", "list").Array() {
			b.CLI("posts", "approve", post.Get("id").Str, "--at", apptest.In(3*day))
		}
		pass(20 * time.Minute)
		for _, call := range calls {
			intern.Call(call.tool, call.args)
			equal(t, "posts after "+call.tool, b.count(), 5)
		}

		// A draft with no time is no reason to refuse its text for ever.
		b.RunAfter(3*day, time.Hour)
		equal(t, "a retry", intern.Call("schedule_post", untimed).Get("idempotent_retry").Bool(), false)
	})
}

func TestAPersonsChangeStandsInTheWayOfNoOtherPost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		id := b.schedule("Rye", day)
		b.CLI("posts", "move", id, "--shift", "3h")
		b.CLI("posts", "move", id, "--shift", "3h")
		b.schedule("Rye", day+3*time.Hour)
		b.schedule("Rye", 2*day)
		b.CLI("posts", "delete", b.schedule("Rye", day, args{"idempotency_key": "twice"}))
		b.CLI("posts", "delete", b.CLI("post", "Rye", "--to", b.account, "--at", apptest.In(day)).Get("id").Str)
		equal(t, "posts", b.count(), 3)

		b.change(b.Agent, "cancel_scheduled_posts", id, nil)
		b.schedule("Rye", day)
		equal(t, "posts", b.count(), 4)
		b.change(b.Agent, "delete_scheduled_posts", id, nil)
	})
}
