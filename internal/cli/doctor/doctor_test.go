package doctor_test

import (
	"database/sql"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/platforms/networks/linkedin/linkedintest"
)

func TestDoctor(t *testing.T) {
	check := func(err error) {
		if err != nil {
			panic(err)
		}
	}
	version := func(name, value string) func(*apptest.App) {
		return func(app *apptest.App) { app.Set(name, value) }
	}
	token := func(life string, later time.Duration) func(*apptest.App) {
		return func(app *apptest.App) {
			fixture := linkedintest.Fixture()
			app.Internet.Serve(fixture.Fake())
			app.Stop()
			app.CLI("accounts", "add", "linkedin", "--token", fixture.Login.Credential.Token, "--expires-in", life)
			time.Sleep(later)
		}
	}
	heartbeat := func(statuses ...int) func(*apptest.App) {
		return func(app *apptest.App) {
			app.Set("heartbeat_url", "https://monitor.example/ping")
			for _, status := range statuses {
				app.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) }))
				time.Sleep(61 * time.Second)
			}
		}
	}
	for name, tt := range map[string]struct {
		spoil              func(*apptest.App)
		check, level, says string
	}{
		"all is well":       {func(*apptest.App) {}, "", "", ""},
		"an open key":       {func(a *apptest.App) { check(os.Chmod(filepath.Join(a.Dir, folder.KeyFile), 0o644)) }, "data folder", "fault", "chmod"},
		"a missing key":     {func(a *apptest.App) { check(os.Remove(filepath.Join(a.Dir, folder.KeyFile))) }, "data folder", "fault", "missing"},
		"too little room":   {func(a *apptest.App) { a.Set("max_video_size", "1TiB") }, "free space", "warning", "Make room"},
		"no snapshot":       {func(a *apptest.App) { check(os.RemoveAll(a.SnapshotDir())) }, "snapshots", "warning", "postern backup"},
		"an idle folder":    {(*apptest.App).Stop, "publisher", "warning", "service install"},
		"a pause":           {func(a *apptest.App) { a.CLI("pause") }, "publisher", "warning", "postern resume"},
		"a token near end":  {token("10d", 0), "tokens", "warning", "accounts add linkedin"},
		"a token past end":  {token("1d", 25*time.Hour), "tokens", "fault", "ended on 2027-01-03"},
		"a retired version": {version("linkedin_version", "202510"), "API versions", "fault", "Go back to the default"},
		"an older version":  {version("google_ads_api_version", "v19"), "API versions", "fault", "2026-12-31"},
		"a version at end":  {version("graph_api_version", "v21.0"), "API versions", "warning", "2027-01-21"},
		"a version to come": {version("graph_api_version", "v30.0"), "", "", ""},
		"a queue with no publisher": {func(a *apptest.App) {
			a.Stop()
			a.CLI("post", "Hello", "--to", "practice", "--at", apptest.In(time.Hour))
		}, "publisher", "fault", "will not go out"},
		"an unconfirmed post": {func(a *apptest.App) {
			a.Try("", "post", "Hello", "--to", "practice", "--option", "rehearse=lose_reply")
		}, "posts", "warning", "settle"},
		"a public_url that works": {func(a *apptest.App) {
			a.Set("public_url", "https://post.example")
			a.Internet.Serve(a.Server)
		}, "", "", ""},
		"a public_url that leads elsewhere": {func(a *apptest.App) {
			a.Set("public_url", "https://post.example")
			a.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("It works!")) }))
		}, "public_url", "fault", "It works!"},
		"a heartbeat that arrives": {heartbeat(http.StatusOK), "", "", ""},
		"a heartbeat that fails":   {heartbeat(http.StatusNotFound), "heartbeat", "warning", "answered 404"},
		"a heartbeat mended":       {heartbeat(http.StatusNotFound, http.StatusOK), "", "", ""},
		"a webhook that failed its test": {func(a *apptest.App) {
			a.Internet.Serve(http.NotFoundHandler())
			a.Try("", "webhooks", "test", a.CLI("webhooks", "list").Get("0.id").Str)
			if status := a.Try("", "status").Out; !strings.Contains(status, "Alerts do not reach") || strings.Contains(status, "Nothing needs you") {
				a.T.Errorf("status says: %s", status)
			}
		}, "alerts", "warning", "404"},
		"a database that is gone": {func(a *apptest.App) {
			check(os.Remove(filepath.Join(a.Dir, folder.DatabaseFile)))
		}, "data folder", "fault", "Put it back"},
		"a missing file": {func(a *apptest.App) {
			a.Write(func(tx *db.Tx) error {
				return db.Add(tx, db.Media{Path: "gone.jpg", WorkspaceID: a.Workspace().ID, CreatedAt: db.Now()})
			})
		}, "integrity", "warning", "gone.jpg"},
		"a broken reference": {func(a *apptest.App) {
			database, err := sql.Open("sqlite", filepath.Join(a.Dir, folder.DatabaseFile))
			check(err)
			defer database.Close()
			_, err = database.Exec(`INSERT INTO post_media VALUES ('no post', 'no file')`)
			check(err)
		}, "integrity", "fault", "post_media"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				time.Sleep(time.Until(time.Date(2027, 1, 2, 0, 0, 0, 0, time.UTC)))
				app := apptest.New(t, apptest.Options{})
				app.CLI("webhooks", "add", "https://ntfy.sh/bakery", "--events", "post.failed,post.unconfirmed,post.stuck")
				serving := app.FileLock(folder.ServeLock)
				check(serving.Lock())
				defer serving.Close()
				app.Start()
				synctest.Wait()
				tt.spoil(app)
				synctest.Wait()

				output := app.Try("", "doctor", "--json")
				amiss := gjson.Get(output.Out, `#(level!="ok")#`)
				found := amiss.Get(`#(check=="` + tt.check + `")`)
				if tt.check == "" && amiss.Raw != "[]" || found.Get("level").Str != tt.level || !strings.Contains(found.Raw, tt.says) {
					t.Errorf("it found %s", amiss)
				}
				if (output.Status != 0) != (tt.level == "fault") || tt.check != "" && found.Get("fix").Str == "" {
					t.Errorf("it ended with %d after %s", output.Status, amiss)
				}
			})
		})
	}
}

func TestDoctorMakesNoFolder(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "typo")
	output := apptest.New(t, apptest.Options{}).Try("", "doctor", "--data", dir)
	if _, err := os.Stat(dir); err == nil || output.Status == 0 || !strings.Contains(output.Out, "--data") {
		t.Errorf("%+v, and looking for the folder gave %v", output, err)
	}
}
