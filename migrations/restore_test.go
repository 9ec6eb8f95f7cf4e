package migrations_test

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"postern/db"
	"postern/internal/test/apptest"
)

func TestARestoreLearnsFromDataOfTheLastRelease(t *testing.T) {
	withSaved(t, "testdata/008.sql", func(t *testing.T, app *apptest.App, _ *apptest.Agent) {
		// The snapshot from before the upgrade is a folder in the old format.
		old, backup := t.TempDir(), filepath.Join(t.TempDir(), "backup.zip")
		snapshot := must(zip.OpenReader(app.Snapshots()[0].File))
		defer snapshot.Close()
		must(0, os.CopyFS(old, snapshot))
		sent := app.CLI("posts", "list", "--status", "posted").Get("#.id").Array()
		for _, id := range sent {
			app.Write(func(tx *db.Tx) error { return db.Delete[db.Post](tx, id.Str) })
		}
		app.CLI("backup", backup)

		review := app.CLI("restore", backup, "--force", "--data", old)
		if count := review.Get("posts_sent_since").Int(); count == 0 || int(count) != len(sent) {
			t.Errorf("%d posts were sent, and the restore says %s", len(sent), review)
		}
		app.Contains(review.Raw, `"replaced_data_read":true`)
		for _, id := range sent {
			app.Contains(app.CLI("posts", "show", id.Str, "--data", old).Get("status").Str, "posted")
		}
	})
}
