package scheduler_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"postern/internal/service/alerts"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/slack/slacktest"
)

var refused = args{"options": args{"rehearse": "refuse"}}

func TestARetryIsRefusedHoweverLongAgoThePostWasMadeAgain(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		failed := b.schedule("once", 0, refused)
		b.RunAfter(0, time.Second)
		b.schedule("once", 0)
		b.RunAfter(0, time.Second)
		b.Call("update_post", args{"post_id": failed, "title": "mended"})
		b.change(b.Agent, "retry_posts", failed, nil, "would post it twice")
		pass(time.Hour)
		b.change(b.Agent, "retry_posts", failed, nil, "would post it twice")
	})
}

func TestRetryingEveryFailedTrySendsOneCopy(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		var tries []string
		for range 3 {
			tries = append(tries, b.schedule("once", 0, refused))
			b.RunAfter(0, time.Second)
		}
		equal(t, "retried", b.Call("retry_posts", args{"post_ids": tries}).Get("#.success").Raw, "[true,false,false]")
		b.RunAfter(0, time.Second)
		pass(time.Hour)
		b.change(b.Agent, "retry_posts", tries[2], nil, "would post it twice")
	})
}

func TestCopiesMadeOnPurposeCanBeResumed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		copies := args{"post_ids": []string{b.schedule("twice", time.Minute, args{"idempotency_key": "a"}), b.schedule("twice", time.Minute, args{"idempotency_key": "b"})}}
		pass(time.Second)
		b.Call("cancel_scheduled_posts", copies)
		equal(t, "resumed", b.Call("resume_scheduled_posts", copies).Get("#.success").Raw, "[true,true]")
	})
}

func TestAPostThatWasMadeAgainIsNotResumed(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		first := b.schedule("once", time.Hour)
		b.change(b.Agent, "cancel_scheduled_posts", first, nil)
		b.schedule("once", time.Hour)
		b.change(b.Agent, "resume_scheduled_posts", first, nil, "would post it twice")
		pass(time.Second)
		b.Call("update_post", args{"post_id": first, "title": ""})
		b.change(b.Agent, "resume_scheduled_posts", first, nil, "would post it twice")
		b.change(b.Agent, "reschedule_posts", first, args{"shift": "1m"}, "would post it twice")
		b.change(b.Agent, "reschedule_posts", first, args{"shift": "1d"})
	})
}

func TestARepeatedCallFindsAPostThatIsStillBeingLookedUp(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		account, fake := b.Connect(blueskytest.Fixture())
		down := false
		b.Internet.Intercept(func(w http.ResponseWriter, r *http.Request) error {
			switch {
			case down:
				w.WriteHeader(http.StatusBadGateway)
			case fake.Publishes(r):
				down = true
				fake.ServeHTTP(httptest.NewRecorder(), r)
				return platformtest.ErrLostReply
			default:
				fake.ServeHTTP(w, r)
			}
			return nil
		})
		post := b.PostOf(account, "bluesky", "text", "once")
		first := b.Call("post_now", post).Get("event_id").Str
		b.RunAfter(0, time.Second)
		pass(24 * time.Hour)
		b.Expect(first, "processing")
		equal(t, "the repeated call", b.Call("post_now", post).Get("event_id").Str, first)
	})
}

func TestAnAgentCannotUndoWhatAPersonStopped(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		lost := b.schedule("lost", 0, args{"options": args{"rehearse": "lose_reply"}})
		b.RunAfter(0, time.Second)
		b.CLI("posts", "settle", lost, "failed")
		b.change(b.Agent, "retry_posts", lost, nil, "only a person")
		b.CLI("posts", "retry", lost)

		// Deleting it would free its key for the agent's next run.
		keyed := b.schedule("no", time.Hour, args{"idempotency_key": "monday"})
		b.CLI("posts", "cancel", keyed)
		b.change(b.Agent, "delete_scheduled_posts", keyed, nil, "only a person")
	})
}

func TestALivePostIsNeverCancelled(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Start()
		id := b.schedule("A", 0, args{"first_comment": "link", "options": args{"delay": "1m", "part": 2}})
		pass(time.Second)
		b.CLI("posts", "cancel", id)
		pass(2 * time.Minute)
		post := b.Expect(id, "posted")
		equal(t, "live parts", post.Get("live_parts.#.part").Raw, "[1]")
		b.Contains(post.Get("warnings.0").Str, "first comment")

		thread := b.schedule("B", 0, args{"thread": []args{{"text": "C"}}, "options": args{"delay": "1m", "part": 2}})
		pass(time.Second)
		b.Contains(b.CLI("posts", "cancel", thread).Raw, "Part 1 is live")

		account, fake := b.Connect(slacktest.Fixture())
		asked := make(chan struct{})
		b.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "getPermalink") {
				<-asked
			}
			fake.ServeHTTP(w, r)
		}))
		linked := b.Call("post_now", b.PostOf(account, "slack", "text", "D")).Get("event_id").Str
		pass(time.Second)
		b.App.Try("", "posts", "cancel", linked)
		close(asked)
		pass(time.Second)
		b.Expect(linked, "posted")
	})
}

func TestAHalfSentPostEndsWhenItsAccountIsRemoved(t *testing.T) {
	for status, rest := range map[string]args{"failed": {"thread": []args{{"text": "B"}}}, "posted": {"first_comment": "B"}} {
		onFakeClock(t, func(t *testing.T, b bench) {
			events := b.WatchEvents()
			id := b.schedule("A", 0, rest, args{"options": args{"delay": "1m", "part": 2}})
			b.RunAfter(0, time.Second)
			b.CLI("accounts", "remove", b.account)
			b.RunAfter(time.Minute, time.Second)
			b.Expect(id, status)
			told := append(events(alerts.PostFailed), events(alerts.PostWarning)...)
			if len(told) != 1 {
				t.Fatalf("%d alerts, want 1", len(told))
			}
			b.Contains(told[0].Alert, "was removed", "is live")
		})
	}
}

func TestAWaitingThreadHidesNoMissedPost(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.schedule("A", 0, args{"thread": []args{{"text": "B"}}, "options": args{"delay": "1m", "part": 2}})
		later := b.schedule("later", time.Hour)
		b.RunAfter(0, time.Second)
		b.CLI("pause")
		b.RunAfter(8*time.Hour, time.Second)
		b.Contains(b.Expect(later, "failed").Get("error_message").Str, "missed", "paused")
	})
}

func TestAnUnapprovedDraftDoesNotStandInForARepeatsPost(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.repeat(b.Agent, everyDay)
		b.scheduleAs(b.App.Agent("--access", "draft"), "open", day+9*time.Hour)
		b.runAt("01-01T09:00")
		b.expectPosts("01-01T09:00 posted", "01-02T09:00 draft", "01-02T09:00 scheduled")
	})
}

func TestAMissedPostSaysWhatItWaitedFor(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Set("late_limit", "1m")
		slow := b.schedule("slow", 0, args{"options": args{"delay": "5m"}})
		b.RunAfter(0, 62*time.Second)
		b.Contains(b.Expect(slow, "failed").Get("error_message").Str, "missed", "delaying")
	})
}
