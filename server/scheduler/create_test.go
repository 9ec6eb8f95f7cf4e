package scheduler_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

func TestAScheduledPostGoesOutAtItsTime(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Start()
		made := b.Call("schedule_post", b.text("Oat bread today", time.Minute).With(args{"title": "Monday"}))
		b.Contains(made.Get("message").Str, "Scheduled for Sat 2000-01-01 00:01 UTC.", "kept only as a label", "nothing is published")
		id := made.Get("scheduleId").Str
		equal(t, "stored batch_id", b.Get(id).Get("batch_id").Str, made.Get("batch_id").Str)
		pass(59 * time.Second)
		b.Expect(id, "scheduled")
		pass(time.Second)
		b.Expect(id, "posted")
		equal(t, "queue", b.Call("list_scheduled_posts", nil).Text, "[]")
		equal(t, "history", b.Call("list_content_history", nil).Get("0.scheduled_post_id").Str, id)
	})
}

func TestPostNowDoesNotWaitForTheTick(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.Start()
		pass(100 * time.Millisecond)
		id := b.schedule("now", 0)
		pass(0)
		b.Expect(id, "posted")
	})
}

func TestBadInputIsNamedAndCostsNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		photo := b.Upload("image/jpeg", platformtest.JPEG(40, 30))
		for name, tt := range map[string]struct {
			change args
			words  []string
		}{
			"no account":          {args{"social_account_id": nil}, []string{"social_account_id is missing", "list_connections"}},
			"unknown account":     {args{"social_account_id": db.NewID()}, []string{"social_account_id", "not found"}},
			"another platform":    {args{"platform": "bluesky"}, []string{"platform", "the account is on practice"}},
			"no such platform":    {args{"platform": "myspace"}, []string{"platform", "one of: practice, bluesky"}},
			"a past time":         {args{"scheduled_at": "1999-12-31T10:00:00Z"}, []string{"scheduled_at", "in the past", "post_now"}},
			"no time":             {args{"scheduled_at": nil}, []string{"scheduled_at is missing"}},
			"words for a time":    {args{"scheduled_at": "tomorrow"}, []string{"scheduled_at", "ISO 8601"}},
			"a year past 9999":    {args{"scheduled_at": "9999-12-31T23:59:59-12:00"}, []string{"100 years"}},
			"no zone":             {args{"scheduled_at": "2027-03-01T09:00"}, []string{"no UTC offset", "timezone"}},
			"an unknown zone":     {args{"timezone": "Mars/Olympus"}, []string{"timezone", "IANA"}},
			"no text":             {args{"description": nil}, []string{"description is empty"}},
			"too long":            {args{"description": strings.Repeat("a", 5001)}, []string{"description", "5,001 of 5,000"}},
			"a number for text":   {args{"description": 5}, []string{"description must be a string"}},
			"a NUL":               {args{"description": "a\x00b"}, []string{"description", "NUL"}},
			"an image with none":  {args{"post_type": "image"}, []string{"post_type", "media_storage_path"}},
			"text with a file":    {args{"media_storage_path": photo}, []string{`Use post_type "image"`}},
			"video with an image": {args{"post_type": "video", "media_storage_path": photo}, []string{`Use post_type "image"`}},
			"an unknown file":     {args{"post_type": "image", "media_storage_path": "../secret.key"}, []string{"media_storage_path", "not found"}},
			"two ways to a file":  {args{"post_type": "image", "media_storage_path": "a", "media": []args{{"storage_path": photo}}}, []string{"name different files"}},
			"a guessed argument":  {args{"pics": photo}, []string{`no argument "pics"`, `Did you mean "media"?`}},
			"a nested guess":      {args{"thread": []args{{"txt": "b"}}}, []string{`"thread[0].text"`}},
			"a long second part":  {args{"thread": []args{{"text": strings.Repeat("a", 5002)}}}, []string{"part 2", "5,002 of 5,000"}},
			"an unknown option":   {args{"options": args{"reherse": "refuse"}}, []string{`Did you mean "rehearse"?`}},
			"a board elsewhere":   {args{"pinterest_board_id": "1"}, []string{"pinterest_board_id is only for Pinterest"}},
		} {
			t.Log(name)
			b.Refused("schedule_post", b.text("fine", time.Hour).With(tt.change), tt.words...)
		}
		equal(t, "posts stored", b.count(), 0)
		equal(t, "quota used", b.Call("list_billing_summary", nil).Get("usage_this_month.schedule_post").Int(), 0)
	})
}

func TestClientHabitsAreUnderstood(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		id := b.schedule("one", time.Hour, args{
			"media_storage_path": "", "batch_id": "", "title": nil, "toolCallId": "x", "tool": "y",
			"draft": "true", "thread": `[{"text":"two"}]`, "options": `{"part":2}`,
		})
		post := b.Expect(id, "draft")
		equal(t, "thread", post.Get("thread.0.text").Str, "two")
		equal(t, "rows", len(b.Call("list_scheduled_posts", args{"limit": "5"}).Array()), 1)
	})
}

func TestTimesAreReadInTheirZoneAndEchoed(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("timezone", "Europe/Berlin")
		for local, utc := range map[string]string{"2027-03-27T09:00": "2027-03-27T08:00:00Z", "2027-03-28 09:00": "2027-03-28T07:00:00Z"} {
			equal(t, local, b.Call("schedule_post", b.text(local, 0).With(args{"scheduled_at": local})).Get("scheduled_at").Str, utc)
		}
		tokyo := b.Call("schedule_post", b.text("tokyo", 0).With(args{"scheduled_at": "2027-03-28T09:00", "timezone": "Asia/Tokyo"}))
		equal(t, "echo", tokyo.Get("scheduled_at_local").Str, "2027-03-28T09:00:00+09:00")
		b.Refused("schedule_post", b.text("skipped", 0).With(args{"scheduled_at": "2027-03-28T02:30"}), "does not exist")
		b.Refused("schedule_post", b.text("twice", 0).With(args{"scheduled_at": "2027-10-31T02:30"}), "happens twice", "+02:00", "+01:00")
	})
}

func TestTwentyCallsWithOneKeyMakeOnePost(t *testing.T) {
	for name, after := range map[string]time.Duration{"schedule_post": time.Hour, "post_now": 0} {
		onFakeClock(t, func(t *testing.T, b bench) {
			ids := together(20, func(int) string { return b.schedule("once", after, args{"idempotency_key": "k"}) })
			for _, id := range ids {
				equal(t, "id", id, ids[0])
			}
			equal(t, "posts", b.count(), 1)
			equal(t, "quota used", b.Call("list_billing_summary", nil).Get("usage_this_month."+name).Int(), 1)
		})
	}
}

func TestAKeyStandsForOnePost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		first := b.text("one", time.Minute).With(args{"idempotency_key": "k"})
		id := b.Call("schedule_post", first).Get("scheduleId").Str
		b.Refused("schedule_post", first.With(args{"description": "two"}), "already used with another account or text")
		if b.schedule("two", 0, args{"idempotency_key": "k"}) == id {
			t.Error("immediate posts share the scheduled ones' keys")
		}
		b.Call("update_post", args{"post_id": id, "description": "edited"})
		pass(time.Hour)
		replay := b.Call("schedule_post", first)
		equal(t, "a replay after an edit and after its time", replay.Get("scheduleId").Str, id)
		equal(t, "idempotent_retry", replay.Get("idempotent_retry").Bool(), true)
	})
}

func TestARepeatWithNoKeyReturnsTheFirstPost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		withPhoto := func() args {
			return args{"post_type": "image", "media_storage_path": b.Upload("image/jpeg", platformtest.JPEG(40, 30))}
		}
		id := b.schedule("same", time.Hour, withPhoto())
		equal(t, "the same picture, attached again, 10 minutes on", b.schedule("same", 70*time.Minute, withPhoto()), id)
		b.schedule("same", 71*time.Minute, withPhoto())
		b.schedule("same", time.Hour)
		equal(t, "posts", b.count(), 3)

		cancelled := b.schedule("back", time.Hour)
		b.change(b.Agent, "cancel_scheduled_posts", cancelled, nil)
		draft := b.schedule("back", time.Hour, args{"draft": true})
		if again := b.schedule("back", time.Hour); again == cancelled || again == draft {
			t.Error("a post that nobody will send swallowed a new one")
		}

		b.CLI("pause")
		waiting := b.schedule("kept waiting", 0)
		pass(time.Hour)
		equal(t, "a repeat of a post that is still waiting", b.schedule("kept waiting", 0), waiting)
	})
}

func TestTwentyRacingForTheLastUnitOfQuotaGetOne(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		workspace := b.CLI("workspaces", "set", "default", "--plan", "creator").Get("id").Str
		b.Write(func(tx *db.Tx) (err error) {
			for i := 0; i < 499 && err == nil; i++ {
				err = tx.CountUse(workspace, app.Month(), "schedule_post")
			}
			return err
		})
		post := func(i int) args { return b.text(fmt.Sprint("racer ", i), time.Hour) }
		winner, statuses := -1, map[string]int{}
		for i, answer := range together(20, func(i int) apptest.Answer { return b.Agent.Try("schedule_post", post(i)) }) {
			if !answer.IsError {
				winner = i
			} else {
				b.Contains(answer.Text, "Denied: The monthly quota of 500")
			}
		}
		for _, row := range b.AuditRows() {
			if row.Tool == "schedule_post" {
				statuses[row.Status]++
			}
		}
		equal(t, "posts", b.count(), 1)
		equal(t, "audit", fmt.Sprint(statuses), "map[ok:1 quota_exceeded:19]")
		b.Call("schedule_post", post(winner)) // a replay is free
		pass(31 * day)
		b.schedule("next month", time.Hour)
	})
}

func TestBulkKeysFollowThePositionInTheRequest(t *testing.T) {
	for name, after := range map[string]time.Duration{"bulk_schedule": time.Hour, "bulk_post_now": 0} {
		onFakeClock(t, func(t *testing.T, b bench) {
			batch := func(first string) args {
				return args{"batch_id": "week", "posts": []args{b.text(first, after), b.text("second", after)}}
			}
			one := b.Call(name, batch(""))
			equal(t, "first call", one.Get("[succeeded,failed,rejected.0.index,results.0.success]").Raw, "[1,1,0,false]")
			two := b.Call(name, batch("corrected"))
			equal(t, "second call", two.Get("[succeeded,duplicates,results.1.idempotent_retry]").Raw, "[2,1,true]")
			equal(t, "posts", b.count(), 2)
			if after == 0 {
				equal(t, "dispatched", two.Get("dispatched").Int(), 1)
			}
			none := b.Refused(name, args{"posts": []args{b.text("", after)}}, "description is empty")
			equal(t, "success", none.Get("success").Raw, "false")
			equal(t, "quota used", b.Call("list_billing_summary", nil).Get("usage_this_month."+name).Int(), 2)
		})
	}
}

func TestCheckPostListsEveryProblemAndStoresNothing(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		reader := b.App.Agent("--access", "read")
		good := reader.Call("check_post", b.text("🇧🇷 ok", time.Hour))
		equal(t, "a good post", good.Get("[valid,would_send.lengths.0.length,would_send.description]").Raw, `[true,4,"🇧🇷 ok"]`)
		equal(t, "posts", b.count(), 0)
		b.Set("daily_cap", "1")
		b.schedule("fills the day", time.Hour)
		bad := reader.Call("check_post", b.text(strings.Repeat("a", 5001), 2*time.Hour).With(args{"options": args{"x": 1}}))
		equal(t, "problems", bad.Get("[valid,problems.#]").Raw, "[false,3]")
		b.Contains(bad.Text, "too long", "no option", "daily cap")
	})
}

func TestGeneratePostDraftAlwaysGivesItsPrompt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		topic := args{"platform": "bluesky", "topic": "rye"}
		b.Contains(b.Call("generate_post_draft", topic).Get("prompt").Str, "professional", "rye", "at most 300 characters")

		call, samples := args{"name": "generate_post_draft", "arguments": topic}, args{"sampling": args{}}
		equal(t, "first round", b.Modern("tools/call", call, samples).Get("result.resultType").Str, "input_required")
		sampled := args{"draft": args{"role": "assistant", "model": "m", "content": args{"type": "text", "text": "Rye is back."}}}
		b.Contains(b.Modern("tools/call", call.With(args{"inputResponses": sampled}), samples).Get("result.content.0.text").Str, `"draft":"Rye is back."`, `"prompt"`)
		equal(t, "quota used", b.Call("list_billing_summary", nil).Get("usage_this_month.generate_post_draft").Int(), 2)
	})
}

func TestANetworkThatTakesNoPostsIsRefused(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		account := db.Account{ID: db.NewID(), WorkspaceID: b.Workspace().ID, Network: "whatsapp", Handle: "shop"}
		b.Write(func(tx *db.Tx) error { return db.Put(tx, account) })
		b.Refused("post_now", b.text("a", 0).With(args{"social_account_id": account.ID}), "takes no posts")
		b.Refused("generate_post_draft", args{"platform": "whatsapp", "topic": "rye"}, "must be one of")
		b.Contains(b.App.Try("", "post", "a", "--to", "shop").Err, "takes no posts")
	})
}
