package migrations_test

import (
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/lib/secret"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/folder"
	"postern/internal/service/grants"
	"postern/internal/service/tenants"
	"postern/internal/service/users"
	"postern/internal/test/apptest"
	"postern/platforms/networks/mastodon/mastodontest"
)

var update = flag.Bool("update", false, "save a folder in the present format")

const howToSave = "go test ./migrations -run Save -update"

const manifest = `{"tenantId": "bakery", "label": "Corner Bakery", "baseUrl": "https://api.bakery.example",
	"tools": [{"name": "menu", "description": "Lists the breads of the day.", "path": "/menu", "scope": "business", "fields": [{"path": "[].name", "label": "Bread"}]}]}`

// fill uses the default workspace until every table has a row, and returns an agent's key.
func fill(app *apptest.App) string {
	app.CLI("workspaces", "set", "default", "--plan", "creator")
	app.CLI("webhooks", "add", "https://hooks.example/postern")
	app.Set("timezone", "Europe/Berlin")
	app.Set("late_limit", "5h")
	account, _ := app.Connect(mastodontest.Fixture())
	app.CLI("accounts", "invite", "bluesky")
	app.CLI("slots", "set", account, "mon-fri 09:00")

	agent, practice := app.Agent(), app.Practice()
	agent.Call("post_now", agent.PostOf(account, "mastodon", "text", "Oat bread today"))
	agent.Call("schedule_post", agent.PostOf(practice, "practice", "image", "The day's loaf").With(apptest.Args{"scheduled_at": apptest.In(3 * time.Hour), "repeat": apptest.Args{"days": "daily"}}))
	draft := agent.Call("schedule_post", apptest.TextPost(practice, "Rye on Friday", 3*time.Hour).With(apptest.Args{"draft": true}))
	app.CLI("posts", "move", draft.Get("scheduleId").Str, "--shift", "1m")
	agent.Call("post_now", apptest.TextPost(practice, "Sold out", 0).With(apptest.Args{"options": apptest.Args{"rehearse": "lose_reply"}}))
	app.RunAfter(0, 2*time.Second)
	app.RunAfter(time.Hour, time.Second)
	app.CLI("posts", "edit", app.CLI("post", "Open lat", "--to", practice).Get("id").Str, "--text", "Open late")
	app.CLI("posts", "reject", app.CLI("post", "Half price", "--to", practice, "--draft").Get("id").Str, "--note", "No sales")

	service := app.Tenants
	request := tenants.Request{Definition: must(service.Check([]byte(manifest))), Token: tenants.NewToken()}
	app.Write(func(tx *db.Tx) error { _, err := service.Put(tx, request); return err })
	workspace, now := app.Workspace(), db.Now()
	var link string
	app.Write(func(tx *db.Tx) (err error) { link, err = users.Invite(tx, "editor", workspace, db.Editor); return err })
	must(app.Logins.Join(app.T.Context(), audit.NewOrigin("web"), strings.TrimPrefix(link, users.LinkPath), "a long enough password"))
	client, _, err := app.Grants.Register(grants.Metadata{Name: "Assistant", RedirectURIs: []string{"https://assistant.example/back"}})
	must(0, err)
	app.Write(func(tx *db.Tx) error {
		request := grants.Request{Client: client, Resource: access.EveryResource}
		must(grants.Approve(tx, grants.Consent{Request: request, User: must(users.Find(tx.Reader, "editor")), Workspace: workspace, Limits: access.Limits{Level: access.Publish}}))
		must(0, db.Put(tx, db.NetworkSignIn{ID: "attempt", WorkspaceID: workspace.ID, ExpiresAt: now, Sealed: must(app.Key.Seal("attempt", struct{}{}))}))
		must(0, db.Put(tx, db.FormAnswer{ID: "form", WorkspaceID: workspace.ID, CreatedAt: now, Sealed: []byte("sealed")}))
		must(0, tx.AddFeed(&db.Feed{ID: "blog", WorkspaceID: workspace.ID, Host: "bakery.example", Accounts: db.IDs{account}, RemovedAt: now}))
		must(0, tx.AddFeedArticle(&db.FeedArticle{ID: "article", FeedID: "blog", WorkspaceID: workspace.ID, OfferedAt: now}))
		must(0, tx.AddSpending(workspace.ID, "2027-01", 15_000))
		must(0, tx.AddNotice(db.Notice{Network: "mastodon", RemoteID: "1"}))
		must(0, db.Put(tx, db.Message{WorkspaceID: workspace.ID, Fingerprint: 1, ExpiresAt: now}))
		must(0, db.Put(tx, db.FiguresWait{AccountID: account, Until: now, Failures: 1, Reason: "Mastodon was down."}))
		must(0, db.Put(tx, db.TenantCalls{TenantID: "bakery", Tool: "menu", Hour: now, Calls: 1, Latencies: map[int]int{20: 1}}))
		return db.Put(tx, db.TenantHealth{TenantID: "bakery", Tool: "menu", CalledAt: now})
	})
	return agent.Key
}

func TestSave(t *testing.T) {
	if !*update {
		if _, err := os.Stat(presentFile()); err != nil {
			t.Fatalf("no folder is saved in the present format. Run: %s", howToSave)
		}
		return
	}
	synctest.Test(t, func(t *testing.T) {
		app := apptest.New(t, apptest.Options{})
		agentKey := fill(app)
		var dump strings.Builder
		fmt.Fprintf(&dump, "-- The rows of a made-up data folder, saved by: %s\n-- schema: %s\n-- secret.key: %s-- agent key: %s\n\nBEGIN;\n",
			howToSave, schemaHash(app.Dir), must(os.ReadFile(filepath.Join(app.Dir, folder.KeyFile))), agentKey)
		for _, table := range tables(app) {
			if table == "goose_db_version" {
				continue
			}
			columns := query(app.Dir, `SELECT name FROM pragma_table_info(?)`, table)
			rows := query(app.Dir, fmt.Sprintf(`SELECT concat_ws(', ', quote("%s")) FROM %s`, strings.Join(columns, `"), quote("`), table))
			if len(rows) == 0 {
				t.Errorf("fill puts no row in %s", table)
			}
			// A trigger may have made a row already.
			fmt.Fprintf(&dump, "\nINSERT OR REPLACE INTO %s (%s) VALUES\n(%s);\n", table, strings.Join(columns, ", "), strings.Join(rows, "),\n("))
		}
		if !t.Failed() {
			must(0, os.WriteFile(presentFile(), []byte(dump.String()+"\nCOMMIT;\n"), 0o644))
		}
	})
}

// schemaHash leaves out comments and spacing.
func schemaHash(dir string) string {
	schema := strings.Join(query(dir, `SELECT sql FROM sqlite_schema WHERE sql NOT NULL AND name != 'goose_db_version' ORDER BY name`), "\n")
	return secret.Hash(regexp.MustCompile(`--.*|\s`).ReplaceAllString(schema, ""))
}

// presentFile is named for the number of the last migration.
func presentFile() string {
	all := must(filepath.Glob("*.sql"))
	number, _, _ := strings.Cut(all[len(all)-1], "_")
	return filepath.Join("testdata", number+".sql")
}

// tables leaves out the post index, which is built again from the posts.
func tables(app *apptest.App) []string {
	return query(app.Dir, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'
		AND name NOT LIKE 'post_index_%' ORDER BY name`)
}

func query(dir, text string, args ...any) (values []string) {
	database := must(sql.Open("sqlite", filepath.Join(dir, folder.DatabaseFile)))
	defer database.Close()
	rows := must(database.Query(text, args...))
	defer rows.Close()
	for rows.Next() {
		values = append(values, "")
		must(0, rows.Scan(&values[len(values)-1]))
	}
	must(0, rows.Err())
	return values
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
