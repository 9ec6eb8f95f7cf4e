package migrations_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"postern/migrations"
)

func TestAnUpgradeKeepsApprovalsThatStillHoldAndMakesMembersEditors(t *testing.T) {
	database := must(sql.Open("sqlite", filepath.Join(t.TempDir(), "old.db")))
	defer database.Close()
	provider := must(goose.NewProvider(goose.DialectSQLite3, database, migrations.Files))
	must(provider.UpTo(t.Context(), 8))
	const approved = `[{"at":"1970-01-01T00:00:02Z","step":"approve","result":"Revision 1 was approved by operator."}]`
	must(database.Exec(`WITH given(id, status, agent_changed_at, steps) AS (VALUES
			('approved', 'scheduled', 1000, ?1), ('changed since', 'scheduled', 3000, ?1), ('a draft again', 'draft', 0, ?1), ('never', 'posted', 0, ''))
		INSERT INTO posts SELECT NULL, id, 'w', 'a', 'practice', 0, '', 0, '', '', '', '', '', 5,
			status, 70, 0, 1, 0, '', 0, agent_changed_at, 5, 0, 0, 0, 0, '', '', '', 0, '', '', '', '', '', steps, NULL FROM given`, approved))
	must(database.Exec(`INSERT INTO members VALUES ('u', 'w')`))
	must(provider.Up(t.Context()))

	var got string
	must(0, database.QueryRow(`SELECT group_concat(id) || ' ' || (SELECT role FROM members) FROM posts WHERE decision = 'approved'`).Scan(&got))
	if got != "approved editor" {
		t.Errorf("the approved posts and the role are %q", got)
	}
	must(0, database.QueryRow(`SELECT group_concat(id ORDER BY id) FROM posts WHERE touched_by_person`).Scan(&got))
	if got != "a draft again,approved,changed since" {
		t.Errorf("the posts that a person touched are %q", got)
	}
}
