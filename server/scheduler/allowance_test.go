package scheduler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/internal/test/apptest"
)

// fill calls bulk_schedule with new posts until it is refused, and returns the ids made and the refusal.
func (b bench) fill(agent *apptest.Agent, maxCalls int, more args) (ids []string, refusal string) {
	b.T.Helper()
	for call := range maxCalls {
		var posts []args
		for i := range 30 {
			posts = append(posts, b.text(fmt.Sprint("Loaf ", call, " ", i), day).With(more))
		}
		answer := agent.Try("bulk_schedule", args{"posts": posts})
		if answer.IsError {
			return ids, answer.Text
		}
		for _, id := range answer.Get("results.#.scheduleId").Array() {
			ids = append(ids, id.Str)
		}
	}
	b.T.Fatalf("%d calls were all accepted", maxCalls)
	return nil, ""
}

// thread is further parts, each as long as the practice network allows.
func thread(parts int, letter string) args {
	return args{"thread": slices.Repeat([]args{{"text": strings.Repeat(letter, 5000)}}, parts)}
}

func (b bench) othersCanStillDraft() {
	b.T.Helper()
	b.scheduleAs(b.App.Agent("--access", "draft"), "From another agent", day)
	b.CLI("post", "From a person", "--to", b.account, "--draft")
}

func TestAnAgentsWaitingDraftsAreLimited(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		writer := b.App.Agent("--access", "draft")
		ids, refusal := b.fill(writer, 70, nil)
		b.Contains(refusal, "2000 drafts")
		for i := len(ids); i < 2000; i++ {
			b.scheduleAs(writer, fmt.Sprint("Roll ", i), day)
		}
		writer.Refused("post_now", b.text("One more", 0), "2000 drafts")
		b.Contains(writer.Call("check_post", b.text("One more", day)).Get("problems").Raw, "2000 drafts")
		writer.Call("update_post", args{"post_id": ids[0], "description": "Still open to edits"})
		b.othersCanStillDraft()

		b.change(writer, "cancel_scheduled_posts", ids[0], nil)
		b.scheduleAs(writer, "In its place", day)
		b.change(writer, "resume_scheduled_posts", ids[0], nil, "2000 drafts")
		b.CLI("posts", "approve", ids[1])
		b.change(writer, "resume_scheduled_posts", ids[0], nil)
	})
}

func TestAnAgentsDraftsCannotFillTheDisk(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		writer := b.App.Agent("--access", "draft")
		small := b.scheduleAs(writer, "Small", day)
		b.change(writer, "cancel_scheduled_posts", small, nil)
		long := thread(24, "t")
		ids, refusal := b.fill(writer, 12, long)
		b.Contains(refusal, "32 MiB")
		for some := range slices.Chunk(ids, 50) {
			writer.Call("cancel_scheduled_posts", args{"post_ids": some})
		}
		huge := thread(49, "語")
		for range 4 {
			writer.Try("schedule_post", b.text("Top up", 2*day).With(huge))
			time.Sleep(time.Hour)
		}
		writer.Refused("schedule_post", b.text("After cancelling", day).With(huge), "32 MiB")
		writer.Refused("update_post", args{"post_id": small}.With(huge), "32 MiB")
		b.othersCanStillDraft()

		// What another agent writes into its post is not held against it.
		b.Call("update_post", args{"post_id": small}.With(huge))
		b.scheduleAs(writer, "Short", day)

		writer.Call("delete_scheduled_posts", args{"post_ids": ids[:50]})
		b.scheduleAs(writer, "After deleting", day, huge)
	})
}

func TestAnAgentsRepeatsAreLimited(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		daily := args{"repeat": args{"days": "daily"}, "timezone": "UTC"}
		writer := b.App.Agent("--access", "draft")
		var last string
		for i := range 50 {
			last = b.scheduleAs(writer, fmt.Sprint("Loaf ", i), time.Hour, daily)
		}
		writer.Refused("schedule_post", b.text("One more", time.Hour).With(daily), "50 repeats")
		b.schedule("From another agent", time.Hour, daily)
		writer.Call("stop_repeat", args{"repeat_id": last})
		b.scheduleAs(writer, "One more", time.Hour, daily)
	})
}

func TestAnAgentsFilesAreLimited(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		writer := b.App.Agent("--access", "draft")
		video := args{"filename": "a.mp4", "content_type": "video/mp4", "size_bytes": 250 << 20}
		for range 36 {
			writer.Call("request_upload_url", video)
		}
		writer.PostOf(b.account, "practice", "image", "A small file still fits")
		writer.Refused("request_upload_url", video, "9 GiB")
		b.Call("request_upload_url", video)
		b.RunAfter(25*time.Hour, time.Second)
		writer.Call("request_upload_url", video)
	})
}

func TestAnAgentsCallsCannotFillTheAuditLog(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("rate_limits", "on")
		long := args{"description": strings.Repeat("🍞", 4000)}
		rows := func() int64 { id, _ := b.Store.LastAuditID(); return id }
		together(50, func(int) bool {
			for range 90 {
				b.Agent.Try("check_post", long)
			}
			return true
		})
		before := rows()
		for range 20 {
			b.Agent.Try("check_post", long)
		}
		equal(t, "rows for further calls in that minute", rows()-before, 0)
		pass(time.Minute)
		b.Refused("get_overview", nil, "64 MiB a day")
		equal(t, "rows in the next minute", rows()-before, 1)
		b.othersCanStillDraft()
		pass(day)
		b.Call("get_overview", nil)
	})
}
