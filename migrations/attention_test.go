package migrations_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"postern/internal/test/apptest"
)

func TestAnUpgradeSortsOutDestinationsAndChargesAgents(t *testing.T) {
	const more = `
	CREATE TEMP TABLE more (id, kind, events, age_days);
	INSERT INTO more VALUES ('failures', 'ntfy', 'post.failed', 0), ('tenants', 'ntfy', 'tenant.unhealthy', 0),
		('program', 'webhook', 'post.failed', 0), ('old', 'ntfy', '', 100);
	INSERT INTO webhooks SELECT more.id, workspace_id, more.kind, label, more.events, target, created_at - age_days * 86400000, 0, 0, '', 0, 0, 0, 0
	FROM more, webhooks;
	UPDATE users SET created_at = 1;`
	file := filepath.Join(t.TempDir(), "008.sql")
	must(0, os.WriteFile(file, append(must(os.ReadFile("testdata/008.sql")), more...), 0o600))
	withSaved(t, file, func(t *testing.T, app *apptest.App, _ *apptest.Agent) {
		for statement, want := range map[string]string{
			`SELECT id FROM webhooks WHERE instr(events, 'post.stuck')`: "failures",
			`SELECT id FROM webhooks WHERE maker_id != ''`:              "old",
			`SELECT drafts FROM holdings WHERE unsent_bytes > 0`:        "1",
		} {
			if got := strings.Join(query(app.Dir, statement), " "); got != want {
				t.Errorf("%s gives %q, want %q", statement, got, want)
			}
		}
	})
}
