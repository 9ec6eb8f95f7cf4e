package scheduler_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"postern/db"
	"postern/platforms/networks/threads/threadstest"
)

func repeating(days, zone string) args { return args{"repeat": args{"days": days}, "timezone": zone} }

// expectSent wants so many posts out, none failed, and no 24 hours that hold more than the cap.
func (b bench) expectSent(count, limit int) (sent []db.Time) {
	b.T.Helper()
	for _, listed := range b.CLI("posts", "list").Array() {
		post, err := b.Store.Post(db.Scope{WorkspaceID: b.Workspace().ID}, listed.Get("id").Str)
		if err != nil || post.Status == db.Failed {
			b.T.Fatalf("a post failed: %s %v", post.Error, err)
		}
		if post.Status == db.Posted {
			sent = append(sent, post.SentAt)
		}
	}
	if len(sent) != count {
		b.T.Fatalf("%d posts went out, want %d", len(sent), count)
	}
	slices.Sort(sent)
	for i := limit; i < len(sent); i++ {
		if sent[i].Sub(sent[i-limit]) < day {
			b.T.Errorf("%d posts went out in the 24 hours to %s", limit+1, sent[i].UTC())
		}
	}
	return sent
}

func TestRepeatsThatFillTheCapGoOutAfterALateDay(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Set("daily_cap", "5")
		for i := range 5 {
			b.schedule(fmt.Sprint("daily ", i), 9*time.Hour, repeating("daily", "UTC"), args{"options": args{"delay": "3s"}})
		}
		b.RunAfter(9*time.Hour-2500*time.Millisecond, 15*time.Second)
		b.runAt("01-02T09:00", "01-03T09:00")
		// Each post takes three seconds to prepare, and that must not add up from day to day.
		if sent := b.expectSent(15, 5); sent[14].Sub(sent[4]) > 2*day+2*time.Second {
			b.T.Errorf("the posts drifted from %s to %s", sent[4], sent[14])
		}
	})
}

func TestTheCapKeepsRoomForComingRepeats(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "1")
		b.CLI("slots", "set", b.account, "daily 12:00", "--timezone", "UTC")
		id := b.schedule("weekdays", 2*day+9*time.Hour, repeating("mon-fri", "UTC"))
		wednesday := b.text("extra", 11*day+12*time.Hour)
		b.Refused("schedule_post", wednesday, "daily cap is 1", "repeats")
		b.Contains(b.Call("check_post", wednesday).Get("problems").Raw, "daily cap is 1")
		b.Contains(b.App.Try("Date,Text\n2000-01-12T12:00Z,extra", "posts", "import", "-", "--dry-run").Err, "daily cap is 1")
		equal(t, "the first slot", b.queue("a").Get("scheduled_at").Str, "2000-01-01T12:00:00Z")
		equal(t, "the next slot with room", b.queue("b").Get("scheduled_at").Str, "2000-01-08T12:00:00Z")

		b.Call("stop_repeat", args{"repeat_id": id})
		b.Call("schedule_post", wednesday)
	})
}

func TestARepeatNeedsRoomOnAllItsDays(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Set("daily_cap", "1")
		daily := b.text("daily", 9*time.Hour).With(repeating("daily", "UTC"))
		for _, taken := range []time.Duration{10 * day, 900 * day} {
			id := b.schedule("in the way", taken)
			b.Refused("schedule_post", daily, "daily cap is 1", "The repeat's post")
			b.change(b.Agent, "delete_scheduled_posts", id, nil)
		}

		// Neither first post meets the other repeat, and a draft keeps no room.
		draft := b.scheduleAs(b.App.Agent("--access", "draft"), "draft", 9*time.Hour, repeating("sat,thu", "UTC"))
		other := b.schedule("other", 3*day+9*time.Hour+time.Minute, repeating("tue,thu", "UTC"))
		b.Contains(b.App.Try("", "posts", "approve", draft).Err, "daily cap is 1", "The repeat's post")
		b.Call("stop_repeat", args{"repeat_id": other})
		b.CLI("posts", "approve", draft)
	})
}

func TestAPostThatWasAMomentLateLeavesTomorrowFree(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Set("daily_cap", "1")
		b.schedule("today", 9*time.Hour)
		b.RunAfter(9*time.Hour+3*time.Second, time.Second)
		b.Refused("schedule_post", b.text("early", 0).With(args{"scheduled_at": "2000-01-02T08:59:59Z"}), "daily cap")
		b.Call("schedule_post", b.text("tomorrow", 0).With(args{"scheduled_at": "2000-01-02T09:00:00Z"}))
		b.runAt("01-02T09:00")
		b.expectSent(2, 1)
	})
}

func TestARepeatAtTheCapOutlastsAShortDay(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "1")
		post := b.text("daily", 0).With(repeating("daily", "Europe/Berlin")).With(args{"scheduled_at": "2000-03-24T09:00"})
		b.Set("late_limit", "30m")
		b.Call("schedule_post", post)
		b.runAt("03-24T08:00", "03-25T08:00", "03-26T07:00", "03-27T07:00")
		equal(t, "sent on time", len(b.CLI("posts", "list", "--status", "posted").Array()), 4)
	})
}

func TestAPostThatWaitsPreparedGoesOutAsEdited(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "1")
		account, fake := b.Connect(threadstest.Fixture())
		b.Call("schedule_post", b.PostOf(account, "threads", "text", "first").With(args{"scheduled_at": "2000-01-01T09:00:00Z"}))
		post := b.PostOf(account, "threads", "text", "old words").With(args{"scheduled_at": "2000-01-02T09:00:00Z"})
		id := b.Call("schedule_post", post).Get("scheduleId").Str
		b.RunAfter(9*time.Hour+3*time.Minute, time.Minute)
		b.RunAfter(day-4*time.Minute, time.Minute)
		b.Contains(b.Expect(id, "scheduled").Get("waiting_for").Str, "daily cap")
		b.Call("update_post", args{"post_id": id, "description": "new words"})
		b.RunAfter(0, 4*time.Minute)
		equal(t, "published", fmt.Sprint(fake.Published()), "[first new words]")
	})
}
