package migrations_test

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3"

	"postern/internal/test/apptest"
	"postern/migrations"
)

func TestAnOlderPostIsStillKnownAsATwin(t *testing.T) {
	withSaved(t, "testdata/008.sql", func(_ *testing.T, app *apptest.App, agent *apptest.Agent) {
		const draft, account = "00dc6acf-ac00-700f-86ad-1762e580bece", "00dc6acf-ac00-7001-81e1-99e575adf9c1"
		again := apptest.TextPost(account, "Rye on Friday", 0).With(apptest.Args{"scheduled_at": "2000-01-01T03:00:00Z", "draft": true})
		app.Contains(agent.Call("schedule_post", again).Get("scheduleId").Str, draft)
		agent.Refused("post_now", apptest.TextPost(account, "Sold out", 0), "unconfirmed")
	})
}

func TestOlderPostsGetTheTimeWhenTheyStopped(t *testing.T) {
	const created = 946684800000
	step := func(name, second string) string {
		return `{"at":"2000-01-01T00:00:` + second + `Z","step":"` + name + `"}`
	}
	for _, c := range []struct {
		status, steps string
		after         int64
	}{
		{"cancelled", "[" + step("cancel", "01") + "," + step("wait", "02") + "," + step("cancel", "03.25") + "," + step("restore", "04") + "," + step("cancel", "05") + "]", 3250},
		{"failed", "[" + step("upload", "01") + "," + step("send", "02.007") + "," + step("restore", "03") + "]", 2007},
		{"failed", "", 0},
		{"scheduled", "[" + step("cancel", "01") + "]", -created},
	} {
		database := must(sql.Open("sqlite", filepath.Join(t.TempDir(), "old.db")))
		provider := must(goose.NewProvider(goose.DialectSQLite3, database, migrations.Files))
		must(provider.UpTo(t.Context(), 8))
		must(database.Exec(`INSERT INTO posts VALUES (1, 'p', 'w', 'a', 'practice', 0, '', 0, '', '', '', '', '', ?1,
			?2, 0, 0, 1, 0, '', 0, 0, ?1, 0, 0, 0, 0, '', '', '', 0, '', '', '', '', '', ?3, NULL)`, created, c.status, c.steps))
		must(provider.Up(t.Context()))
		var stopped int64
		must(0, database.QueryRow(`SELECT stopped_at FROM posts`).Scan(&stopped))
		if stopped != created+c.after {
			t.Errorf("a %s post with the steps %s stopped at %d, want %d", c.status, c.steps, stopped, created+c.after)
		}
		must(0, database.Close())
	}
}
