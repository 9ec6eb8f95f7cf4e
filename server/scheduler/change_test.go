package scheduler_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

func TestCancelResumeMoveAndDelete(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Start()
		id := b.schedule("maybe", time.Second)
		b.change(b.Agent, "resume_scheduled_posts", id, nil, "is scheduled")
		b.change(b.Agent, "cancel_scheduled_posts", id, nil)
		pass(time.Minute)
		b.change(b.Agent, "resume_scheduled_posts", id, nil)
		equal(t, "a past time after resuming", b.Expect(id, "scheduled").Get("scheduled_at").Str, apptest.In(time.Hour))

		b.change(b.Agent, "cancel_scheduled_posts", id, nil)
		b.Refused("reschedule_posts", args{"post_ids": []string{id}, "new_scheduled_time": apptest.In(-time.Hour)}, `"success":false`, "new_scheduled_time", "in the past")
		b.change(b.Agent, "reschedule_posts", id, args{"new_scheduled_time": apptest.In(time.Second)})
		pass(time.Second)
		b.Expect(id, "posted")
		for _, tool := range []string{"cancel_scheduled_posts", "resume_scheduled_posts", "retry_posts", "delete_scheduled_posts"} {
			b.change(b.Agent, tool, id, nil, "It has gone out")
		}
		b.Refused("update_post", args{"post_id": id, "description": "x"}, "It has gone out")

		unsent := b.schedule("never", time.Hour)
		results := b.Call("delete_scheduled_posts", args{"post_ids": []string{"nope", unsent}})
		equal(t, "one unknown id among good ones", results.Get("#.success").Raw, "[false,true]")
		b.Refused("get_post", args{"post_id": unsent}, "not found")
	})
}

func TestCancelRacingThePublisherHasOneWinner(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "0")
		b.Start()
		for round := range 60 {
			id := b.schedule(fmt.Sprint("race ", round), time.Second)
			time.Sleep(time.Second) // wakes together with the tick
			cancelled := b.Call("cancel_scheduled_posts", args{"post_ids": []string{id}}).Get("0.success").Bool()
			pass(time.Second)
			post := b.Get(id)
			want := map[bool]string{true: `["cancelled",null]`, false: `["posted","practice-` + id + `-0"]`}[cancelled]
			equal(t, "the post", post.Get("[status,content_id]").Raw, want)
		}
	})
}

func TestAPersonCanStopAPostThatIsStillBeingPrepared(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Start()
		id := b.schedule("slow", 0, args{"options": args{"delay": "1m"}})
		pass(time.Second)
		b.change(b.Agent, "cancel_scheduled_posts", id, nil, "is processing")
		b.change(b.Agent, "delete_scheduled_posts", id, nil, "is processing")
		b.CLI("posts", "cancel", id)
		pass(2 * time.Minute)
		b.Expect(id, "cancelled")
	})
}

func TestAShiftKeepsSpacingAndIsJudgedWhereItEnds(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "1")
		ids := []string{b.schedule("a", day), b.schedule("b", 2*day), b.schedule("c", 3*day)}
		for _, shift := range []string{"1d", "-1d", "90s"} {
			moved := b.Call("reschedule_posts", args{"post_ids": append(slices.Clone(ids), ids[0]), "shift": shift})
			equal(t, shift, moved.Get("#.success").Raw, "[true,true,true]")
		}
		equal(t, "times", b.Call("list_scheduled_posts", nil).Get("#.scheduled_at").Raw, `["2000-01-02T00:01:30Z","2000-01-03T00:01:30Z","2000-01-04T00:01:30Z"]`)
		b.change(b.Agent, "reschedule_posts", ids[0], args{"shift": "-2d"}, "in the past")
		b.Refused("reschedule_posts", args{"post_ids": ids}, "either new_scheduled_time or shift")
	})
}

func TestADraftIsScheduledForExactlyItsNewTime(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Start()
		for _, at := range []any{nil, "1999-06-01T00:00:00Z"} {
			id := b.schedule(fmt.Sprint("idea ", at), time.Hour, args{"draft": true, "scheduled_at": at})
			pass(time.Minute)
			b.Refused("update_post", args{"post_id": id, "draft": false}, "scheduled_at")
			b.Call("update_post", args{"post_id": id, "description": fmt.Sprint("better ", at)})
			b.Expect(id, "draft")
			b.Call("update_post", args{"post_id": id, "draft": false, "scheduled_at": apptest.In(day)})
			equal(t, "time", b.Expect(id, "scheduled").Get("scheduled_at").Str, apptest.In(day))
		}
	})
}

func TestUpdateChangesOnlyWhatIsGiven(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		photo := b.Upload("image/jpeg", platformtest.JPEG(40, 30))
		id := b.schedule("one", time.Hour, args{
			"post_type": "image", "media": []args{{"storage_path": photo, "alt_text": "A loaf"}}, "first_comment": "hi", "options": args{"delay": "5s", "part": 1},
		})
		b.Refused("update_post", args{"post_id": id, "description": strings.Repeat("a", 5001)}, "too long")
		b.Call("update_post", args{"post_id": id, "first_comment": "", "media_storage_path": "", "options": args{"delay": nil}})
		const shown = "[description,post_type,media.0.alt_text,first_comment,options]"
		equal(t, "post", b.Get(id).Get(shown).Raw, `["one","image","A loaf",{"part":1}]`)
		b.Call("update_post", args{"post_id": id, "media": []args{}})
		equal(t, "post", b.Get(id).Get(shown).Raw, `["one","text",{"part":1}]`)
	})
}

func TestAThreadResumesAtThePartThatFailed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Start()
		thread := args{"thread": []args{{"text": "B"}, {"text": "C"}}, "options": args{"rehearse": "refuse", "part": 3}}
		id := b.schedule("A", 0, thread)
		pass(time.Second)
		b.Contains(b.Expect(id, "failed").Get("error_message").Str, "Part 3 of 3", "Parts 1 to 2 are live")
		b.change(b.Agent, "delete_scheduled_posts", id, nil, "is live")
		b.Refused("post_now", b.text("A", 0).With(thread), "part of it is live", "retry_posts")
		b.Refused("update_post", args{"post_id": id, "description": "A2"}, "Part 1 is already live")
		b.Call("update_post", args{"post_id": id, "thread": []args{{"text": "B"}, {"text": "C2"}}})
		b.change(b.Agent, "retry_posts", id, nil)
		pass(time.Second)
		equal(t, "live parts", b.Expect(id, "posted").Get("live_parts.#.part").Raw, "[1,2,3]")
	})
}

func TestAFailedFirstCommentIsOnlyAWarning(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Start()
		id := b.schedule("A", 0, args{"first_comment": "link", "options": args{"rehearse": "refuse", "part": 2}})
		pass(time.Second)
		b.Contains(b.Expect(id, "posted").Get("warnings.0").Str, "first comment")
	})
}

func TestARetryIsRefusedOnceThePostWasMadeAgain(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Start()
		failed := b.schedule("once", 0, args{"options": args{"rehearse": "refuse"}})
		pass(time.Second)
		b.schedule("once", 0)
		pass(time.Second)
		b.change(b.Agent, "retry_posts", failed, nil, "would post it twice")
	})
}

func TestOnlyAPersonSettlesAnUnconfirmedPost(t *testing.T) {
	for verdict, status := range map[string]string{"posted": "posted", "again": "posted", "failed": "failed"} {
		onFakeClock(t, func(t *testing.T, b bench) {
			b.Start()
			spare := b.schedule("lost", time.Hour, args{"draft": true})
			id := b.schedule("lost", 0, args{"options": args{"rehearse": "lose_reply"}})
			pass(time.Minute)
			b.Contains(b.Expect(id, "unconfirmed").Get("error_message").Str, "may be public")
			for _, tool := range []string{"retry_posts", "delete_scheduled_posts", "cancel_scheduled_posts"} {
				b.change(b.Agent, tool, id, nil, "postern posts settle")
			}
			b.Refused("post_now", b.text("lost", 0), "unconfirmed")
			b.Refused("schedule_post", b.text("lost", 9*day).With(args{"idempotency_key": "new"}), "unconfirmed")
			b.Refused("update_post", args{"post_id": spare, "draft": false}, "unconfirmed")
			b.Refused("settle_post", args{"post_id": id, "verdict": "again"}, "not found")
			equal(t, "overview", b.Call("get_overview", nil).Get("needs_attention.unconfirmed.first.0.id").Str, id)

			b.CLI("posts", "settle", id, verdict)
			pass(time.Second)
			sentAgain := b.Expect(id, status).Get("content_id").Str != ""
			equal(t, "sent again", sentAgain, verdict == "again")
		})
	}
}

func TestListsFilterAndPageWithoutSkippingTies(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		other := bench{b.App, b.Agent, b.CLI("accounts", "add", "practice").Get("id").Str}
		var want []string
		for i := range 7 {
			want = append(want, b.schedule(fmt.Sprint("tie ", i), time.Second))
		}
		later := other.schedule("later", 2*day)
		pages := func(tool string, filter args) (ids []string) {
			for after := ""; ; after = ids[len(ids)-1] {
				page := b.Call(tool, args{"limit": 3, "after": after}.With(filter)).Get("#.id").Array()
				for _, id := range page {
					ids = append(ids, id.Str)
				}
				if len(page) < 3 {
					return ids
				}
			}
		}
		b.change(b.Agent, "cancel_scheduled_posts", want[2], nil)
		equal(t, "all", fmt.Sprint(pages("list_scheduled_posts", nil)), fmt.Sprint(append(slices.Clone(want), later)))
		equal(t, "one day", fmt.Sprint(pages("list_scheduled_posts", args{"from": "2000-01-01", "to": "2000-01-02"})), fmt.Sprint(want))
		equal(t, "one account", fmt.Sprint(pages("list_scheduled_posts", args{"social_account_id": other.account})), fmt.Sprint([]string{later}))
		equal(t, "one status", fmt.Sprint(pages("list_scheduled_posts", args{"status": "cancelled"})), fmt.Sprint(want[2:3]))
		b.Refused("list_scheduled_posts", args{"limit": 101}, "limit is 101", "1 to 100")

		b.Start()
		pass(time.Second)
		want = slices.Delete(want, 2, 3)
		slices.Reverse(want)
		equal(t, "history", fmt.Sprint(pages("list_content_history", nil)), fmt.Sprint(want))
	})
}

func TestACommandTellsOfAFailureBeforeItEnds(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		events := b.WatchEvents()
		b.Internet.Serve(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		b.Contains(b.App.Try("", "post", "rye", "--option", "rehearse=refuse").Out, " has failed. ")
		equal(t, "the alert", events(alerts.PostFailed)[0].Status != db.DeliveryPending, true)
	})
}
