package backup_test

import (
	"testing"
	"time"

	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestARestoreBringsNoRemovedPostBack(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		early := i.post("Out before the backup", in(time.Second))
		i.RunAfter(time.Second, moment)
		late := i.post("Out after it", in(time.Minute), "--thread", "Two")
		i.post("Daily", in(2*time.Minute), "--repeat", "daily", "--timezone", "UTC")
		backup := i.backUp()
		i.RunAfter(3*time.Minute, time.Minute)
		i.RunAfter(day, time.Minute)
		if removed := i.CLI("posts", "list", "--status", "posted").Get("#.id").Array(); len(removed) != 4 {
			t.Fatalf("%d posts went out", len(removed))
		} else {
			i.CLI("posts", "unpublish", early, late, removed[2].Str, removed[3].Str)
		}
		i.Set("late_limit", "100h")
		i.wantPublished()

		i.Contains(i.restore(backup).Raw, `"posts_still_taken_down":4`)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished()
		i.agent.Expect(early, "removed")
		i.Contains(i.agent.Expect(late, "removed").Raw, "taken down after the backup", "https://bsky.app/")
	})
}

func TestARestoreWithNoDataToLearnFromAsksBeforeItSendsWhatCameDue(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		went, removed := i.post("Went", in(time.Minute)), i.post("Removed", in(20*time.Minute))
		due := i.post("Due", in(30*time.Minute))
		i.post("Later", in(day))
		backup := i.backUp()
		i.RunAfter(3*time.Minute, time.Minute)
		i.RunAfter(18*time.Minute, time.Minute)
		i.CLI("posts", "unpublish", removed)
		time.Sleep(time.Hour)

		i.restoreIntoEmpty(backup)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished("Went")
		i.agent.Expect(went, "posted")
		i.Contains(i.agent.Expect(removed, "draft").Get("approval_reason").Str, "taken down")

		i.CLI("posts", "approve", due)
		i.RunAfter(0, moment)
		i.RunAfter(23*time.Hour, moment)
		i.wantPublished("Went", "Due", "Later")
	})
}

// A package starts serve as it is installed, so a new machine's folder is seldom empty.
func TestARestoreOverANewFolderHasNoDataToLearnFrom(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		removed := i.post("Removed", in(time.Minute))
		backup := i.backUp()
		i.RunAfter(time.Minute, moment)
		i.CLI("posts", "unpublish", removed)
		i.start(t.TempDir())

		review := i.restore(backup)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished()
		i.Contains(review.Raw, `"replaced_data_read":false`)
	})
}

func TestARestoredEditDoesNotUndoALaterOne(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.agent.Call("post_now", apptest.Args{"social_account_id": i.account, "description": "One"}).Get("event_id").Str
		i.RunAfter(0, moment)
		i.CLI("pause")
		i.CLI("posts", "edit", id, "--text", "Two")
		backup := i.backUp()
		i.CLI("resume")
		i.RunAfter(0, moment)
		i.CLI("posts", "edit", id, "--text", "Three")

		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(time.Minute, moment)
		i.wantPublished("Three")
		i.Contains(i.agent.Get(id).Get("amendments").Raw, "awaiting_approval", "from a backup")
	})
}

func TestARestoredTakeDownStaysRejectedOrWaitsIfThatIsNotKnown(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.agent.Call("post_now", apptest.Args{"social_account_id": i.account, "description": "One"}).Get("event_id").Str
		i.RunAfter(0, moment)
		i.Set("hold", "15m")
		i.agent.Call("unpublish_posts", apptest.Args{"post_ids": []string{id}})
		backup := i.backUp()
		i.CLI("amendments", "reject", i.agent.Get(id).Get("amendments.0.id").Str)

		i.restore(backup)
		i.Contains(i.agent.Get(id).Get("amendments").Raw, `"rejected"`)

		i.restoreOverStale(backup)
		i.CLI("resume")
		i.RunAfter(time.Hour, moment)
		i.wantPublished("One")
		i.Contains(i.agent.Get(id).Get("amendments").Raw, "awaiting_approval", "from a backup")
	})
}
