package importexport_test

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/importexport"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/facebook/facebooktest"
	"postern/platforms/networks/pinterest/pinteresttest"
	"postern/platforms/networks/x/xtest"
)

// The fake clock starts on Saturday 2000-01-01 at midnight in UTC.

type bench struct{ *apptest.App }

func onFakeClock(t *testing.T, test func(*testing.T, bench)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		b := bench{apptest.New(t, apptest.Options{})}
		b.Set("timezone", "Europe/Berlin")
		test(t, b)
	})
}

// expect imports a sheet, and wants the exit status and each of the words.
func (b bench) expect(status int, text string, flags []string, words ...string) {
	b.T.Helper()
	out := b.Try(text, append([]string{"posts", "import", "-"}, flags...)...)
	if out.Status != status {
		b.T.Fatalf("the import gave %+v", out)
	}
	b.Contains(out.Out+out.Err, words...)
}

func (b bench) posts(fields string) string {
	b.T.Helper()
	return b.CLI("posts", "list").Get("#." + fields).Raw
}

func (b bench) servePhotos() {
	b.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.Contains(r.URL.Path, "missing") {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(platformtest.JPEG(600+len(r.URL.Path), 600))
	}))
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestNothingIsImportedUntilNoRowHasAProblem(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.servePhotos()
		text := "Date,Text,Image,Poll,Tags\n" +
			"2000-01-03 09:00,good,https://cdn.example/a.jpg,,bread\n" +
			"1999-01-03 09:00,past\n" +
			"2000-01-04 09:00," + strings.Repeat("a", 5001) + "\n" +
			"2000-01-05 09:00,lost picture,https://cdn.example/missing.jpg\n" +
			"2000-01-06 09:00,poll,,rye or oat\n" +
			"2000-01-07 09:00,twice\n2000-01-07 09:00,twice\n2000-01-07 09:05,twice\n" +
			"2000-03-26 02:30,skipped by the clocks\n"
		b.expect(1, text, nil, "Nothing was imported", `Row 2: The column "Tags"`, "Row 3: The time", "Row 4: The text", "Row 5: The file", "404",
			`Row 6: Postern has no use for the column "Poll"`, "Rows 8-9: The row repeats row 7", "Row 10: ")
		b.expect(0, text, []string{"--dry-run", "--skip-invalid"}, "2 scheduled, 7 with problems")
		stored, _ := b.Store.StoredBytes(b.Workspace().ID, 0)
		equal(t, fmt.Sprint(b.posts("id"), stored), "[]0")

		b.expect(0, text, []string{"--skip-invalid", "--ignore", "poll"}, "Imported 3")
		equal(t, b.posts("[scheduled_at,media_type]"), `[["2000-01-03T08:00:00Z","image"],["2000-01-06T08:00:00Z","text"],["2000-01-07T08:00:00Z","text"]]`)
		rows := slices.DeleteFunc(b.AuditRows(), func(row db.AuditRow) bool { return row.Tool != "import_posts" })
		equal(t, fmt.Sprintf("%d %s %s", len(rows), rows[0].Status, rows[1].Status), "2 ok error")
	})
}

func TestImportingAgainAddsOnlyWhatIsNew(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.CLI("post", "by hand", "--at", "2000-01-09T09:00")
		b.expect(0, "Date,Text\n2000-01-02 09:00,sent\n2000-01-08 09:00,cancelled\n,no time\n2000-01-09 09:00,by hand", nil, "2 scheduled, 1 as drafts. Not imported: 1 already there", "has no queue slots")
		b.CLI("posts", "cancel", b.CLI("posts", "list").Get(`#(post_description="cancelled").id`).Str)
		b.RunAfter(32*time.Hour, time.Second)
		b.CLI("slots", "set", "practice", "daily 09:00")
		b.expect(0, "TEXT;TIME\nno time\nnew;20/01/2000 9am\ncancelled;8/1/2000 9am\nsent;2/1/2000 9am", []string{"--timezone", "UTC"}, "1 scheduled. Not imported: 2 already there, 1 cancelled earlier")
		equal(t, b.posts("status"), `["draft","posted","cancelled","scheduled","scheduled"]`)
	})
}

func TestAnInterruptedImportIsCompletedByTheNext(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		text := manyRows(2 * db.SweepBatch)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		person, _ := b.Callers.Local(access.DefaultWorkspace, access.Person)
		_, err := app.ImportPosts.Do(ctx, b.NewCall(person, audit.NewOrigin("cli"), phrase.Terminal), importexport.Request{File: strings.NewReader(text), Timezone: "UTC", Progress: func(stage string, _, _ int) {
			if stage == "Storing" {
				stop()
			}
		}})
		b.Contains(fmt.Sprint(err), "stopped after 250 of 500")
		b.expect(0, text, []string{"--timezone", "UTC"}, "250 scheduled. Not imported: 250 already there")
	})
}

func TestTheCapAndTheSlotsCountTheFilesOwnRows(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Set("daily_cap", "2")
		b.CLI("slots", "set", "practice", "daily 09:00 18:00")
		b.CLI("post", "by hand", "--at", "2000-01-10T08:00")
		b.expect(1, "Date,Text\n2000-01-10 10:00,a\n2000-01-10 09:00,b", nil, "Row 2: The daily cap")

		text := "Date,Text\n,first\n,second\n2000-01-01 09:00,timed\n2000-01-02 12:00,noon\n,third"
		const want = `["2000-01-01T17:00:00Z","2000-01-02T17:00:00Z","2000-01-01T08:00:00Z","2000-01-02T11:00:00Z","2000-01-03T17:00:00Z"]`
		for _, flag := range []string{"--dry-run", "--dry-run=false"} {
			equal(t, gjson.Get(b.Try(text, "posts", "import", "-", "--json", flag).Out, "posts.#.scheduled_at").Raw, want)
		}
	})
}

func TestRowsGoOnlyToTheAccountsThatTheyAndThePersonName(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Connect(xtest.Fixture())
		b.Connect(blueskytest.Fixture())
		b.servePhotos()
		metricool, _ := os.ReadFile("sheet/testdata/metricool.csv")
		b.expect(1, "Text\na", nil, "names no account")
		b.expect(1, "Text,Facebook,Bluesky\na,true,false\nb,false,false", nil, `Row 2: The row is for "facebook"`, "Row 3: No network")
		b.expect(1, string(metricool), []string{"--to", "practice"}, "not among the chosen accounts")
		b.expect(0, string(metricool), nil, "3 scheduled, 1 as drafts")
		equal(t, b.posts("platform"), `["x","bluesky","bluesky","x"]`)
		b.expect(0, "Text\nboth", []string{"--to", "x", "--to", "bluesky"}, "2 as drafts")
	})
}

func TestANetworksOwnColumnsBecomeItsOptions(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		b.Connect(facebooktest.Fixture())
		_, pinterest := b.Connect(pinteresttest.Fixture())
		b.Internet.Serve(pinterest)
		dir := t.TempDir()
		name := filepath.Join(dir, "pins.csv")
		_ = os.WriteFile(filepath.Join(dir, "a.jpg"), platformtest.JPEG(600, 600), 0o600)
		_ = os.WriteFile(name, []byte("Network,Text,Image,Link,Pinterest Board,Pinterest Pin Title,Facebook Post Type\n"+
			"Pinterest,pin,a.jpg,https://bakery.example,bread,Rye,STORY\nFacebook,read,,https://bakery.example,bread,Rye,POST\npractice,see,,https://bakery.example\n"), 0o600)
		var got []string
		for _, id := range b.CLI("posts", "import", name).Get("posts.#.id").Array() {
			got = append(got, b.CLI("posts", "show", id.Str).Get("[description,title,options]").Raw)
		}
		equal(t, strings.Join(got, " "), `["pin","Rye",{"board_id":"`+pinteresttest.BoardID+`","board_name":"Bread","link":"https://bakery.example"}] ["read",{"link":"https://bakery.example"}] ["see https://bakery.example"]`)

		b.expect(1, "Text,Post subtype\na,story", []string{"--to", "facebook"}, "does not make on Facebook")

		outside := filepath.Join(t.TempDir(), "private.jpg")
		_ = os.WriteFile(outside, platformtest.JPEG(600, 600), 0o600)
		_ = os.WriteFile(name, []byte("Text,Image\na,"+outside), 0o600)
		b.Contains(b.Try("", "posts", "import", name, "--to", "practice").Err, "not a readable file inside")
	})
}

func TestAnExportImportsAgain(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		agent := b.Agent()
		file := func(width int, alt string) []apptest.Args {
			return []apptest.Args{{"storage_path": agent.Upload("image/jpeg", platformtest.JPEG(width, 30)), "alt_text": alt}}
		}
		b.CLI("post", "gone out")
		b.CLI("post", "@rye, a draft", "--draft")
		id := agent.Call("schedule_post", apptest.TextPost(b.Practice(), "=1+1, \"warm\"\n-ish", 48*time.Hour).With(apptest.Args{
			"post_type": "image", "media": file(40, "+a || b"), "thread": []apptest.Args{{"text": "-2", "media": file(50, "@door")}},
			"first_comment": "a || b", "title": "'=t", "options": apptest.Args{"delay": "1s"},
		})).Get("scheduleId").Str
		name := filepath.Join(t.TempDir(), "all.csv")
		b.CLI("posts", "export", name)
		equal(t, b.CLI("posts", "import", name).Get("counts").Raw, `{"present":3}`)
		text := b.Try("", "posts", "export").Out
		b.expect(1, strings.Replace(text, "a draft", "changed", 1), nil, "an import changes no post")

		const content = "[status,scheduled_at,description,title,media.#.alt_text,thread.#.text,thread.#.media.#.alt_text,first_comment,options]"
		want := b.CLI("posts", "show", id).Get(content).Raw
		b.CLI("workspaces", "create", "other")
		b.CLI("accounts", "add", "practice", "--handle", "practice", "--workspace", "other")
		copied := b.CLI("posts", "import", name, "--workspace", "other")
		equal(t, copied.Get("counts").Raw, `{"draft":1,"ended":1,"scheduled":1}`)
		equal(t, b.CLI("posts", "show", copied.Get(`posts.#(outcome="scheduled").id`).Str, "--workspace", "other").Get(content).Raw, want)
	})
}

func TestACellIsQuotedAsItIs(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(1, "Date,Text,Status\n2000-01-03 09:00,good,scheduled_at\n", nil, `The status "scheduled_at"`)
	})
}

func TestARowThatWasTakenDownIsLeftOut(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		b.expect(0, "Date,Text,Status\n2000-01-08 09:00,gone,removed\n2000-01-09 09:00,new,scheduled", nil, "1 scheduled. Not imported: 1 left out")
	})
}

func TestAStatusThatHoldsARowBackNeverSendsIt(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		const text = "Date,Text,Status\n2000-01-03 09:00,Rye,Approved\n2000-01-04 09:00,Oat,On hold\n" +
			"2000-01-05 09:00,Spelt,Rejected\n2000-01-06 09:00,Barley,Ask Bo\n"
		if said := b.Try(text, "posts", "import", "-"); said.Status != 1 || strings.Contains(said.Out+said.Err, "--ignore") {
			t.Errorf("leaving the statuses out would send every row, and it said: %+v", said)
		}
		b.expect(0, text, []string{"--skip-invalid"},
			"Imported 2 of the file's posts: 1 scheduled, 1 awaiting approval. Not imported: 1 left out by status, 1 with problems.")
		equal(t, b.posts("[post_description,status]"), `[["Rye","scheduled"],["Oat","draft"]]`)
	})
}
