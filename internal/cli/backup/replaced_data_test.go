package backup_test

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestARestoreOverUnreadablePostsBringsNoRemovedPostBack(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Removed", in(time.Minute))
		backup := i.backUp()
		i.RunAfter(time.Minute, moment)
		i.CLI("posts", "unpublish", id)
		i.Stop()
		database := must(sql.Open("sqlite", filepath.Join(i.Dir, folder.DatabaseFile)))
		must(database.Exec(`ALTER TABLE posts RENAME TO unreadable`))
		must(0, database.Close())

		i.Contains(i.restore(backup).Raw, `"replaced_data_read":false`)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished()
		i.agent.Expect(id, "draft")
	})
}

func TestRestoringTheWrongBackupFirstDoesNoHarm(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		wrong := i.backUp()
		removed, early := i.post("Removed", in(time.Minute)), i.post("Early", in(day))
		i.CLI("keys", "create", "leaked")
		right := i.backUp()
		i.RunAfter(time.Minute, moment)
		i.CLI("posts", "unpublish", removed)
		i.moveEarlier(early)
		i.CLI("keys", "revoke", "leaked")

		i.restore(wrong)
		i.Contains(i.restore(right).Get("ended_again").Raw, "leaked")
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished("Early")
		i.agent.Expect(removed, "removed")
		i.agent.Expect(early, "posted")
	})
}

func TestASecondRestoreKeepsTheDoubtOfTheFirst(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Removed", in(time.Minute))
		backup := i.backUp()
		i.RunAfter(time.Minute, moment)
		i.CLI("posts", "unpublish", id)

		i.restoreIntoEmpty(backup)
		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(11*time.Minute, time.Minute)
		i.wantPublished()
		i.agent.Expect(id, "draft")
	})
}

func TestARestoreDoesNotRepeatATakeDownThatFailed(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.post("Stays", in(time.Second))
		i.RunAfter(time.Second, moment)
		i.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnprocessableEntity) }))
		i.Try("", "posts", "unpublish", id)
		i.Internet.Serve(i.fake)
		i.Contains(i.agent.Get(id).Get("amendments").Raw, `"failed"`)

		i.Contains(i.restore(i.backUp()).Raw, `"posts_still_taken_down":0`)
		i.RunAfter(time.Minute, moment)
		i.wantPublished("Stays")
	})
}

func TestAnEditMadeAfterTheBackupCanBeUndone(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.agent.Call("post_now", apptest.Args{"social_account_id": i.account, "description": "One"}).Get("event_id").Str
		i.RunAfter(0, moment)
		backup := i.backUp()
		time.Sleep(time.Minute)
		i.CLI("posts", "edit", id, "--text", "Two")

		i.restore(backup)
		i.CLI("resume")
		i.Contains(i.agent.Get(id).Raw, `"Two"`)
		i.CLI("posts", "edit", id, "--text", "One")
		i.wantPublished("One")
	})
}

func TestTheLatestEditOutlastsAMistakenRestore(t *testing.T) {
	with(t, mastodontest.Fixture(), func(_ *testing.T, i *install) {
		id := i.postNow("One", "")
		backup := i.backUp()
		for _, text := range []string{"Two", "Three"} {
			time.Sleep(time.Minute)
			i.CLI("posts", "edit", id, "--text", text)
			time.Sleep(time.Minute)
			i.Contains(i.restore(backup).Raw, `"posts_sent_since":0`)
			i.CLI("resume")
			i.shows("description", `"`+text+`"`, "posts", "show", id)
		}
	})
}
