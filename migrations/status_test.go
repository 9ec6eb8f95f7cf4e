package migrations_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"postern/migrations"
)

func TestAnUpgradeMendsPostsThatContradictThemselves(t *testing.T) {
	database := must(sql.Open("sqlite", filepath.Join(t.TempDir(), "old.db")))
	defer database.Close()
	provider := must(goose.NewProvider(goose.DialectSQLite3, database, migrations.Files))
	must(provider.UpTo(t.Context(), 8))
	// Every combination, each with an id that says what it was.
	must(database.Exec(`WITH
		statuses(status) AS (VALUES ('draft'), ('scheduled'), ('processing'), ('posted'), ('failed'), ('unconfirmed'), ('handed_over'), ('cancelled')),
		origins(origin) AS (VALUES (''), ('draft'), ('scheduled'), ('processing')), bits(bit) AS (VALUES (0), (1))
		INSERT INTO posts SELECT NULL, concat_ws('/', status, origin, person.bit, next.bit, holds.bit), 'w', 'a', 'practice', 0, '', 0, '', '', '', '', '', 5,
			status, 70, 0, 1, 0, origin, person.bit, 0, 5, next.bit * 90, holds.bit, 0, 0, '', '', '', 0, '', '', '', '', '', '', NULL
		FROM statuses, origins, bits AS person, bits AS next, bits AS holds`))
	must(provider.Up(t.Context()))

	var kept int
	must(0, database.QueryRow(`SELECT count(*) FROM posts WHERE id LIKE status || '/%'`).Scan(&kept))
	if kept != 256 {
		t.Errorf("%d of 256 posts kept their status", kept)
	}
	for was, want := range map[string]string{
		"scheduled//0/0/1":          "/0/70/0",
		"processing//0/0/0":         "/0/70/0",
		"processing//0/1/1":         "/0/90/1",
		"handed_over//0/1/0":        "/0/90/0",
		"posted/draft/1/1/1":        "/0/0/0",
		"failed//1/1/0":             "/1/0/0",
		"cancelled/scheduled/1/0/0": "scheduled/1/0/0",
		"cancelled//0/1/0":          "draft/0/0/0",
	} {
		var got string
		must(0, database.QueryRow(`SELECT cancelled_from || '/' || concat_ws('/', cancelled_by_person, next_at, holds_queue)
			FROM posts WHERE id = ?`, was).Scan(&got))
		if got != want {
			t.Errorf("%s became %s, want %s", was, got, want)
		}
	}
}
