package backup_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/discord/discordtest"
	"postern/platforms/networks/mastodon/mastodontest"
)

// loseReplies has the network take each post, and answer nothing but errors.
func (i *install) loseReplies() {
	i.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if i.fake.Publishes(r) {
			i.fake.ServeHTTP(httptest.NewRecorder(), r)
			i.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
			w.WriteHeader(http.StatusBadGateway)
			return
		}
		i.fake.ServeHTTP(w, r)
	}))
}

func (i *install) moveEarlier(id string) {
	i.agent.Call("reschedule_posts", apptest.Args{"post_ids": []string{id}, "new_scheduled_time": in(time.Second)})
	i.RunAfter(time.Second, moment)
}

func TestWhatTheReplacedDataSentEarlyIsNotSentAgain(t *testing.T) {
	for _, fixture := range []platformtest.Fixture{discordtest.Fixture(), blueskytest.Fixture()} {
		with(t, fixture, func(_ *testing.T, i *install) {
			moved, rewritten := i.post("Moved", in(day)), i.post("Opne", in(day))
			draft, cancelled := i.post("Draft", in(day), "--draft"), i.post("Cancelled", in(day))
			i.post("Later", in(day))
			i.agent.Call("cancel_scheduled_posts", apptest.Args{"post_ids": []string{cancelled}})
			backup := i.backUp()
			i.moveEarlier(moved)
			i.agent.Call("update_post", apptest.Args{"post_id": rewritten, "description": "Open"})
			i.moveEarlier(rewritten)
			i.CLI("posts", "approve", draft, "--at", "now")
			i.RunAfter(0, moment)
			i.moveEarlier(cancelled)

			review := i.restore(backup)
			i.CLI("resume")
			i.RunAfter(day, time.Minute)
			i.wantPublished("Moved", "Open", "Draft", "Cancelled", "Later")
			i.Contains(review.Raw, `"posts_sent_since":4`)
			i.Contains(i.agent.Expect(rewritten, "posted").Raw, `"Open"`)
			// The receipts came along, and an agent cannot undo what a person may have approved.
			i.Contains(i.agent.Call("unpublish_posts", apptest.Args{"post_ids": []string{draft}}).Text, "awaiting_approval")
			i.CLI("posts", "unpublish", moved, rewritten, draft, cancelled)
			i.wantPublished("Later")
		})
	}
}

func TestWhatTheReplacedDataHasInDoubtStaysInDoubt(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Moved", in(day))
		backup := i.backUp()
		i.loseReplies()
		i.moveEarlier(id)
		i.agent.Expect(id, "unconfirmed")
		i.Internet.Serve(i.fake)

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Moved")
		i.agent.Expect(id, "unconfirmed")
	})
}

func TestADoubtThatTheReplacedDataEndedIsNotOpenedAgain(t *testing.T) {
	for _, verdict := range []string{"posted", "failed"} {
		with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
			id := i.post("Doubted", in(time.Second))
			i.loseReplies()
			i.RunAfter(time.Second, moment)
			backup := i.backUp()
			i.CLI("posts", "settle", id, verdict)

			i.restore(backup)
			i.agent.Expect(id, verdict)
		})
	}
}

func TestAThreadThatTheReplacedDataBeganGoesOnFromThere(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("One", in(day), "--thread", "Two")
		backup := i.backUp()
		i.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if i.fake.Publishes(r) && len(i.fake.Published()) == 1 {
				i.fake.Refuse(w)
				return
			}
			i.fake.ServeHTTP(w, r)
		}))
		i.moveEarlier(id)
		i.Internet.Serve(i.fake)

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished("One")
		i.CLI("posts", "retry", id)
		i.RunAfter(0, time.Minute)
		i.wantPublished("One", "Two")
	})
}

func TestARepeatsPostThatWasSentEarlyIsNotMadeAgain(t *testing.T) {
	with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
		i.post("Daily", in(time.Minute), "--repeat", "daily", "--timezone", "UTC")
		backup := i.backUp()
		i.RunAfter(time.Minute, time.Minute)
		i.moveEarlier(i.CLI("posts", "list", "--status", "scheduled").Get("0.id").Str)
		i.wantPublished("Daily", "Daily")

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Daily", "Daily")
		i.RunAfter(day, time.Minute)
		i.wantPublished("Daily", "Daily", "Daily")
	})
}

func TestARepeatThatWasApprovedAfterTheBackupGetsANewDraft(t *testing.T) {
	for _, takenDown := range []bool{false, true} {
		with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
			id := i.post("Daily", in(time.Minute), "--repeat", "daily", "--timezone", "UTC", "--draft")
			backup := i.backUp()
			i.CLI("posts", "approve", id)
			i.RunAfter(time.Minute, time.Minute)
			if takenDown {
				i.CLI("posts", "unpublish", id)
			}
			before := i.fake.Published()

			i.restore(backup)
			i.CLI("resume")
			i.CLI("posts", "approve", i.CLI("posts", "list", "--status", "draft").Get("0.id").Str)
			i.RunAfter(0, time.Minute)
			i.wantPublished(before...)
			i.RunAfter(day, time.Minute)
			i.wantPublished(append(before, "Daily")...)
		})
	}
}

func TestAPostInDoubtAtTheBackupIsNotBroughtBackAfterItsTakeDown(t *testing.T) {
	for _, fixture := range []platformtest.Fixture{blueskytest.Fixture(), mastodontest.Fixture()} {
		with(t, fixture, func(_ *testing.T, i *install) {
			id := i.post("Went", in(time.Second))
			i.loseReplies()
			i.RunAfter(time.Second, moment)
			i.agent.Expect(id, "processing")
			backup := i.backUp()
			i.Internet.Serve(i.fake)
			i.RunAfter(0, time.Minute)
			i.CLI("posts", "unpublish", id)

			i.restoreIntoEmpty(backup)
			i.CLI("resume")
			i.RunAfter(0, 12*time.Minute)
			i.wantPublished()
			i.Contains(i.agent.Expect(id, "draft").Get("approval_reason").Str, "taken down")
		})
	}
}

func TestAPostLongInDoubtAtTheBackupIsNotSentAgainAfterItsEdit(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Opne", in(time.Second))
		i.loseReplies()
		i.RunAfter(time.Second, moment)
		time.Sleep(time.Hour)
		backup := i.backUp()
		i.Internet.Serve(i.fake)
		i.RunAfter(0, time.Minute)
		i.CLI("posts", "edit", id, "--text", "Open")

		i.restoreIntoEmpty(backup)
		i.CLI("resume")
		i.RunAfter(0, 12*time.Minute)
		i.wantPublished("Open")
		i.agent.Expect(id, "unconfirmed")
	})
}
