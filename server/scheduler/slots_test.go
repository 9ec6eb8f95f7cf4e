package scheduler_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"postern/internal/test/apptest"
)

// The fake clock starts on Saturday 2000-01-01 at midnight in UTC.

func (b bench) queue(text string) apptest.Answer {
	b.T.Helper()
	return b.Call("schedule_post", b.text(text, 0).With(args{"scheduled_at": "next_slot"}))
}

func TestConcurrentCallsGetASlotEach(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Refused("schedule_post", b.text("early", 0).With(args{"scheduled_at": "next_slot"}), "no queue slots", "postern slots set")
		b.Contains(b.App.Try("", "slots", "set", "practice", "mon 09:00").Err, "no time zone")
		b.CLI("slots", "set", "practice", "mon,tue 09:00", "mon 5pm", "--timezone", "Europe/Berlin")
		times := together(4, func(i int) string { return b.queue(fmt.Sprint("post ", i)).Get("scheduled_at_local").Str })
		slices.Sort(times)
		equal(t, "slots", fmt.Sprint(times), "[2000-01-03T09:00:00+01:00 2000-01-03T17:00:00+01:00 2000-01-04T09:00:00+01:00 2000-01-10T09:00:00+01:00]")
		equal(t, "next free", b.CLI("slots", "list").Get("0.next_free").Str, "2000-01-10T16:00:00Z")
		b.CLI("slots", "clear", "practice")
		equal(t, "slots left", b.CLI("slots", "list").Raw, "[]\n")
	})
}

func TestARetriedCallTakesOneSlot(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("slots", "set", "practice", "daily 09:00", "--timezone", "UTC")
		planned := b.schedule("rye", 30*day)
		ids := together(5, func(int) string { return b.queue("rye").Get("scheduleId").Str })
		pass(time.Hour)
		if ids = slices.Compact(append(ids, b.queue("rye").Get("scheduleId").Str)); len(ids) != 1 || ids[0] == planned {
			t.Errorf("the calls gave %v", ids)
		}
		equal(t, "posts", b.count(), 2)
	})
}

func TestASlotIsFreeOnlyIfAPostCouldGoOutThen(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("timezone", "UTC")
		b.Set("daily_cap", "2")
		b.Set("hold", "10h")
		b.CLI("slots", "set", "practice", "daily 09:00 12:00 15:00")
		equal(t, "after the hold", b.queue("a").Get("scheduled_at").Str, "2000-01-01T12:00:00Z")
		second := b.queue("b").Get("scheduleId").Str
		equal(t, "within the cap", b.queue("c").Get("scheduled_at").Str, "2000-01-02T12:00:00Z")
		b.change(b.Agent, "cancel_scheduled_posts", second, nil)
		moved := b.schedule("d", 30*day)
		for range 2 {
			equal(t, "a freed slot", b.Call("update_post", args{"post_id": moved, "scheduled_at": "next_slot"}).Get("scheduled_at").Str, "2000-01-01T15:00:00Z")
		}
		b.change(b.Agent, "reschedule_posts", second, args{"new_scheduled_time": "next_slot"})
		equal(t, "resumed", b.Get(second).Get("scheduled_at").Str, "2000-01-02T15:00:00Z")
	})
}

func TestSlotsLeaveRoomForRepeats(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("slots", "set", "practice", "daily 09:00", "--timezone", "UTC")
		b.repeat(b.Agent, args{"days": "sat-mon"})
		equal(t, "slot", b.queue("a").Get("scheduled_at").Str, "2000-01-04T09:00:00Z")
	})
}

func TestACancelledPostCanBeGivenASlot(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("slots", "set", b.account, "daily 09:00", "--timezone", "UTC")
		id := b.schedule("later", 3*day)
		b.change(b.Agent, "cancel_scheduled_posts", id, nil)
		b.Call("update_post", args{"post_id": id, "scheduled_at": "next_slot"})
		equal(t, "time", b.Expect(id, "cancelled").Get("scheduled_at").Str, "2000-01-01T09:00:00Z")
	})
}
