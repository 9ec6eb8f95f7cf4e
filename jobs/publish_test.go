package jobs_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/discord/discordtest"
)

// wired is an app with one account on a fake network, and its publisher running.
type wired struct {
	*apptest.App
	agent            *apptest.Agent
	fake             platformtest.Fake
	account, network string
}

func onNetwork(t *testing.T, fixture platformtest.Fixture, test func(*testing.T, wired)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		w := wired{App: apptest.New(t, apptest.Options{}), network: fixture.Network.Name}
		w.account, w.fake = w.Connect(fixture)
		w.agent = w.Agent()
		w.Start()
		test(t, w)
	})
}

func (w wired) postNow(text string, more apptest.Args) string {
	w.T.Helper()
	return w.agent.Call("post_now", apptest.TextPost(w.account, text, 0).With(apptest.Args{"platform": w.network}).With(more)).Get("event_id").Str
}

// onPublish has answer take each publishing request, with its number from 1.
func (w wired) onPublish(answer func(n int, w http.ResponseWriter, r *http.Request) error) {
	var count atomic.Int32
	w.Internet.Intercept(func(response http.ResponseWriter, r *http.Request) error {
		if w.fake.Publishes(r) {
			return answer(int(count.Add(1)), response, r)
		}
		w.fake.ServeHTTP(response, r)
		return nil
	})
}

func (w wired) wantPublished(texts ...string) {
	w.T.Helper()
	if got := w.fake.Published(); !slices.Equal(got, texts) {
		w.T.Errorf("published %q, want %q", got, texts)
	}
}

func settle(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func TestALostReplyIsLookedUpOrLeftToAPerson(t *testing.T) {
	for status, fixture := range map[string]platformtest.Fixture{"posted": blueskytest.Fixture(), "unconfirmed": discordtest.Fixture()} {
		onNetwork(t, fixture, func(_ *testing.T, w wired) {
			w.onPublish(func(_ int, _ http.ResponseWriter, r *http.Request) error {
				w.fake.ServeHTTP(httptest.NewRecorder(), r)
				return platformtest.ErrLostReply
			})
			id := w.postNow("Oat bread today", nil)
			settle(0)
			w.agent.Expect(id, status)
			settle(10 * time.Minute)
			w.wantPublished("Oat bread today")
		})
	}
}

func TestANamedWaitHoldsTheAccountButNoOther(t *testing.T) {
	onNetwork(t, blueskytest.Fixture(), func(_ *testing.T, w wired) {
		w.onPublish(func(n int, response http.ResponseWriter, r *http.Request) error {
			if n > 1 {
				w.fake.ServeHTTP(response, r)
				return nil
			}
			response.Header().Set("Retry-After", "30")
			response.WriteHeader(http.StatusTooManyRequests)
			return nil
		})
		first, second := w.postNow("first", nil), w.postNow("second", nil)
		elsewhere := w.agent.Call("post_now", apptest.TextPost(w.Practice(), "elsewhere", 0)).Get("event_id").Str
		settle(10 * time.Second)
		w.Stop()
		w.Start()
		settle(19 * time.Second)
		w.agent.Expect(elsewhere, "posted")
		w.Contains(w.agent.Expect(first, "processing").Get("error_message").Str, "HTTP 429")
		w.Contains(w.agent.Expect(second, "scheduled").Get("waiting_for").Str, "An earlier post")
		settle(2 * time.Second)
		w.wantPublished("first", "second")
	})
}

func TestWaitsDoubleWhileTheNetworkIsDownAndEndAtTheLateLimit(t *testing.T) {
	onNetwork(t, blueskytest.Fixture(), func(t *testing.T, w wired) {
		w.Set("late_limit", "20m")
		var tries []string
		start := time.Now()
		w.onPublish(func(int, http.ResponseWriter, *http.Request) error {
			tries = append(tries, fmt.Sprint(time.Since(start).Seconds()))
			return platformtest.ErrNoConnection
		})
		id := w.postNow("never", nil)
		settle(21 * time.Minute)
		w.Contains(w.agent.Expect(id, "failed").Get("error_message").Str, "missed", "could not be reached", "Nothing was published")
		if got := strings.Join(tries, " "); got != "0 1 3 7 15 31 63 127 255 511 811 1111" {
			t.Errorf("tried at seconds %s", got)
		}
	})
}

func TestAThreadIsNotResentWhenItsLastPartIsRetried(t *testing.T) {
	onNetwork(t, blueskytest.Fixture(), func(t *testing.T, w wired) {
		w.onPublish(func(n int, response http.ResponseWriter, r *http.Request) error {
			if n == 3 {
				w.fake.Refuse(response)
			} else {
				w.fake.ServeHTTP(response, r)
			}
			return nil
		})
		id := w.postNow("A", apptest.Args{"thread": []apptest.Args{{"text": "B"}, {"text": "C"}}})
		settle(time.Second)
		w.agent.Expect(id, "failed")
		w.agent.Call("retry_posts", apptest.Args{"post_ids": []string{id}})
		settle(time.Second)
		w.agent.Expect(id, "posted")
		w.wantPublished("A", "B", "C")
		if records := w.fake.(*blueskytest.Fake).Posts(); records[2].Record.Reply.Parent.URI != records[1].URI {
			t.Errorf("C replies to %s", records[2].Record.Reply.Parent.URI)
		}
	})
}

func TestPostsWaitForAReconnect(t *testing.T) {
	onNetwork(t, discordtest.Fixture(), func(t *testing.T, w wired) {
		w.fake.ExpireToken()
		id := w.postNow("kept", nil)
		settle(time.Minute)
		w.Contains(w.agent.Expect(id, "scheduled").Get("waiting_for").Str, "must be connected again")
		w.agent.Refused("post_now", apptest.TextPost(w.account, "new", 0).With(apptest.Args{"platform": w.network}), "request_account_reauth_link")
		if listed := w.agent.Call("list_connections", nil).Get("#.platform").Raw; listed != `["practice"]` {
			t.Errorf("available: %s", listed)
		}
		var again string
		if again, w.fake = w.Connect(discordtest.Fixture()); again != w.account {
			t.Errorf("the account's id changed to %s", again)
		}
		settle(2 * time.Second)
		w.wantPublished("kept")
	})
}
