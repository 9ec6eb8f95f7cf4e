package scheduler_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"postern/internal/service/alerts"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func (b bench) expectAwaiting(ids ...string) {
	b.T.Helper()
	for _, id := range ids {
		if post := b.Expect(id, "draft"); !post.Get("awaiting_approval").Bool() {
			b.T.Errorf("it does not await approval: %s", post.Text)
		}
	}
}

func (b bench) approveAsItIs(id string) {
	b.T.Helper()
	b.CLI("posts", "approve", id, "--revision", b.Get(id).Get("revision").Raw)
}

func (b bench) personsPost(text string) string {
	b.T.Helper()
	b.CLI("post", text, "--to", b.account, "--at", apptest.In(time.Hour))
	for _, post := range b.CLI("posts", "list").Array() {
		if strings.Contains(post.Raw, text) {
			return post.Get("id").Str
		}
	}
	b.T.Fatalf("%q is not listed", text)
	return ""
}

func TestRevokingAKeyStopsWhatNoPersonApproved(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		events, runaway := b.WatchEvents(), b.App.Agent()
		own, plain := b.scheduleAs(runaway, "own", time.Hour), b.scheduleAs(runaway, "plain", time.Hour, args{"draft": true})
		approved := b.scheduleAs(runaway, "approved", time.Hour, args{"draft": true})
		b.approveAsItIs(approved)
		changedSince := b.scheduleAs(runaway, "changed since", time.Hour, args{"draft": true})
		b.approveAsItIs(changedSince)
		runaway.Call("update_post", args{"post_id": changedSince, "description": "other words"})
		edited, moved, untouched := b.schedule("edited", time.Hour), b.personsPost("moved"), b.schedule("untouched", time.Hour)
		runaway.Call("update_post", args{"post_id": edited, "description": "its words"})
		// Another agent's later change must not hide the edit.
		b.change(b.Agent, "reschedule_posts", edited, args{"shift": "1s"})
		b.change(runaway, "reschedule_posts", moved, args{"shift": "1s"})

		b.Contains(b.App.Try("", "keys", "revoke", runaway.ID).Out, "5 posts now wait for approval")
		equal(t, "alerts", len(events(alerts.PostAwaitingApproval)), 5)
		b.Refused("update_post", args{"post_id": plain, "draft": false}, "awaits a person's approval")
		b.approveAsItIs(own)
		b.RunAfter(time.Hour, time.Minute)
		b.expectAwaiting(plain, changedSince, edited, moved)
		for _, id := range []string{own, approved, untouched} {
			b.Expect(id, "posted")
		}
	})
}

func TestNoAgentBringsBackARevokedKeysPosts(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		runaway := b.App.Agent()
		failed, cancelled := b.scheduleAs(runaway, "failed", 0, refused), b.scheduleAs(runaway, "cancelled", time.Hour)
		b.RunAfter(0, time.Second)
		onlyCancelled, editedWhileCancelled := b.schedule("innocent", time.Hour), b.schedule("edited", time.Hour)
		runaway.Call("cancel_scheduled_posts", args{"post_ids": []string{cancelled, onlyCancelled, editedWhileCancelled}})
		runaway.Call("update_post", args{"post_id": editedWhileCancelled, "description": "its words"})

		b.CLI("keys", "revoke", runaway.ID)
		b.Expect(cancelled, "cancelled")
		b.change(b.Agent, "retry_posts", failed, nil)
		b.Call("resume_scheduled_posts", args{"post_ids": []string{cancelled, onlyCancelled, editedWhileCancelled}})
		b.expectAwaiting(failed, cancelled, editedWhileCancelled)
		b.Expect(onlyCancelled, "scheduled")
	})
}

func TestKeptPostsAndAnExpiredKeysPostsStayUntilTheyAreStopped(t *testing.T) {
	onFakeClock(t, func(t *testing.T, b bench) {
		kept, expired := b.App.Agent(), b.App.Agent("--expires", "1m")
		posts := map[string]string{kept.ID: b.scheduleAs(kept, "kept", day), expired.ID: b.scheduleAs(expired, "expired", day)}
		b.CLI("keys", "revoke", kept.ID, "--keep-posts")
		kept.Refused("list_connections", nil, "revoked")
		b.RunAfter(time.Hour, time.Second)
		for key, post := range posts {
			b.Expect(post, "scheduled")
			equal(t, "posts that wait", b.CLI("keys", "revoke", key).Get("posts_awaiting_approval").Int(), 1)
			b.expectAwaiting(post)
		}
	})
}

func TestRevokingAKeyStopsItsRepeats(t *testing.T) {
	for _, tool := range []string{"", "cancel_scheduled_posts", "delete_scheduled_posts"} {
		onFakeClock(t, func(t *testing.T, b bench) {
			runaway := b.App.Agent()
			b.repeat(runaway, everyDay)
			b.runAt("01-01T09:00")
			if tool != "" {
				b.change(runaway, tool, b.waiting(), nil)
			}
			equal(t, "repeats that wait", b.CLI("keys", "revoke", runaway.ID).Get("repeats_awaiting_approval").Int(), 1)
			b.runAt("01-02T09:00", "01-03T09:00", "01-04T09:00")
			posted := func() int { return strings.Count(b.CLI("posts", "list").Get("#.status").Raw, "posted") }
			equal(t, fmt.Sprintf("posted after %q", tool), posted(), 1)

			b.expectAwaiting(b.waiting())
			b.CLI("posts", "approve", b.waiting(), "--revision", b.Get(b.waiting()).Get("revision").Raw, "--at", "now")
			b.RunAfter(0, time.Minute)
			b.CLI("keys", "revoke", runaway.ID)
			b.runAt("01-05T09:00")
			equal(t, "posted once approved", posted(), 3)
		})
	}
}

// onRequest runs do while the network has the first request that matches.
func (b bench) onRequest(matches func(*http.Request) bool, answer http.Handler, do func() error) {
	var once sync.Once
	b.Internet.Intercept(func(w http.ResponseWriter, r *http.Request) (err error) {
		if matches(r) {
			once.Do(func() { err = do() })
		}
		if err == nil {
			answer.ServeHTTP(w, r)
		}
		return err
	})
}

func TestRevokingAKeyStopsAPostThatIsUnderWay(t *testing.T) {
	uploads := func(r *http.Request) bool { return strings.HasSuffix(r.URL.Path, "/media") }
	publishes := new(mastodontest.Fake).Publishes
	for name, c := range map[string]struct {
		during func(*http.Request) bool
		lost   error
		more   args
		status string
		live   int
		atLast int
	}{
		"being prepared":    {during: uploads, status: "draft", live: 0, atLast: 1},
		"its request left":  {during: publishes, status: "posted", live: 1, atLast: 1},
		"its request lost":  {during: publishes, lost: platformtest.ErrLostReply, status: "draft", live: 0, atLast: 1},
		"half a thread":     {during: publishes, more: args{"thread": []args{{"text": "two"}}}, status: "draft", live: 1, atLast: 2},
		"only comment left": {during: publishes, more: args{"first_comment": "two"}, status: "posted", live: 1, atLast: 1},
	} {
		t.Run(name, func(t *testing.T) {
			onFakeClock(t, func(t *testing.T, b bench) {
				account, fake := b.Connect(mastodontest.Fixture())
				runaway := b.App.Agent()
				id := runaway.Call("post_now", runaway.PostOf(account, "mastodon", "image", "one").With(c.more)).Get("event_id").Str
				b.onRequest(c.during, fake, func() error {
					b.CLI("keys", "revoke", runaway.ID)
					return c.lost
				})
				b.RunAfter(0, 20*time.Minute)
				b.Expect(id, c.status)
				equal(t, "live parts", len(fake.Published()), c.live)
				if c.status == "draft" {
					b.approveAsItIs(id)
					b.RunAfter(0, time.Minute)
				}
				b.Expect(id, "posted")
				equal(t, "live parts at last", len(fake.Published()), c.atLast)
			})
		})
	}
}

func TestACallThatIsUnderWayStoresNothingOnceItsKeyIsRevoked(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, b bench) {
		runaway := b.App.Agent()
		picture := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(platformtest.JPEG(40, 40)) })
		b.onRequest(func(*http.Request) bool { return true }, picture, func() error {
			b.CLI("keys", "revoke", runaway.ID)
			return nil
		})
		runaway.Refused("attach_media_from_url", args{"url": "https://pictures.example/a.jpg"}, "while this call ran", "Nothing was done")
	})
}
