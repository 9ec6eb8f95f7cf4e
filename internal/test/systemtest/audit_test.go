package systemtest

import (
	"path/filepath"
	"testing"
	"testing/synctest"

	"postern/internal/test/apptest"
)

func TestARefusedCommandIsAuditedAsOneWithItsReason(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		posted := app.CLI("post", "Oat").Get("id").Str
		for reason, command := range map[string][]string{
			"cannot be resumed": {"posts", "resume", posted},
			"has problems":      {"manifests", "put", "-"},
		} {
			if app.Try("{}", command...).Status != 1 {
				t.Errorf("%v succeeded", command)
			}
			row := app.AuditRows()[0]
			app.Contains(row.Status+" by "+row.Caller+": "+row.Outcome, "error by operator", reason)
		}
		app.Contains(app.Try("", "post", "Rye", "--option", "rehearse=refuse", "--option", "rehearse=lose_reply").Err, "given twice")
	})
}

func TestARestoreIsAudited(t *testing.T) {
	original, restored := apptest.NewInstall(t), apptest.NewInstall(t)
	file := filepath.Join(t.TempDir(), "backup.zip")
	original.CLI("keys", "create", "laptop")
	original.CLI("backup", file)
	restored.CLI("restore", file)
	wantText(t, restored.CLI("audit", "list").Get("0.[tool_name,outcome]").Raw, `"restore"`, "Paused publishing")
}
