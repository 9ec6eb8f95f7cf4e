package backup_test

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func filesIn(t *testing.T, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func writeFile(t *testing.T, name string, content []byte) string {
	t.Helper()
	if err := os.WriteFile(name, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return name
}

func TestServeSendsOneEachDayAndKeepsTheNewest(t *testing.T) {
	with(t, mastodontest.Fixture(), func(t *testing.T, i *install) {
		place := t.TempDir()
		recipient, identity := apptest.NewIdentity(t)
		others := []string{filepath.Join(place, "postern-00000000-19990101T000000Z.zip.age"), filepath.Join(place, "postern-notes.txt")}
		for _, file := range others {
			writeFile(t, file, nil)
		}
		i.Set("backup_recipient", recipient)
		i.Set("backup_url", place)
		i.Set("backup_keep", "2")
		i.agent.Call("schedule_post", i.agent.PostOf(i.account, i.network, "image", "Rye").With(apptest.Args{"scheduled_at": apptest.In(100 * time.Hour)}))

		i.RunAfter(0, time.Second)
		first := filesIn(t, place)[1]
		writeFile(t, first+".partial", nil)
		i.RunAfter(23*time.Hour, time.Second)
		if files := filesIn(t, place); len(files) != 4 {
			t.Fatalf("within a day: %v", files)
		}
		i.RunAfter(time.Hour, time.Second)
		i.RunAfter(24*time.Hour, time.Second)
		files := filesIn(t, place)
		if len(files) != 4 || files[0] != others[0] || files[3] != others[1] || slices.Contains(files, first) {
			t.Fatalf("after three days: %v", files)
		}
		i.Contains(i.Try("", "doctor").Out, "Nobody would be told of a failed backup")
		i.WatchEvents()
		i.Contains(i.Try("", "doctor").Out, "ok       backups: The newest is "+filepath.Base(files[2]))
		i.Contains(i.Try("", "audit", "list", "--json").Out, "Sent "+filepath.Base(files[2]))

		if err := os.Rename(place, place+".away"); err != nil {
			t.Fatal(err)
		}
		i.refuses(i.Try("", "backup"), "does not exist")
		i.Contains(i.Try("", "doctor").Out, "backups: No backup reached")
		if err := os.Rename(place+".away", place); err != nil {
			t.Fatal(err)
		}

		empty := filepath.Join(t.TempDir(), "data")
		i.refuses(i.Try("", "restore", place, "--identity", identity, "--data", empty), "several data folders")
		if err := os.Remove(others[0]); err != nil {
			t.Fatal(err)
		}
		restored := i.CLI("restore", place, "--identity", identity, "--data", empty)
		i.Contains(restored.Get("backup").Str, filepath.Base(files[2]))
		if restored.Get("missing_media_files").Int() != 0 || len(filesIn(t, filepath.Join(empty, "media", "*"))) != 1 {
			t.Errorf("the media did not come back: %s", restored.Raw)
		}
		// A trial restore has the same settings.
		i.refuses(i.Try("", "backup", "--data", empty), "push out those of the original")
	})
}

func TestFailedAndOverdueBackupsAreToldOnceADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := apptest.New(t, apptest.Options{})
		events := a.WatchEvents()
		wantAlerts := func(eventType string, count int, words string) {
			t.Helper()
			got := events(eventType)
			if len(got) != count {
				t.Fatalf("%d of %s, want %d: %v", len(got), eventType, count, got)
			}
			if count > 0 {
				a.Contains(got[0].Alert, words)
			}
		}
		place := filepath.Join(t.TempDir(), "unmounted")
		a.Set("backup_url", place)
		a.RunAfter(0, time.Second)
		wantAlerts("backup.failed", 1, "backup_recipient is not set")

		recipient, _ := apptest.NewIdentity(t)
		a.Set("backup_recipient", recipient)
		a.RunAfter(0, time.Minute)
		if tries := strings.Count(a.Log(), `"job":"back up"`); tries != 2 {
			t.Errorf("%d tries, want one for each target", tries)
		}
		a.RunAfter(2*time.Hour, time.Second)
		wantAlerts("backup.failed", 2, "does not exist")
		a.Contains(a.Try("", "doctor").Out, "fault    backups: No backup reached "+place)
		a.RunAfter(22*time.Hour, time.Second)
		wantAlerts("backup.failed", 3, "does not exist")

		// With serve stopped, an agent's stdio is the publisher.
		a.IsServe = false
		a.RunAfter(11*time.Hour, time.Second)
		wantAlerts("backup.overdue", 0, "")
		a.RunAfter(2*time.Hour, time.Second)
		a.RunAfter(2*time.Hour, time.Second)
		wantAlerts("backup.overdue", 1, "No backup has reached "+place)

		if err := os.Mkdir(place, 0o700); err != nil {
			t.Fatal(err)
		}
		a.IsServe = true
		a.RunAfter(24*time.Hour, time.Second)
		wantAlerts("backup.overdue", 1, "")
		a.Contains(a.Try("", "doctor").Out, "ok       backups")
	})
}

func TestABackupThatDoesNotReadBackIsNotKeptAndDeletesNoOther(t *testing.T) {
	a := apptest.New(t, apptest.Options{})
	recipient, _ := apptest.NewIdentity(t)
	a.Set("backup_recipient", recipient)
	a.Set("backup_url", "s3://KEY:hunter2@bucket/p?endpoint=store.example")
	var stored []byte
	var calls []string
	a.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls = append(calls, r.Method)
		if r.Method == http.MethodPut {
			stored, _ = io.ReadAll(r.Body)
		} else if stored != nil {
			_, _ = w.Write(stored[1:])
		}
	}))
	output := a.Try("", "backup")
	a.Contains(output.Err, "is not the one that was sent")
	if !slices.Equal(calls, []string{"GET", "PUT", "GET", "DELETE"}) || output.Status == 0 {
		t.Errorf("status %d after %v", output.Status, calls)
	}
	if !bytes.HasPrefix(stored, []byte("age-encryption.org/v1")) || bytes.Contains(stored, []byte("secret.key")) {
		t.Error("what left was not encrypted")
	}
	if shown := a.Try("", "audit", "list", "--json").Out + a.Try("", "settings", "list").Out + a.Try("", "doctor").Out; strings.Contains(shown, "hunter2") {
		t.Errorf("the secret is shown: %s", shown)
	}
}

func TestAnEncryptedFile(t *testing.T) {
	with(t, mastodontest.Fixture(), func(t *testing.T, i *install) {
		recipient, identity := apptest.NewIdentity(t)
		spare, spareIdentity := apptest.NewIdentity(t)
		_, stranger := apptest.NewIdentity(t)
		file := filepath.Join(t.TempDir(), "b.zip.age")
		for _, c := range [][]string{
			{"Give --encrypt-to"},
			{"is empty", "--encrypt-to", ""},
			{"not a public key", "--encrypt-to", "age1nonsense"},
			{"is a secret key", "--encrypt-to", "AGE-SECRET-KEY-1ABC"},
		} {
			i.refuses(i.Try("", append([]string{"backup", file}, c[1:]...)...), c[0])
		}
		i.CLI("backup", file, "--encrypt-to", recipient, "--encrypt-to", spare)
		if !slices.ContainsFunc(i.AuditRows(), func(row db.AuditRow) bool {
			return row.Tool == "backup" && strings.Contains(row.Outcome, "Wrote an encrypted backup")
		}) {
			t.Error("the backup left no audit row")
		}

		whole, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		empty := filepath.Join(t.TempDir(), "data")
		for _, c := range [][]string{
			{"Give --identity", file},
			{"was not encrypted to a key in", file, "--identity", stranger},
			{"is not a file of age's secret keys", file, "--identity", file},
			{"cannot be restored", writeFile(t, file+".cut", whole[:len(whole)-1]), "--identity", identity},
			{"has no backup that Postern sent", t.TempDir(), "--identity", identity},
		} {
			i.refuses(i.Try("", append([]string{"restore", "--data", empty}, c[1:]...)...), c[0])
		}
		i.CLI("restore", file, "--identity", spareIdentity, "--data", empty)
		i.Contains(i.CLI("accounts", "list", "--data", empty).Raw, i.account)
	})
}

func TestABackupThatLacksMediaPushesOutNoOther(t *testing.T) {
	with(t, mastodontest.Fixture(), func(t *testing.T, i *install) {
		place := t.TempDir()
		recipient, _ := apptest.NewIdentity(t)
		i.Set("backup_recipient", recipient)
		i.Set("backup_url", place)
		i.Set("backup_keep", "1")
		post := i.agent.PostOf(i.account, i.network, "image", "Rye")
		i.agent.Call("schedule_post", post.With(apptest.Args{"scheduled_at": apptest.In(100 * time.Hour)}))
		i.Try("", "backup")
		whole := filesIn(t, place)[0]
		for _, file := range filesIn(t, filepath.Join(i.Dir, "media", "*")) {
			if err := os.RemoveAll(file); err != nil {
				t.Fatal(err)
			}
		}
		// It is still the same second, so the name must differ too.
		i.Try("", "backup")
		if files := filesIn(t, place); len(files) != 2 || files[0] != whole {
			t.Errorf("the place has %v, want %s and a newer one", files, whole)
		}
	})
}
