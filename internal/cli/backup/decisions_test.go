package backup_test

import (
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/networks/discord/discordtest"
)

func TestARestoreUndoesAnAgentsCancellationsAndNotAPersons(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		persons, agents, deleted := i.post("Person's", in(time.Hour)), i.post("Agent's", in(time.Hour)), i.post("Deleted", in(2*time.Hour))
		backup := i.backUp()
		i.agent.Call("update_post", apptest.Args{"post_id": persons, "description": "Spoiled"})
		i.CLI("posts", "cancel", persons)
		i.agent.Call("cancel_scheduled_posts", apptest.Args{"post_ids": []string{agents}})
		i.agent.Call("delete_scheduled_posts", apptest.Args{"post_ids": []string{deleted}})

		review := i.restore(backup)
		i.CLI("resume")
		i.RunAfter(2*time.Hour, time.Minute)
		i.wantPublished("Agent's", "Deleted")
		i.Contains(review.Raw, `"posts_still_stopped":1`, `"posts_sent_since":0`)
		i.Contains(i.agent.Try("resume_scheduled_posts", apptest.Args{"post_ids": []string{persons}}).Text, "only a person")

		// It has the backup's words, and can still be brought back.
		i.CLI("posts", "resume", persons)
		i.RunAfter(time.Hour, time.Minute)
		i.wantPublished("Agent's", "Deleted", "Person's")
	})
}

func TestReviewsMadeAfterTheBackupStand(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		i.agent = i.Agent("--access", "draft")
		rejected, sentBack := i.scheduleWithKey("Rejected", "a", day), i.scheduleWithKey("Sent back", "b", day)
		backup := i.backUp()
		madeSince, backSince := i.scheduleWithKey("Made since", "c", day), i.scheduleWithKey("Back since", "d", day)
		i.CLI("posts", "reject", rejected, madeSince, "--note", "Too rude")
		i.CLI("posts", "request-changes", sentBack, backSince, "--note", "Name the price")

		i.restore(backup)
		i.Contains(i.agent.Expect(rejected, "cancelled").Raw, "Too rude")
		i.Contains(i.agent.Expect(sentBack, "draft").Raw, "Name the price")
		for _, text := range []string{"Rejected", "Sent back", "Made since", "Back since"} {
			i.agent.Refused("schedule_post", i.textArgs(text, 2*day), "same content")
		}
	})
}

func TestOnlyAPersonsLastWordStands(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Rye", in(day))
		backup := i.backUp()
		i.CLI("posts", "cancel", id)
		i.restore(backup)
		i.agent.Expect(id, "cancelled")
		i.CLI("posts", "resume", id)

		i.Contains(i.restore(backup).Raw, `"posts_still_stopped":0`)
		i.agent.Expect(id, "scheduled")
	})
}

func TestARevokedAgentsPostsThatWereSentOrCancelledAreNotSaidToWait(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		cancelled := i.scheduleWithKey("Cancelled", "a", day)
		i.scheduleWithKey("Sent", "b", time.Minute)
		i.scheduleWithKey("Waits", "c", day)
		backup := i.backUp()
		i.RunAfter(time.Minute, moment)
		i.CLI("posts", "cancel", cancelled)
		i.CLI("keys", "revoke", i.agent.ID)
		time.Sleep(time.Minute)

		i.Contains(i.restore(backup).Raw, `"posts_awaiting_approval":1`, `"posts_still_stopped":1`, `"posts_sent_since":1`)
		i.shows("status", `"cancelled"`, "posts", "show", cancelled)
	})
}

func TestARepeatStaysStoppedOnlyIfAPersonStoppedIt(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		daily := func(text string) string {
			return i.post(text, in(time.Minute), "--repeat", "daily", "--timezone", "UTC")
		}
		persons, agents := daily("Person's"), daily("Agent's")
		backup := i.backUp()
		i.RunAfter(time.Minute, time.Minute)
		i.CLI("repeats", "stop", persons)
		i.agent.Call("stop_repeat", apptest.Args{"repeat_id": agents})

		for range 2 {
			review := i.restore(backup)
			i.shows("#.id", `["`+agents+`"]`, "repeats", "list")
			i.Contains(review.Raw, `"repeats_still_stopped":1`)
		}
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Person's", "Agent's", "Agent's")
	})
}

func TestADayOfARepeatThatAPersonCancelledStaysCancelled(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		wrong := i.backUp()
		i.post("Daily", in(time.Minute), "--repeat", "daily", "--timezone", "UTC")
		right := i.backUp()
		i.RunAfter(time.Minute, time.Minute)
		i.CLI("posts", "cancel", i.CLI("posts", "list", "--status", "scheduled").Get("0.id").Str)

		i.restore(wrong)
		i.restore(right)
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Daily")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Daily", "Daily")
	})
}

func TestARepeatStaysStoppedThoughAnAgentHadCancelledItsLastPost(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Daily", in(time.Minute), "--repeat", "daily", "--timezone", "UTC")
		backup := i.backUp()
		i.agent.Call("cancel_scheduled_posts", apptest.Args{"post_ids": []string{id}})
		i.CLI("repeats", "stop", id)

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished()
	})
}
