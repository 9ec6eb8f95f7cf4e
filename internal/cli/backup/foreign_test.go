package backup_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"postern/db"
	"postern/platforms/networks/bluesky/blueskytest"
)

// plant writes old files that Postern did not make, and returns a check that they are as they were.
func (i *install) plant(dir string, names ...string) (wantKept func()) {
	longAgo := time.Now().Add(-40 * day)
	for _, name := range names {
		file := filepath.Join(dir, name)
		must(0, os.MkdirAll(filepath.Dir(file), 0o700))
		must(0, os.WriteFile(file, []byte(name), 0o600))
		must(0, os.Chtimes(file, longAgo, longAgo))
	}
	return func() {
		i.T.Helper()
		for _, name := range names {
			if content, err := os.ReadFile(filepath.Join(dir, name)); string(content) != name {
				i.T.Errorf("%s is gone or changed: %v", name, err)
			}
		}
	}
}

// plantLookalikes puts a person's files wherever Postern keeps its own, some with names much like them.
func (i *install) plantLookalikes() (wantKept func()) {
	workspace := "media/" + i.Workspace().ID
	return i.plant(i.Dir,
		"media/photo.jpg", "media/2024/photo.jpg", "media/incoming-2024", "media/"+db.NewID()+".jpg",
		workspace+"/photo.jpg", workspace+"/"+db.NewID()+".txt", workspace+"/more/"+db.NewID()+".jpg",
		"scratch/1.txt", "scratch/.notes", "scratch/1999/notes.txt", "scratch/19990101T000000Z-1/notes.txt", "scratch/19990101T000000Z-2",
		"snapshots/19990101T000000Z-daily.zip", "snapshots/19990101T000000Z-upgrade.zip",
	)
}

func (i *install) wantGone(name string) {
	i.T.Helper()
	if _, err := os.Lstat(filepath.Join(i.Dir, name)); err == nil {
		i.T.Errorf("%s is still there", name)
	}
}

func TestASweepTakesOnlyPosternsOwnFiles(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		wantKept := i.plantLookalikes()
		wantOtherFoldersKept := i.plant(i.Dir, "media/"+db.NewID()+"/"+db.NewID()+".jpg")
		leftByCrash := []string{
			"media/" + i.Workspace().ID + "/" + db.NewID() + ".jpg", "media/incoming-" + db.NewID(), "scratch/19990101T000000Z-3/postern.db",
		}
		i.plant(i.Dir, leftByCrash...)
		for range 9 {
			i.RunAfter(day, moment)
		}
		wantKept()
		wantOtherFoldersKept()
		for _, name := range leftByCrash {
			i.wantGone(name)
		}
	})
}

func TestARestoreLeavesOthersFilesInPlace(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		wantKept := i.plantLookalikes()
		_, older := i.imagePost("Older", time.Hour)
		backup := i.backUp()
		_, newer := i.imagePost("Newer", 2*time.Hour)

		aside := i.restore(backup).Get("replaced_data").Str
		wantKept()
		must(os.Stat(filepath.Join(i.MediaDir(), older)))
		must(os.Stat(filepath.Join(aside, "media", newer)))
		i.wantGone("media/" + newer)

		elsewhere := i.T.TempDir()
		wantKept = i.plant(elsewhere, "media/photo.jpg")
		i.CLI("restore", backup, "--data", elsewhere)
		wantKept()

		wantKept = i.plant(elsewhere, "restoring")
		i.refuses(i.Try("", "restore", backup, "--force", "--data", elsewhere), "Move it")
		i.CLI("posts", "list", "--data", elsewhere)
		wantKept()
	})
}

func TestErasingLeavesOthersFiles(t *testing.T) {
	with(t, blueskytest.Fixture(), func(_ *testing.T, i *install) {
		wantKept := i.plantLookalikes()
		_, file := i.imagePost("Loaf", time.Hour)
		i.CLI("workspaces", "erase", "default", "--yes")
		wantKept()
		i.wantGone("media/" + file)
	})
}

func TestASheetReplacesOnlyAnEarlierExport(t *testing.T) {
	with(t, blueskytest.Fixture(), func(t *testing.T, i *install) {
		_, file := i.imagePost("Loaf", time.Hour)
		dir := t.TempDir()
		wantKept := i.plant(dir, "budget.csv")
		i.refuses(i.Try("", "posts", "export", filepath.Join(dir, "budget.csv")), "Name a new file")
		wantKept()

		sheet := filepath.Join(dir, "posts.csv")
		i.CLI("posts", "export", sheet)
		i.CLI("posts", "export", sheet)
		wantRetouchedKept := i.plant(dir, "media/"+filepath.Base(file))
		i.refuses(i.Try("", "posts", "export", sheet), "another folder")
		wantRetouchedKept()
	})
}
