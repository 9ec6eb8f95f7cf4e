package backup_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/lib/secret"
	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (i *install) refuses(output apptest.Output, words string) {
	i.T.Helper()
	if output.Status == 0 || !strings.Contains(output.Err, words) {
		i.T.Errorf("%+v, want a refusal with %q", output, words)
	}
}

func (i *install) imagePost(text string, after time.Duration) (id, file string) {
	args := i.agent.PostOf(i.account, i.network, "image", text).With(apptest.Args{"scheduled_at": in(after)})
	i.agent.Call("schedule_post", args)
	queued := must(i.Store.Posts(db.PostFilter{Scope: db.Scope{WorkspaceID: i.Workspace().ID}, Limit: -1}, "scheduled"))
	last := queued[len(queued)-1]
	return last.ID, last.MediaPath
}

func TestABackupIsPrivateWholeAndReplacesNothing(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		id, file := i.imagePost("Loaf", time.Hour)
		i.Start()
		backup := i.backUp()
		before := must(os.ReadFile(backup))
		if mode := must(os.Stat(backup)).Mode().Perm(); mode != 0o600 && runtime.GOOS != "windows" {
			t.Errorf("its mode is %o", mode)
		}
		i.refuses(i.Try("", "backup", backup), "exists already")
		if !bytes.Equal(before, must(os.ReadFile(backup))) {
			t.Error("the first backup was changed")
		}
		i.refuses(i.Try("", "backup", backup+"2", "--data", t.TempDir()), "no database")

		elsewhere := filepath.Join(t.TempDir(), "new")
		if review := i.CLI("restore", backup, "--data", elsewhere); review.Get("replaced_data").Exists() {
			t.Errorf("an empty folder had data to keep: %s", review)
		}
		i.Contains(i.CLI("posts", "list", "--data", elsewhere).Raw, id)
		if !bytes.Equal(must(os.ReadFile(filepath.Join(elsewhere, "media", file))), must(os.ReadFile(filepath.Join(i.MediaDir(), file)))) {
			t.Error("the image differs")
		}
	})
}

func TestARestoreKeepsWhatItReplaces(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		backup := i.backUp()
		newer := i.post("Newer", in(time.Hour))
		i.refuses(i.Try("", "restore", backup, "--force"), "is using")
		i.refuses(i.stopped("restore", backup), "--force")
		i.agent.Expect(newer, "scheduled")

		aside := i.restore(backup).Get("replaced_data").Str
		if list := i.CLI("posts", "list"); len(list.Array()) != 0 {
			t.Errorf("the restored folder has %s", list)
		}
		i.Contains(i.CLI("posts", "list", "--data", aside).Raw, newer)
	})
}

func TestASnapshotIsRestoredWithTheFoldersMedia(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		went, swept := i.imagePost("Went", time.Hour)
		later, _ := i.imagePost("Later", 4*day)
		i.RunAfter(0, moment)
		snapshot := i.Snapshots()[0].File
		i.RunAfter(time.Hour, moment)
		i.RunAfter(2*day, moment)
		if _, err := os.Stat(filepath.Join(i.MediaDir(), swept)); err == nil {
			t.Fatal("the published image is still there")
		}

		if review := i.restore(snapshot); review.Get("missing_media_files").Int() != 1 {
			t.Errorf("the review is %s", review)
		}
		i.CLI("resume")
		i.RunAfter(2*day, moment)
		i.agent.Expect(went, "posted")
		i.agent.Expect(later, "posted")
		i.wantPublished("Went", "Later")
	})
}

type entries map[string][]byte

func unzip(file string) entries {
	archive := must(zip.OpenReader(file))
	defer archive.Close()
	all := entries{}
	for _, entry := range archive.File {
		all[entry.Name] = must(fs.ReadFile(archive, entry.Name))
	}
	return all
}

// with zips the entries with one changed, or with nil left out.
func (e entries) with(changed string, content []byte) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	e = maps.Clone(e)
	e[changed] = content
	for name, content := range e {
		if content != nil {
			must(must(archive.CreateHeader(&zip.FileHeader{Name: name})).Write(content))
		}
	}
	must(0, archive.Close())
	return out.Bytes()
}

func TestABadBackupChangesNothing(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		id, file := i.imagePost("Loaf", time.Hour)
		backup := i.backUp()
		whole, good := must(os.ReadFile(backup)), unzip(backup)
		image, database, manifest := good["media/"+file], bytes.Clone(good[folder.DatabaseFile]), good["backup.json"]
		clear(database[len(database)/2:])
		flipped := bytes.Clone(whole)
		flipped[bytes.Index(whole, image)+len(image)/2] ^= 1
		for words, content := range map[string][]byte{
			"cannot be read as a backup": whole[:len(whole)-30],
			"checksum":                   flipped,
			"not a Postern backup":       good.with("backup.json", nil),
			"outside a data folder":      good.with("../../escaped", []byte("x")),
			"0 of its 1 media files":     good.with("media/"+file, nil),
			"database is damaged":        good.with(folder.DatabaseFile, database),
			"key is damaged":             good.with(folder.KeyFile, []byte("abc")),
			"not its database's":         good.with(folder.KeyFile, []byte(secret.NewKeyText())),
			"secret.key":                 good.with(folder.KeyFile, nil),
			"newer Postern":              good.with("backup.json", bytes.Replace(manifest, []byte(`"format":1`), []byte(`"format":2`), 1)),
			"ahead of this machine":      good.with("backup.json", bytes.Replace(manifest, []byte("2000-"), []byte("2001-"), 1)),
		} {
			must(0, os.WriteFile(backup, content, 0o600))
			i.refuses(i.stopped("restore", backup, "--force"), words)
		}
		i.agent.Expect(id, "scheduled")
		left := append(must(filepath.Glob(filepath.Join(i.Dir, "replaced-*"))), must(filepath.Glob(filepath.Join(i.Dir, "scratch", "*")))...)
		if i.Settings.Latest().Paused || len(left) > 0 {
			t.Errorf("it is paused, or %q was left", left)
		}
	})
}
