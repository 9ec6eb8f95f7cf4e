package jobs_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms/networks/bluesky/blueskytest"
	"postern/platforms/networks/mastodon/mastodontest"
)

func TestPostsInTroubleHoldUpALaterOneForFiveMinutesInAll(t *testing.T) {
	for name, trouble := range map[string]func(*http.Request){
		"at once":           func(*http.Request) {},
		"after the timeout": func(r *http.Request) { <-r.Context().Done() },
	} {
		t.Run("they fail "+name, func(t *testing.T) {
			onNetwork(t, mastodontest.Fixture(), func(_ *testing.T, w wired) {
				w.Set("rate_limits", "off")
				w.onPublish(func(_ int, response http.ResponseWriter, r *http.Request) error {
					if strings.Contains(string(platformtest.Peek(r)), "troubled") {
						trouble(r)
						return platformtest.ErrNoConnection
					}
					w.fake.ServeHTTP(response, r)
					return nil
				})
				for i := range 15 {
					w.postNow(fmt.Sprint("troubled ", i), nil)
				}
				w.postNow("later", nil)
				settle(5*time.Minute + time.Second)
				w.wantPublished("later")
			})
		})
	}
}

func TestARateLimitHoldsTheAccountForAsLongAsItLasts(t *testing.T) {
	onNetwork(t, blueskytest.Fixture(), func(_ *testing.T, w wired) {
		w.onPublish(func(n int, response http.ResponseWriter, r *http.Request) error {
			if n > 1 {
				w.fake.ServeHTTP(response, r)
				return nil
			}
			response.Header().Set("Retry-After", "600")
			response.WriteHeader(http.StatusTooManyRequests)
			return nil
		})
		w.postNow("first", nil)
		w.postNow("second", nil)
		settle(9 * time.Minute)
		w.wantPublished()
		settle(2 * time.Minute)
		w.wantPublished("first", "second")
	})
}

func TestAPostInDoubtThatProvesUnsentObeysTheLateLimit(t *testing.T) {
	for _, fixture := range []platformtest.Fixture{blueskytest.Fixture(), mastodontest.Fixture()} {
		onNetwork(t, fixture, func(_ *testing.T, w wired) {
			w.Set("late_limit", "2m")
			var down atomic.Bool
			w.Internet.Intercept(func(response http.ResponseWriter, r *http.Request) error {
				if down.Load() || w.fake.Publishes(r) {
					down.Store(true)
					return platformtest.ErrLostReply
				}
				w.fake.ServeHTTP(response, r)
				return nil
			})
			id := w.postNow("stale news", nil)
			settle(3 * time.Minute)
			w.Internet.Intercept(func(response http.ResponseWriter, r *http.Request) error {
				w.fake.ServeHTTP(response, r)
				return nil
			})
			// Its request may still arrive, so it cannot be called missed yet.
			settle(6 * time.Minute)
			w.agent.Expect(id, "processing")
			settle(2 * time.Minute)
			w.Contains(w.agent.Expect(id, "failed").Get("error_message").Str, "missed", "Nothing was published")
			w.wantPublished()
		})
	}
}

func TestAPauseStopsASecondTryOfAPostInDoubt(t *testing.T) {
	onNetwork(t, blueskytest.Fixture(), func(_ *testing.T, w wired) {
		w.onPublish(func(n int, response http.ResponseWriter, r *http.Request) error {
			if n == 1 {
				return platformtest.ErrLostReply
			}
			w.fake.ServeHTTP(response, r)
			return nil
		})
		w.postNow("kept", nil)
		settle(0)
		w.CLI("pause")
		settle(time.Minute)
		w.wantPublished()
		w.CLI("resume")
		settle(2 * time.Minute)
		w.wantPublished("kept")
	})
}
