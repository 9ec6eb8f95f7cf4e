package web_test

import (
	"database/sql"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pressly/goose/v3"

	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/migrations"
)

// firstFormat is the last migration before makers and approvals had columns.
const firstFormat = 8

// useEverything has people and agents make, change and approve things, a second apart.
func useEverything(s *site) {
	operator, member := s.operator(), s.join("users", "invite", "Pat O'Neil")
	theirs, operators := member.makeKey(home, "laptop"), operator.makeKey(home, "laptop 2")
	member.post(home+"/alerts", "kind", "ntfy", "url", "https://theirs.example/topic").is(http.StatusOK)
	operator.post(home+"/alerts", "kind", "ntfy", "url", "https://ours.example/topic").is(http.StatusOK)
	s.CLI("setup", "cursor", "--print")
	s.CLI("setup", "cursor", "--print")

	schedule := func(text string, more apptest.Args) string {
		return theirs.Call("schedule_post", apptest.TextPost(s.Practice(), text, time.Hour).With(more)).Get("scheduleId").Str
	}
	approved := func(text string, more apptest.Args) string {
		id := schedule(text, more.With(apptest.Args{"draft": true}))
		time.Sleep(time.Second)
		s.CLI("posts", "approve", id, "--revision", "1")
		time.Sleep(time.Second)
		return id
	}
	daily := apptest.Args{"repeat": apptest.Args{"days": "daily"}, "timezone": "UTC"}
	schedule("repeats", daily)
	approved("repeats, approved", daily)
	s.RunAfter(time.Hour, time.Minute)
	schedule("plain", nil)
	approved("approved", apptest.Args{})
	operators.Call("update_post", apptest.Args{"post_id": approved("to edit", apptest.Args{}), "description": "edited since"})
	operators.Call("reschedule_posts", apptest.Args{"post_ids": []string{schedule("moved", nil)}, "shift": "1m"})
}

func TestAnUpgradeWorksOutWhatIsNowRecorded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		useEverything(s)
		check := func(_ any, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
		}
		old, err := sql.Open("sqlite", filepath.Join(t.TempDir(), "old.db"))
		check(nil, err)
		defer old.Close()
		old.SetMaxOpenConns(1)
		text := func(query string, args ...any) (value string) {
			t.Helper()
			check(nil, old.QueryRow(query, args...).Scan(&value))
			return value
		}
		provider, err := goose.NewProvider(goose.DialectSQLite3, old, migrations.Files)
		check(nil, err)
		check(provider.UpTo(t.Context(), firstFormat))
		check(old.Exec(`ATTACH ? AS live`, filepath.Join(s.Dir, folder.DatabaseFile)))
		for _, table := range []string{"workspaces", "accounts", "users", "keys", "webhooks", "audit", "sessions", "posts", "repeats"} {
			columns := text(`SELECT group_concat(name) FROM pragma_table_info(?, 'main')`, table)
			check(old.Exec(fmt.Sprintf(`INSERT INTO main.%[1]s (%[2]s) SELECT %[2]s FROM live.%[1]s`, table, columns)))
		}
		check(old.Exec(`DETACH live`))
		check(provider.Up(t.Context()))
		check(old.Exec(`ATTACH ? AS live`, filepath.Join(s.Dir, folder.DatabaseFile)))

		for _, query := range []string{
			// A command leaves no audit row, so its maker stays unknown.
			`SELECT group_concat(name || maker_id || made_by ORDER BY id) FROM %s.keys WHERE name LIKE 'laptop%%'`,
			`SELECT group_concat(name || replaced_by ORDER BY id) FROM %s.keys`,
			`SELECT group_concat(label || maker_id || made_by ORDER BY id) FROM %s.webhooks`,
			`SELECT group_concat(text || unapproved_agents ORDER BY id) FROM %s.posts WHERE status != 'posted'`,
			`SELECT group_concat(text || unapproved_agents ORDER BY id) FROM %s.repeats`,
		} {
			if got, want := text(fmt.Sprintf(query, "main")), text(fmt.Sprintf(query, "live")); got != want {
				t.Errorf("%s\ngives %s\n want %s", query, got, want)
			}
		}
	})
}
