package backup_test

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/discord/discordtest"
	"postern/server"
)

// moveTo closes the app's folder, and opens the one that next returns.
func (i *install) moveTo(next func() string) {
	i.Stop()
	i.Server.Close()
	must(0, i.Close())
	config := i.Config
	config.Dir = next()
	i.Core = must(app.Open(i.T.Context(), config))
	i.IsServe, i.Server = true, server.New(i.Core, "test", nil)
}

func (i *install) start(dir string) { i.moveTo(func() string { return dir }) }

func (i *install) needTraceableFiles() {
	if i.Birthmark() == (db.Birthmark{}) {
		i.T.Skip("this file system cannot tell a copy")
	}
}

// copied is what cp -r makes.
func (i *install) copied() string {
	i.needTraceableFiles()
	dir := i.T.TempDir()
	i.moveTo(func() string {
		must(0, os.CopyFS(dir, os.DirFS(i.Dir)))
		return i.Dir
	})
	return dir
}

// replicated is what a replica tool rebuilds: the database alone, beside the key.
func (i *install) replicated() string {
	i.needTraceableFiles()
	dir, live := i.T.TempDir(), must(i.Database())
	defer live.Close()
	must(0, live.CopyTo(i.T.Context(), filepath.Join(dir, folder.DatabaseFile)))
	must(0, os.WriteFile(filepath.Join(dir, folder.KeyFile), must(os.ReadFile(filepath.Join(i.Dir, folder.KeyFile))), 0o600))
	return dir
}

func (i *install) textPost(text string, after time.Duration) apptest.Args {
	return apptest.TextPost(i.account, text, after).With(apptest.Args{"platform": i.network})
}

func (i *install) wantPaused(want bool) {
	i.T.Helper()
	values := must(i.Settings.For(i.Store.Reader, i.Workspace().ID))
	if values.Paused != want || (values.RestoreCause != "") != want {
		i.T.Fatalf("paused is %v, and by the restore %q; want %v", values.Paused, values.RestoreCause, want)
	}
}

func TestACopyDoesNotSendWhatTheOriginalSent(t *testing.T) {
	for _, duplicate := range []func(*install) string{(*install).copied, (*install).replicated} {
		with(t, discordtest.Fixture(), func(_ *testing.T, i *install) {
			went, later := i.post("Went", in(time.Minute)), i.post("Later", in(day))
			dir := duplicate(i)
			i.RunAfter(time.Minute, moment)

			i.start(dir)
			i.RunAfter(time.Minute, moment)
			i.wantPublished("Went")
			i.wantPaused(true)
			i.Contains(i.agent.Call("schedule_post", i.textPost("New", time.Minute)).Raw, "is a copy")
			i.Contains(i.agent.Call("get_overview", apptest.Args{}).Get("pause_reason").Str, "is a copy")
			i.Contains(i.Try("", "doctor").Out, "is a copy")

			time.Sleep(time.Minute)
			i.CLI("resume")
			i.start(dir)
			i.wantPaused(false)
			i.RunAfter(0, time.Minute)
			i.Contains(i.agent.Expect(went, "unconfirmed").Raw, "copy")
			i.RunAfter(day, moment)
			i.agent.Expect(later, "posted")
			i.wantPublished("Went", "New", "Later")
		})
	}
}

func TestAnOldCopyLooksBackToItsLastSignOfLife(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		early, unsent := i.post("Early", in(9*day)), i.post("Unsent", in(9*day))
		dir := i.copied()
		i.agent.Call("reschedule_posts", apptest.Args{"post_ids": []string{early}, "new_scheduled_time": in(time.Minute)})
		i.RunAfter(time.Minute, moment)
		time.Sleep(8 * day)

		// A backup of the copy must not pass for one of today.
		backup := filepath.Join(i.T.TempDir(), "backup.zip")
		i.CLI("backup", backup, "--data", dir)
		i.restore(backup)
		i.CLI("resume")
		i.RunAfter(day, moment)
		i.agent.Expect(early, "posted")
		i.agent.Expect(unsent, "posted")
		i.wantPublished("Early", "Unsent")
	})
}

func TestTheOriginalMayPublishUntilTheCopyIsResumed(t *testing.T) {
	for _, serving := range []time.Duration{0, time.Minute, 7 * time.Hour} {
		with(t, discordtest.Fixture(), func(t *testing.T, i *install) {
			i.Set("timezone", "Europe/Berlin")
			i.post("Once", in(day+time.Hour))
			daily := apptest.Args{"repeat": apptest.Args{"days": "daily"}}
			i.agent.Call("schedule_post", i.textPost("Daily", 2*time.Hour).With(daily))
			dir := i.copied()
			i.Try("", "doctor", "--data", dir)
			i.RunAfter(2*time.Hour, time.Minute)
			i.RunAfter(23*time.Hour, time.Minute)
			i.RunAfter(time.Hour, time.Minute)
			i.wantPublished("Daily", "Once", "Daily")

			i.start(dir)
			if serving > 0 {
				i.RunAfter(serving, time.Minute)
			}
			i.CLI("resume")
			i.RunAfter(0, time.Minute)
			i.wantPublished("Daily", "Once", "Daily")
			if doubted := i.CLI("posts", "list", "--status", "unconfirmed").Array(); len(doubted) != 3 {
				t.Errorf("after serving for %s, the posts are %s", serving, i.CLI("posts", "list"))
			}
			if all := i.CLI("posts", "list").Array(); len(all) != 4 {
				t.Errorf("after serving for %s, the repeat has no next post: %s", serving, all)
			}
		})
	}
}

func TestACopyAndARestoreEachRaiseOneAlert(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		hook := i.CLI("webhooks", "add", "https://hooks.example/postern").Get("id").Str
		wantAlert := func(reason string) {
			t.Helper()
			log := i.CLI("webhooks", "deliveries", hook).Raw
			if strings.Count(log, `"publishing.paused"`) != 1 || !strings.Contains(log, reason) {
				t.Errorf("want one alert for %s in %s", reason, log)
			}
		}
		backup, dir := i.backUp(), i.copied()
		config := i.Config
		config.Dir = dir
		var openers sync.WaitGroup
		for range 4 {
			openers.Go(func() {
				opened, err := app.Open(t.Context(), config)
				if err == nil {
					err = opened.Close()
				}
				if err != nil {
					t.Error(err)
				}
			})
		}
		openers.Wait()
		i.start(dir)
		wantAlert("copied")

		i.restore(backup)
		wantAlert("restored")
		i.Contains(i.agent.Call("schedule_post", i.textPost("New", time.Minute)).Raw, "restored from a backup")
	})
}

func TestTheSameFolderIsNeverTakenForACopy(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		i.RunAfter(0, moment)
		snapshot := i.Snapshots()[0].File
		i.restore(snapshot)
		i.CLI("resume")
		i.CLI("workspaces", "erase", "default", "--yes")
		i.moveTo(func() string {
			renamed, link := filepath.Join(t.TempDir(), "renamed"), filepath.Join(t.TempDir(), "link")
			must(0, os.Rename(i.Dir, renamed))
			database := filepath.Join(renamed, folder.DatabaseFile)
			must(0, os.Chmod(database, 0o700))
			must(0, os.Chtimes(database, time.Now(), time.Now()))
			if os.Symlink(renamed, link) != nil {
				return renamed
			}
			return link
		})
		i.wantPaused(false)
	})
}

func TestAFolderWithNoBirthmarkOpensUnpausedAndGetsOne(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		i.Write(func(tx *db.Tx) error { return tx.PutBirthmark(db.Birthmark{}) })
		i.start(i.replicated())
		i.wantPaused(false)
		i.start(i.copied())
		i.wantPaused(true)
	})
}
