package scheduler_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"postern/internal/test/apptest"
)

func (b bench) refusedCommand(words string, command ...string) {
	b.T.Helper()
	out := b.App.Try("", command...)
	if out.Status == 0 {
		b.T.Fatalf("%v succeeded", command)
	}
	b.Contains(out.Err+out.Out, words)
}

// events lists the events of a type that the one webhook has been given.
func (b bench) events(eventType string) (found []string) {
	for _, delivery := range b.CLI("webhooks", "deliveries", b.CLI("webhooks", "list").Get("0.id").Str).Array() {
		if strings.Contains(delivery.Raw, `"`+eventType+`"`) {
			found = append(found, delivery.Raw)
		}
	}
	return found
}

func TestARequestForChangesReachesTheAgentAndItsEditAnswersIt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("webhooks", "add", "https://hooks.example/postern")
		intern := b.App.Agent("--access", "draft")
		id := b.scheduleAs(intern, "Rye on Friday", day)
		b.refusedCommand("--note", "posts", "request-changes", id)
		b.refusedCommand("the most is 1000", "posts", "request-changes", id, "--note", strings.Repeat("é", 1001))
		b.CLI("posts", "request-changes", id, "--note", "Name the price")
		b.CLI("posts", "move", id, "--shift", "1m")

		post := intern.Expect(id, "draft")
		equal(t, "the review", post.Get("review").Raw, `{"decision":"changes_requested","note":"Name the price"}`)
		equal(t, "awaiting approval", post.Get("awaiting_approval").Bool(), false)
		needs := intern.Call("get_overview", nil).Get("needs_attention")
		equal(t, "the counts", needs.Get("[drafts.count,changes_requested.count]").Raw, "[0,1]")
		equal(t, "the overview's note", needs.Get("changes_requested.first.0.review.note").Str, "Name the price")
		b.Contains(fmt.Sprint(b.events("post.changes_requested")), id, "Name the price")
		b.Contains(intern.Call("schedule_post", b.text("Rye on Friday", day)).Get("message").Str, "Name the price", "update_post")

		b.Refused("post_now", b.text("Rye on Friday", 0), id, "Name the price")

		intern.Call("update_post", args{"post_id": id, "description": "Rye on Friday, 4 euros"})
		post = intern.Expect(id, "draft")
		equal(t, "has a review", post.Get("review").Exists(), false)
		equal(t, "awaiting approval", post.Get("awaiting_approval").Bool(), true)
		needs = intern.Call("get_overview", nil).Get("needs_attention")
		equal(t, "the counts", needs.Get("[drafts.count,changes_requested.count]").Raw, "[1,0]")
		equal(t, "requests for approval", len(b.events("post.awaiting_approval")), 2)

		b.CLI("posts", "approve", id)
		equal(t, "the review", intern.Expect(id, "scheduled").Get("review").Raw, `{"decision":"approved","note":""}`)
		equal(t, "approvals told", len(b.events("post.approved")), 1)
		intern.Call("update_post", args{"post_id": id, "description": "Rye for nothing"})
		equal(t, "has a review", intern.Expect(id, "draft").Get("review").Exists(), false)

		own := b.CLI("post", "A person's", "--to", b.account, "--draft").Get("id").Str
		b.CLI("posts", "request-changes", own, "--note", "Longer")
		equal(t, "awaiting approval", b.CLI("posts", "edit", own, "--text", "A person's own").Get("awaiting_approval").Bool(), true)

		// An agent that may publish cannot get round the request either.
		plain := b.schedule("Oat", day, args{"draft": true})
		b.CLI("posts", "request-changes", plain, "--note", "Longer")
		b.Refused("update_post", args{"post_id": plain, "draft": false}, "awaits a person's approval")
		b.Call("update_post", args{"post_id": plain, "description": "Oat bread"})
		equal(t, "awaiting approval", b.Expect(plain, "draft").Get("awaiting_approval").Bool(), true)
	})
}

func TestNoAgentBringsRejectedContentBack(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		const text, note = "Half price on everything", "We never do sales"
		b.CLI("webhooks", "add", "https://hooks.example/postern")
		intern := b.App.Agent("--access", "draft")
		id := b.scheduleAs(intern, text, day, args{"idempotency_key": "sale"})
		copied := b.scheduleAs(intern, text, 3*day)
		other := b.scheduleAs(intern, "Something else", day)
		shelved := b.schedule(text, 5*day, args{"draft": true})
		b.CLI("posts", "reject", id, "--note", note)

		equal(t, "the review", intern.Expect(id, "cancelled").Get("review.decision").Str, "rejected")
		equal(t, "the overview's note", intern.Call("get_overview", nil).Get("recently_rejected.first.0.review.note").Str, note)
		b.Contains(fmt.Sprint(b.events("post.rejected")), note)
		for _, agent := range []*apptest.Agent{intern, b.Agent} {
			agent.Refused("schedule_post", b.text(text, 9*day), "rejected", note)
			agent.Refused("schedule_post", b.text(" "+text+"\n", 9*day).With(args{"idempotency_key": "new", "draft": true}), note)
			agent.Refused("post_now", b.text(text, 0), note)
			agent.Refused("update_post", args{"post_id": other, "description": text}, note)
			agent.Refused("update_post", args{"post_id": id, "description": "Reworded"}, note)
			b.change(agent, "resume_scheduled_posts", id, nil, note)
			b.change(agent, "delete_scheduled_posts", id, nil, note)
			b.Contains(agent.Call("schedule_post", b.text(text, day).With(args{"idempotency_key": "sale"})).Get("message").Str, note)
			b.Contains(agent.Call("check_post", b.text(text, 9*day)).Get("problems").Raw, note)
		}
		b.Refused("update_post", args{"post_id": shelved, "draft": false}, note)
		b.change(intern, "reschedule_posts", copied, args{"shift": "1h"})

		b.CLI("post", text, "--to", b.account, "--at", apptest.In(20*day))
		b.CLI("posts", "resume", id)
		equal(t, "has a review", intern.Expect(id, "draft").Get("review").Exists(), false)
		b.scheduleAs(intern, text, 9*day)
	})
}

func TestAPersonsNoOutlastsItsPost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		const note = "Not like this"
		intern := b.App.Agent("--access", "draft")
		decline := func(decision, text string) string {
			id := b.scheduleAs(intern, text, day)
			b.CLI("posts", decision, id, "--note", note)
			return id
		}
		b.change(intern, "delete_scheduled_posts", decline("request-changes", "Deleted"), nil)
		cancelled := decline("request-changes", "Cancelled")
		b.change(intern, "cancel_scheduled_posts", cancelled, nil)
		reworded := decline("request-changes", "Reworded")
		intern.Call("update_post", args{"post_id": reworded, "description": "Other words"})
		b.CLI("posts", "approve", reworded)
		b.Refused("update_post", args{"post_id": reworded, "description": "Reworded"}, note)
		b.change(intern, "resume_scheduled_posts", cancelled, nil)
		equal(t, "awaiting approval", b.Get(cancelled).Get("awaiting_approval").Bool(), true)

		mistimed := decline("request-changes", "Mistimed")
		b.change(intern, "reschedule_posts", mistimed, args{"shift": "1h"})
		b.CLI("posts", "approve", mistimed)
		b.scheduleAs(intern, "Mistimed", 9*day)

		decline("reject", "Rejected")
		b.CLI("posts", "delete", "--author", "test agent")
		equal(t, "posts left", b.count(), 0)
		out := b.Call("post_now", b.text("Harmless", 0)).Get("event_id").Str
		b.RunAfter(0, time.Minute)
		for _, text := range []string{"Deleted", "Cancelled", "Reworded", "Rejected"} {
			b.Refused("edit_published_post", args{"post_id": out, "description": text}, note)
			intern.Refused("schedule_post", b.text(text, 2*day), note)
			b.Refused("post_now", b.text(text, 0), note)
		}

		b.CLI("posts", "approve", b.CLI("post", "Rejected", "--to", b.account, "--draft", "--at", apptest.In(day)).Get("id").Str)
		b.scheduleAs(intern, "Rejected", 9*day)
	})
}

func TestSeveralPostsAreSettledAtOnce(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		var ids []string
		for _, text := range []string{"Rye", "Oat", "Spelt", "Barley"} {
			lost := b.text(text, 0).With(args{"batch_id": "week", "options": args{"rehearse": "lose_reply"}})
			ids = append(ids, b.Call("post_now", lost).Get("event_id").Str)
		}
		b.RunAfter(0, time.Minute)
		b.refusedCommand("for one post", "posts", "settle", ids[0], ids[1], "posted", "--url", "https://social.example/1")
		b.refusedCommand("is not a verdict", "posts", "settle", ids[0], ids[1])
		b.CLI("posts", "settle", ids[0], ids[1][24:], "posted")
		b.Expect(ids[1], "posted")
		b.refusedCommand("None of the 2 posts was settled", "posts", "settle", ids[0], ids[2], "failed")
		b.Expect(ids[2], "unconfirmed")
		equal(t, "posts settled", b.CLI("posts", "settle", "--batch", "week", "failed").Get("#").Int(), 2)
		b.Expect(ids[3], "failed")
	})
}

func TestABatchIsDecidedAndEditedWholeOrNotAtAll(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		intern, week := b.App.Agent("--access", "draft"), args{"batch_id": "week"}
		first, second := b.scheduleAs(intern, "Rye", day, week), b.scheduleAs(intern, "Oat", 2*day, week)
		untimed := intern.Call("schedule_post", b.text("Spelt", 0).With(week).With(args{"draft": true})).Get("scheduleId").Str
		equal(t, "posts shown", b.CLI("posts", "show", "--batch", "week").Get("#").Int(), 3)

		b.refusedCommand("None of the 3 posts was approved", "posts", "approve", "--batch", "week")
		b.Expect(first, "draft")
		b.refusedCommand("None of the 3 posts was edited", "posts", "edit", "--batch", "week", "--text", strings.Repeat("x", 6000))
		b.refusedCommand("Say what to change", "posts", "edit", first)
		b.refusedCommand("is for one post", "posts", "approve", "--batch", "week", "--revision", "1")
		b.refusedCommand("changed since revision 7", "posts", "reject", first, "--revision", "7")
		b.CLI("posts", "edit", "--batch", "week", "--comment", "Order ahead")
		equal(t, "the post", b.Get(second).Get("[description,first_comment]").Raw, `["Oat","Order ahead"]`)

		b.CLI("posts", "request-changes", untimed, "--note", "Give it a time")
		equal(t, "posts approved", b.CLI("posts", "approve", "--batch", "week").Get("#").Int(), 2)
		was := b.Expect(second, "scheduled").Get("scheduled_at").Time()
		b.Expect(untimed, "draft")
		b.refusedCommand("was sent back", "posts", "approve", "--batch", "week")

		b.CLI("posts", "reject", "--author", "test agent")
		b.Expect(untimed, "cancelled")
		b.CLI("posts", "move", "--batch", "week", "--shift", "-1h")
		equal(t, "the shift", b.Get(second).Get("scheduled_at").Time().Sub(was), -time.Hour)
		equal(t, "the review", b.Expect(second, "scheduled").Get("review.decision").Str, "approved")
		b.Expect(untimed, "cancelled")
		b.refusedCommand("Give either --at or --shift", "posts", "move", first)

		added := b.CLI("post", "Barley", "--to", b.account, "--at", apptest.In(day), "--batch", "week")
		equal(t, "its batch", added.Get("batch_id").Str, "week")
	})
}

func TestABatchIsAddedToAndCorrectedWithoutAClash(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		// send gives the number of posts made, already there and refused.
		send := func(batch string, list ...args) string {
			made := b.Agent.Try("bulk_schedule", args{"batch_id": batch, "posts": list})
			return fmt.Sprint(made.Get("succeeded").Int()-made.Get("duplicates").Int(), made.Get("duplicates").Int(), made.Get("failed").Int())
		}
		rye, oat, spelt := b.text("Rye", day), b.text("Oat", day), b.text("Spelt", 2*day)
		equal(t, "the first call", send("week", rye, b.text(strings.Repeat("x", 6000), day), spelt), "2 0 1")
		equal(t, "the corrected post alone", send("week", oat), "1 0 0")
		equal(t, "that again", send("week", oat), "0 1 0")
		equal(t, "the corrected list", send("week", rye, oat, spelt), "0 3 0")
		equal(t, "the list in another order", send("week", spelt, rye, oat), "0 3 0")
		equal(t, "a stored text for another day", send("week", b.text("Rye", 4*day)), "1 0 0")
		b.Call("reschedule_posts", args{"batch_id": "week", "shift": "1w"})
		equal(t, "a part of the list after a move", send("week", spelt), "0 1 0")
		equal(t, "a changed post's text for another day", send("week", b.text("Spelt", 15*day)), "1 0 0")
		equal(t, "posts", b.count(), 5)

		equal(t, "a batch of one", send("one", b.text("Buns", 20*day)), "1 0 0")
		equal(t, "its retry in other words", send("one", b.text("Fresh buns", 20*day)), "0 0 1")
		equal(t, "an addition", send("one", b.text("Cake", 21*day)), "1 0 0")
		b.Call("cancel_scheduled_posts", args{"batch_id": "one"})
		equal(t, "new words for what was given up", send("one", b.text("Fresh buns", 20*day), b.text("Fresh cake", 21*day)), "2 0 0")

		tart := b.text("Tart", 30*day)
		named := b.Call("bulk_schedule", args{"posts": []args{tart}}).Get("batch_id").Str
		equal(t, "a list again under the id that it was given", send(named, tart, b.text("Pie", 30*day)), "1 1 0")
	})
}

func TestACorrectionIsNotStoredBesideThePostThatWasSentBack(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		intern := b.App.Agent("--access", "draft")
		week := func(list ...args) args { return args{"batch_id": "week", "posts": list} }
		rye, oat := b.text("Rye", day), b.text("Oat", 2*day)
		sentBack := intern.Call("bulk_schedule", week(rye, oat)).Get("results.1.scheduleId").Str
		b.CLI("posts", "request-changes", sentBack, "--note", "Name the price")

		corrected := b.text("Oat, 4 euros", 2*day)
		for _, call := range []args{week(corrected), week(corrected, rye), week(corrected).With(args{"dry_run": true})} {
			b.Contains(intern.Try("bulk_schedule", call).Get("rejected.0.reason").Str, sentBack, "update_post")
		}
		equal(t, "the list as it was", intern.Call("bulk_schedule", week(rye, oat)).Get("duplicates").Int(), 2)
		equal(t, "posts", b.count(), 2)

		intern.Call("bulk_schedule", week(b.text("Spelt", 3*day)))
		intern.Call("schedule_post", corrected.With(args{"batch_id": "week"}))
		equal(t, "posts", b.count(), 4)
	})
}

func TestADryRunOfAnAdditionToABatchAnswersAsTheCallDoes(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		rye := b.text("Rye", day)
		b.Call("bulk_schedule", args{"batch_id": "week", "posts": []args{rye}})
		more := args{"batch_id": "week", "posts": []args{b.text("Oat", 2*day), rye}}
		for _, call := range []args{more.With(args{"dry_run": true}), more} {
			equal(t, "the counts", b.Call("bulk_schedule", call).Get("[succeeded,duplicates,failed]").Raw, "[2,1,0]")
		}
		equal(t, "posts", b.count(), 2)
	})
}

func TestNoAgentIsAdvisedToChangeARejectedPost(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		intern, key := b.App.Agent("--access", "draft"), args{"idempotency_key": "sale"}
		b.CLI("posts", "reject", b.scheduleAs(intern, "Half price", day, key))
		said := intern.Call("schedule_post", b.text("Half price", 2*day).With(key)).Get("message").Str
		b.Contains(said, "Not applied: scheduled_at", "A person rejected it")
		if strings.Contains(said, "update_post") || strings.Contains(said, "idempotency_key") {
			t.Errorf("it was told: %s", said)
		}
	})
}

func TestAnAgentIsAskedOnlyForChangesThatItCanMake(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		first := b.App.Agent("--access", "draft")
		id := b.scheduleAs(first, "Rye", day)
		b.CLI("keys", "revoke", b.CLI("keys", "list").Get(`#(access=="draft").id`).Str)
		said := b.App.Try("", "posts", "request-changes", id, "--note", "Name the price")
		b.Contains(said.Out+said.Err, "has ended")

		next := b.App.Agent("--access", "draft")
		for _, agent := range []*apptest.Agent{next, b.App.Agent("--access", "read")} {
			overview := agent.Call("get_overview", nil)
			equal(t, "told to answer", strings.Contains(overview.Get("notes").Raw, "update_post"), false)
		}
		sentBack := func(agent *apptest.Agent) string {
			return agent.Call("get_overview", nil).Get("needs_attention.changes_requested.[count,first.#]").Raw
		}
		equal(t, "the next agent's list", sentBack(next), "[0]")
		equal(t, "a publishing agent's list", sentBack(b.Agent), "[1,1]")

		next.Refused("update_post", args{"post_id": id, "description": "Rye, 4 euros"}, "Someone else", "new post")
		again := next.Call("schedule_post", b.text("Rye", day)).Get("message").Str
		b.Contains(again, "Name the price", "new post")
		equal(t, "told to edit it", strings.Contains(again, "update_post"), false)

		own := b.scheduleAs(next, "Rye, 4 euros", day)
		b.CLI("posts", "request-changes", own, "--note", "Longer")
		equal(t, "the next agent's list", sentBack(next), "[1,1]")
	})
}
