package migrations_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/pressly/goose/v3"

	"postern/internal/service/folder"
	"postern/migrations"
)

func TestAnUpgradeWorksOutWhatIsNowRecorded(t *testing.T) {
	dir := t.TempDir()
	database := must(sql.Open("sqlite", filepath.Join(dir, folder.DatabaseFile)))
	provider := must(goose.NewProvider(goose.DialectSQLite3, database, migrations.Files))
	must(provider.UpTo(t.Context(), 8))
	must(database.Exec(string(must(os.ReadFile("testdata/rows/008_makers.sql")))))
	must(provider.Up(t.Context()))
	must(0, database.Close())

	const (
		maker  = `' by ' || made_by || ', member ' || coalesce((SELECT name FROM users WHERE id = maker_id), maker_id)`
		agents = `text || ': ' || coalesce((SELECT group_concat(name, ' and ' ORDER BY name) FROM keys
			WHERE instr(unapproved_agents, keys.id)), unapproved_agents)`
	)
	for statement, want := range map[string]string{
		// A command left no audit row, so its maker stays unknown.
		`SELECT name || ` + maker + ` FROM keys ORDER BY id`: "laptop by Pat O'Neil, member Pat O'Neil|laptop 2 by operator, member |" +
			"cursor (printed) by , member |cursor (printed) by , member ",
		`SELECT label || ` + maker + ` FROM webhooks ORDER BY id`: "theirs.example by Pat O'Neil, member Pat O'Neil|" +
			"ours.example by operator, member ",
		`SELECT name || ' → ' || (SELECT name || ', revoked at ' || revoked_at FROM keys AS next WHERE next.id = keys.replaced_by)
			FROM keys WHERE replaced_by != ''`: "cursor (printed) → cursor (printed), revoked at 0",
		`SELECT ` + agents + ` FROM posts WHERE status != 'posted' ORDER BY id`: "repeats: laptop|repeats, approved: |plain: laptop|" +
			"approved: |edited since: laptop 2|moved: laptop and laptop 2",
		`SELECT ` + agents + ` FROM repeats ORDER BY id`: "repeats: laptop|repeats, approved: ",
	} {
		if got := strings.Join(query(dir, statement), "|"); got != want {
			t.Errorf("%s\ngives %s\n want %s", statement, got, want)
		}
	}
}
