package web_test

import (
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"postern/db"
	"postern/internal/test/apptest"
	"postern/platforms/networks/bluesky/blueskytest"
)

// The tests of this file start at midnight on Saturday, 1 January 2000.
const (
	monday  = "2000-01-03T09:00"
	tuesday = "2000-01-04T09:00"
)

// bakery is an operator at the pages, with an agent and a practice account.
type bakery struct {
	*browser
	agent   *apptest.Agent
	account string
}

func atTheBakery(t *testing.T, test func(bakery)) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t)
		s.Set("timezone", "UTC")
		test(bakery{s.operator(), s.Agent(), s.Practice()})
	})
}

// onMonday has the agent make a post, and returns its id and its page's path.
func (b bakery) onMonday(text string, more apptest.Args) (id, path string) {
	b.T.Helper()
	id = b.agent.Call("schedule_post", apptest.TextPost(b.account, text, 57*time.Hour).With(more)).Get("scheduleId").Str
	return id, home + "/posts/" + id
}

func (b bakery) expect(id string, status db.Status, at string) {
	b.T.Helper()
	post := b.stored(id)
	if got := post.ScheduledAt.UTC().Format("2006-01-02T15:04"); post.Status != status || got != at {
		b.T.Fatalf("the post is %s for %s, want %s for %s", post.Status, got, status, at)
	}
}

func TestTheComposerSaysWhichPostsExistedAlready(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		second, _ := b.Connect(blueskytest.Fixture())
		b.agent = b.Agent("--access", "draft")
		b.onMonday("Rye", nil)
		b.onMonday("Rye", apptest.Args{"social_account_id": second, "platform": "bluesky"})
		compose := func(text string) page {
			return b.post(home+"/compose", "account", b.account, "account", second, "text0", text, "time", monday, "do", "send")
		}
		compose("Rye").is(http.StatusOK, "Nothing new was made", "practice had this post already, and it is a draft",
			"bakery.bsky.social had this post already, and it is a draft").lacks("Queued for")
		b.onMonday("Buns", nil)
		compose("Buns").is(http.StatusOK, "Queued for 1 account.", "practice had this post already, and it is a draft")
		if count := len(b.allPosts()); count != 4 {
			t.Errorf("there are %d posts, want 4", count)
		}
	})
}

func TestAPageThatIsStaleMovesNothing(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		id, path := b.onMonday("Rye", nil)
		opened := b.get(path)
		b.CLI("posts", "cancel", id)
		b.submit(opened, "/move", "time", tuesday).is(http.StatusConflict, "changed meanwhile, so nothing was stored. It is cancelled").lacks("Moved")
		b.expect(id, db.Cancelled, monday)

		opened = b.get(path)
		b.submit(b.get(path+"/edit"), "/edit", "text0", "Spelt", "time", monday, "do", "send").is(http.StatusOK, "Saved.")
		b.submit(opened, "/resume").is(http.StatusConflict, "changed meanwhile")
		b.submit(b.get(path), "/resume").is(http.StatusOK, "Brought back. Scheduled for")
		b.submit(b.get(path), "/move", "time", tuesday).is(http.StatusOK, "Moved. Scheduled for")
		b.expect(id, db.Scheduled, tuesday)
	})
}

func TestAnEditSaysWhetherItHoldsForARepeat(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		id, path := b.onMonday("Rye", apptest.Args{"repeat": apptest.Args{"days": "daily"}})
		edit := func(text, following string) page {
			saved := b.submit(b.get(path+"/edit"), "/edit", "text0", text, "time", monday, "do", "send")
			if repeat, err := b.Store.Repeat(db.Scope{WorkspaceID: b.Workspace().ID}, id); err != nil || repeat.Text != following {
				t.Fatalf("the later posts say %q, want %q: %v", repeat.Text, following, err)
			}
			return saved
		}
		edit("Spelt", "Spelt").is(http.StatusOK, "holds for all that follow", "posts that follow copy its content")
		b.submit(b.get(path), "/cancel").is(http.StatusOK, "an edit changes only this one")
		edit("Oats", "Spelt").is(http.StatusOK, "Only this post is changed").lacks("all that follow", "copy its content")
	})
}

func TestATimeIsUsedOrThePageSaysWhyNot(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		id, path := b.onMonday("Rye", apptest.Args{"draft": true})
		b.submit(b.get(path+"/edit"), "/edit", "text0", "Spelt", "time", "", "do", "send").is(http.StatusBadRequest, "The time is empty", "Spelt")
		b.post(home+"/review/edit", "seen", id+" 1", "time", "").is(http.StatusBadRequest, "The time is empty")
		opened := b.get(path).is(http.StatusOK, `value="`+monday+`" form="approve"`)
		b.submit(opened, "/approve", "was.time", monday, "time", tuesday, "at", "now").is(http.StatusBadRequest, "nothing was approved", tuesday)
		b.expect(id, db.Draft, monday)
		b.submit(opened, "/approve", "was.time", monday, "time", tuesday).is(http.StatusOK, "Approved. Scheduled for Tue")
		b.expect(id, db.Scheduled, tuesday)

		// A time that was only shown must not come back as typed, once the draft has another.
		id, path = b.onMonday("Buns", apptest.Args{"draft": true})
		opened = b.get(path)
		b.agent.Call("reschedule_posts", apptest.Args{"post_ids": []string{id}, "shift": "1d"})
		b.submit(opened, "/approve", "was.time", monday, "time", monday).is(http.StatusConflict, `name="time" value="`+tuesday)

		b.Write(func(tx *db.Tx) (err error) {
			failed := db.Post{AccountID: b.account, Network: "practice", Status: db.Failed, ScheduledAt: db.Now()}
			failed.Text = "Tart"
			id, err = addPost(tx, b.Workspace().ID, failed)
			return err
		})
		path = home + "/posts/" + id
		b.get(path).is(http.StatusOK, "Retry now")
		edited := b.submit(b.get(path+"/edit"), "/edit", "text0", "Tart", "time", tuesday, "do", "send")
		edited.is(http.StatusOK, "Retry for Tue 4 Jan, 09:00").lacks("Retry now")
		b.submit(edited, "/retry").is(http.StatusOK, "Scheduled for Tue")
		b.expect(id, db.Scheduled, tuesday)
	})
}

func TestAPersonIsToldBeforeADraftRepeatEnds(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		daily := apptest.Args{"repeat": apptest.Args{"days": "daily"}}
		_, running := b.onMonday("Rye", daily)
		b.get(running).lacks("ends for good", "confirm-cancel")
		_, draft := b.onMonday("Buns", daily.With(apptest.Args{"draft": true}))
		b.get(draft).is(http.StatusOK, `popovertarget="confirm-cancel"`, "one post back. Its repeat is still a draft, and ends for good",
			"deleted for good. Its repeat is still a draft")
		b.get(home+"/review").is(http.StatusOK, "rejecting it ends the repeat")
	})
}

func TestASettingRefusesAValueThatCannotWork(t *testing.T) {
	b := newSite(t).operator()
	for _, c := range [][3]string{
		{"linkedin_product", "page", "member or pages"}, {"linkedin_version", "soon", "such as 202611"},
		{"linkedin_version", "202613", "year and month"}, {"graph_api_version", "25", "such as v25.0"},
	} {
		b.post("/server", c[0], c[1]).is(http.StatusBadRequest, c[0], c[2]).lacks("Saved")
	}
	b.post("/server", "linkedin_product", "pages", "linkedin_version", "202701").is(http.StatusOK, "Saved")
	for _, network := range b.Networks {
		for _, setting := range network.Settings {
			if setting.Pattern != "" {
				b.Set(setting.Name, setting.Default)
			}
		}
	}

	// A folder may have such a value from before it was checked.
	b.Write(func(tx *db.Tx) error {
		sealed, err := b.Key.Seal("linkedin_product", "page")
		if err != nil {
			return err
		}
		return tx.PutSetting(db.Setting{Scope: db.FolderScope, Name: "linkedin_product", Value: sealed})
	})
	b.get(home+"/accounts/connect/linkedin").is(http.StatusOK, "Set it to member or pages").lacks("https address")
}

func TestWaitingEventsGoWhenAPersonSendsThemAgain(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		var mended atomic.Bool
		var taken atomic.Int32
		b.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if !mended.Load() {
				w.WriteHeader(http.StatusInternalServerError)
				return
			}
			taken.Add(1)
		}))
		path := home + "/alerts/" + b.CLI("webhooks", "add", "https://hooks.example/postern").Get("id").Str
		b.post(path+"/test").is(http.StatusBadRequest, "not delivered", "Failing").lacks("Active")
		b.post(path+"/replay").is(http.StatusConflict, "No event is undelivered")
		b.onMonday("Rye", nil)
		b.onMonday("Buns", nil)
		b.RunAfter(0, 10*time.Minute)
		mended.Store(true)
		b.post(path+"/replay").is(http.StatusOK, "queued again: 2", "Failing")
		b.RunAfter(0, 2*time.Second)
		if taken.Load() != 2 {
			t.Errorf("%d events went out, want 2", taken.Load())
		}
		b.get(path).is(http.StatusOK, "Active").lacks("Failing")
	})
}

func TestAPastedIDMayHaveSpacesAroundIt(t *testing.T) {
	atTheBakery(t, func(b bakery) {
		id, _ := b.onMonday("A rye loaf", nil)
		b.post(home+"/tester", "tool", "get_post", "argument.post_id", id+" ").is(http.StatusOK, "A rye loaf")
		b.get(home+"/audit?key=+"+b.agent.ID+"+").is(http.StatusOK, "schedule_post")
		b.get(home+"/posts?batch="+b.stored(id).BatchID+"+").is(http.StatusOK, "A rye loaf")
	})
}
