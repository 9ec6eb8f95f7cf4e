package scheduler_test

import (
	"strings"
	"testing"
	"time"

	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

var everyDay = args{"days": "daily"}

// repeat starts a series at 09:00 on the clock's first day.
func (b bench) repeat(agent *apptest.Agent, rule args, more ...args) string {
	b.T.Helper()
	return b.scheduleAs(agent, "open", 9*time.Hour, append(more, args{"repeat": rule, "timezone": "UTC"})...)
}

// runAt runs the publisher for a moment at a time in 2000, and not before it.
func (b bench) runAt(times ...string) {
	for _, text := range times {
		at, err := time.Parse("2006-01-02T15:04", "2000-"+text)
		if err != nil {
			b.T.Fatal(err)
		}
		b.RunAfter(time.Until(at), 15*time.Second)
	}
}

// expectPosts compares every post's time in UTC and status.
func (b bench) expectPosts(want ...string) {
	b.T.Helper()
	var got []string
	for _, post := range b.CLI("posts", "list").Array() {
		got = append(got, post.Get("scheduled_at").Str[5:16]+" "+post.Get("status").Str)
	}
	if strings.Join(got, ", ") != strings.Join(want, ", ") {
		b.T.Errorf("the posts are %q, want %q", got, want)
	}
}

func (b bench) waiting() string { return b.Call("list_repeats", nil).Get("0.next_post_id").Str }

func TestARepeatKeepsItsLocalTimeAndEnds(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("post", "open", "--at", "2000-03-25T02:30", "--timezone", "Europe/Berlin", "--repeat", "sat-mon", "--until", "2000-03-31")
		b.runAt("03-25T01:30", "03-26T01:00", "03-27T00:30")
		b.expectPosts("03-25T01:30 posted", "03-26T01:00 posted", "03-27T00:30 posted")
		equal(t, "repeats", b.Call("list_repeats", nil).Text, "[]")
	})
}

func TestARepeatIsCheckedAndMadeOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		post := b.text("open", 9*time.Hour)
		b.Refused("schedule_post", post.With(args{"repeat": everyDay}), "named zone")
		post = post.With(args{"timezone": "UTC"})
		b.Refused("schedule_post", post.With(args{"repeat": args{"days": "mon-fri", "until": "1999-01-01"}}), "is a Saturday", "before the first")
		b.Refused("schedule_post", post.With(args{"repeat": everyDay, "scheduled_at": "next_slot"}), "its first post")
		equal(t, "a retry", b.repeat(b.Agent, everyDay), b.repeat(b.Agent, everyDay))
		b.Refused("schedule_post", post.With(args{"repeat": args{"days": "sat"}}), "does not repeat in this way")
		equal(t, "repeats", b.Call("list_repeats", nil).Get("#.repeats").Raw, `["daily at 09:00 UTC, with no end"]`)
	})
}

func TestARepeatNeverCatchesUp(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		failures := b.WatchEvents()
		b.Set("late_limit", "30d")
		b.repeat(b.Agent, everyDay)
		b.runAt("01-05T09:05")
		b.expectPosts("01-01T09:00 failed", "01-04T09:00 failed", "01-05T09:00 posted", "01-06T09:00 scheduled")
		equal(t, "alerts", len(failures(alerts.PostFailed)), 2)
		b.Contains(b.CLI("posts", "list").Get("1.error_message").Str, "3 of its days, from Sun 2000-01-02")

		b.CLI("pause")
		b.runAt("01-06T09:00", "01-07T09:00")
		b.CLI("resume")
		b.runAt("01-07T10:00")
		equal(t, "sent in all", len(b.Call("list_content_history", nil).Array()), 2)
	})
}

func TestARefusedOccurrenceIsToldOfAndTheRepeatGoesOn(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		failures := b.WatchEvents()
		b.repeat(b.Agent, args{"days": "sat,mon,wed"})
		b.schedule("other", 2*day+8*time.Hour)
		b.Set("daily_cap", "1")
		b.runAt("01-01T09:00", "01-03T08:00", "01-03T09:00", "01-03T15:01")
		b.expectPosts("01-01T09:00 posted", "01-03T08:00 posted", "01-03T09:00 failed", "01-05T09:00 scheduled")
		b.Contains(failures(alerts.PostFailed)[0].Alert, "daily cap")
	})
}

func TestTheHoldCountsFromTheAgentsChange(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Set("hold", "36h")
		b.repeat(b.Agent, everyDay)
		b.runAt("01-01T09:00", "01-02T09:00")
		b.expectPosts("01-01T09:00 failed", "01-02T09:00 scheduled", "01-03T09:00 scheduled")
		b.runAt("01-02T12:00", "01-03T09:00")
		b.expectPosts("01-01T09:00 failed", "01-02T09:00 posted", "01-03T09:00 posted", "01-04T09:00 scheduled")
	})
}

func TestADraftAgentsRepeatSendsOnlyWhatWasApproved(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		asked, drafter := b.WatchEvents(), b.App.Agent("--access", "draft")
		id := b.repeat(drafter, everyDay)
		b.Contains(asked(alerts.PostAwaitingApproval)[0].Alert, "repeats daily at 09:00 UTC")
		b.Contains(b.App.Try("", "posts", "show", id).Out, "daily at 09:00 UTC")
		b.CLI("posts", "approve", id)
		b.runAt("01-01T09:00", "01-02T09:00")

		drafter.Call("update_post", args{"post_id": b.waiting(), "description": "closed"})
		b.runAt("01-03T09:00", "01-04T09:00", "01-05T08:00")
		b.expectPosts("01-01T09:00 posted", "01-02T09:00 posted", "01-03T09:00 draft")
		b.CLI("posts", "approve", b.waiting(), "--at", "now")
		b.runAt("01-05T09:00")
		b.expectPosts("01-01T09:00 posted", "01-02T09:00 posted", "01-05T08:00 posted", "01-06T09:00 scheduled")
		equal(t, "text", b.Get(b.waiting()).Get("description").Str, "closed")

		// What is written into a cancelled post has no approval, and goes no further.
		skipped := b.waiting()
		b.change(drafter, "cancel_scheduled_posts", skipped, nil)
		drafter.Call("update_post", args{"post_id": skipped, "description": "unread"})
		b.runAt("01-06T09:00")
		equal(t, "text", b.Expect(b.waiting(), "scheduled").Get("description").Str, "closed")

		drafter.Call("update_post", args{"post_id": b.waiting(), "description": "unwanted"})
		b.CLI("posts", "cancel", b.waiting())
		equal(t, "repeats after a refusal", b.Call("list_repeats", nil).Text, "[]")
	})
}

func TestARepeatHoldsItsMediaUntilItIsStopped(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		photo := b.Upload("image/jpeg", platformtest.JPEG(40, 30))
		id := b.repeat(b.Agent, args{"days": "sat"}, args{"post_type": "image", "media_storage_path": photo})
		b.change(b.Agent, "delete_scheduled_posts", id, nil)
		b.runAt("01-03T09:00", "01-08T09:00")
		b.expectPosts("01-08T09:00 posted", "01-15T09:00 scheduled")

		last := b.waiting()
		b.App.Agent("--access", "draft").Refused("stop_repeat", args{"repeat_id": id}, "only its own")
		b.App.Agent("--accounts", b.CLI("accounts", "add", "practice").Get("id").Str).Refused("stop_repeat", args{"repeat_id": id}, "not found")
		equal(t, "cancelled", b.CLI("repeats", "stop", last).Get("cancelled_post_ids.0").Str, last)
		b.CLI("posts", "delete", last)
		b.runAt("01-22T09:00")
		b.expectPosts("01-08T09:00 posted")
		b.Refused("post_now", b.text("late", 0).With(args{"post_type": "image", "media_storage_path": photo}), "not found")
	})
}

func TestRemovingTheAccountStopsItsRepeats(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.repeat(b.Agent, everyDay)
		b.CLI("accounts", "remove", b.account)
		b.runAt("01-02T09:00")
		b.expectPosts("01-01T09:00 cancelled")
	})
}
