package mastodon_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/mastodon"
	"postern/platforms/networks/mastodon/mastodontest"
)

var fixture = mastodontest.Fixture()

func fake(rig *platformtest.Rig) *mastodontest.Fake { return rig.Fake.(*mastodontest.Fake) }

func serverThat(differs func(*mastodontest.Fake)) platformtest.Fixture {
	other := fixture
	other.Fake = func() platformtest.Fake {
		server := new(mastodontest.Fake)
		differs(server)
		return server
	}
	return other
}

const statuses = "/api/v1/statuses"

func TestSuite(t *testing.T) {
	platformtest.Suite(t, fixture, mastodontest.Cases(t)...)
	t.Run("on a server that ignores the key", func(t *testing.T) {
		platformtest.Suite(t, serverThat(func(f *mastodontest.Fake) { f.IgnoresKey = true }), mastodontest.Cases(t)...)
	})
}

func TestAcceptance(t *testing.T) {
	image, video := platforms.Media{Type: platforms.JPEG}, platforms.Media{Type: platforms.MP4}
	with := func(post platforms.Post, option, value string) platforms.Post {
		post.Options = post.Options.With(option, value)
		return post
	}
	platformtest.Run(t, "by the server's own limits", serverThat(func(f *mastodontest.Fake) { f.MaxCharacters = 30 }), func(t *testing.T, rig *platformtest.Rig) {
		for want, post := range map[string]platforms.Post{
			"31 of 30":                  platformtest.Text("Today:  https://example.com/a-long-address-of-a-menu"),
			"spoiler_text counts too":   with(platformtest.Text(strings.Repeat("a", 27)), "spoiler_text", "Food"),
			"spoiler_text is too long":  with(platformtest.WithMedia("", image), "spoiler_text", strings.Repeat("a", 31)),
			"ISO 639":                   with(platformtest.Text("A"), "language", "English"),
			"at most 4":                 platformtest.WithMedia("", image, image, image, image, image),
			"images and video":          platformtest.WithMedia("", image, video),
			"at most 41,943,040":        platformtest.WithMedia("", platforms.Media{Type: platforms.MP4, Size: 50 << 20}),
			"takes video/mp4":           platformtest.WithMedia("", platforms.Media{Type: platforms.WebM}),
			"takes at most 60":          platformtest.WithMedia("", platforms.Media{Type: platforms.MP4, FrameRate: 90}),
			"a GIF of at most 1280×720": platformtest.WithMedia("", platforms.Media{Type: platforms.GIF, Animated: true, Width: 1280, Height: 721}),
		} {
			if got := rig.Problems(post); !strings.Contains(got, want) {
				t.Errorf("problems %q, want %q", got, want)
			}
		}
	})
}

func TestPublish(t *testing.T) {
	platformtest.Run(t, "a refused part is retried alone, with the thread's options", fixture, func(t *testing.T, rig *platformtest.Rig) {
		post := platformtest.Text("A", "B", "C")
		post.Options = post.Options.With("visibility", "private").With("spoiler_text", "Food").With("sensitive", true).With("language", "en")
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if rig.Fake.Publishes(r) && len(rig.Bodies(statuses)) == 3 {
				rig.Fake.Refuse(w)
			} else {
				rig.Fake.ServeHTTP(w, r)
			}
			return nil
		}
		if first, second := rig.Publish(post), rig.Retry(post); first.Status != platforms.Failed || second.Status != platforms.Posted {
			t.Fatalf("outcomes %+v and %+v", first, second)
		}
		got := fake(rig).Statuses()
		if last := got[len(got)-1]; len(got) != 3 || last.Parent != got[1].ID || last.Visibility != "private" || last.Spoiler != "Food" || !last.Sensitive || last.Language != "en" {
			t.Errorf("got %+v", got)
		}
	})
	platformtest.Run(t, "a video arrives whole, and the account's own visibility is left alone", fixture, func(t *testing.T, rig *platformtest.Rig) {
		video := platformtest.Video(t, 300_000)
		video.Alt = "Kneading"
		rig.Publish(platformtest.WithMedia("", video))
		got := fake(rig).Statuses()[0]
		if got.Visibility != "" || got.Media[0].Description != "Kneading" || !platformtest.IsVideo(got.Media[0].Content, 300_000) {
			t.Errorf("visibility %q, alt %q, %d bytes", got.Visibility, got.Media[0].Description, len(got.Media[0].Content))
		}
	})
	platformtest.Run(t, "a rate limit is waited out to its reset", fixture, func(t *testing.T, rig *platformtest.Rig) {
		rig.OnPublish(1, func(w http.ResponseWriter, _ *http.Request) error { rig.Fake.Throttle(w); return nil })
		start := time.Now()
		rig.Publish(platformtest.Text("A"))
		if waited := fake(rig).Statuses()[0].Created.Sub(start); waited != 5*time.Minute {
			t.Errorf("waited %s on the fake clock", waited)
		}
	})
	platformtest.Run(t, "media that may have been purged is uploaded again", fixture, func(t *testing.T, rig *platformtest.Rig) {
		rig.OnPublish(1, func(w http.ResponseWriter, _ *http.Request) error {
			w.Header().Set("Retry-After", "90000")
			w.WriteHeader(http.StatusTooManyRequests)
			return nil
		})
		if got := rig.Publish(platformtest.WithMedia("A", platformtest.Image(t, 64, 48))); got.Status != platforms.Posted || len(rig.Bodies("/api/v2/media")) != 2 {
			t.Errorf("got %+v after %d uploads", got, len(rig.Bodies("/api/v2/media")))
		}
	})
}

func TestErrors(t *testing.T) {
	for name, tt := range map[string]struct {
		path   string
		status int
		body   string
		want   platforms.Outcome
	}{
		"a missing scope":    {statuses, 403, `{"error":"hors de portée"}`, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Reauth}},
		"a proxy's 403":      {statuses, 403, `<html>`, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused}},
		"no id for the post": {statuses, 200, `{}`, platforms.Outcome{Status: platforms.Posted}},
		"a file too large":   {"/api/v2/media", 413, `<html>`, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused}},
		"processing failed":  {"/api/v1/media/220001", 422, `{}`, platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused}},
		"an upload is gone":  {"/api/v1/media/220001", 404, `{}`, platforms.Outcome{Status: platforms.Posted}},
	} {
		platformtest.Run(t, name, fixture, func(t *testing.T, rig *platformtest.Rig) {
			rig.Reply(tt.path, tt.status, tt.body)
			got := rig.Publish(platformtest.WithMedia("A", platformtest.Video(t, 100)))
			if live := len(rig.Fake.Published()) == 1; got.Status != tt.want.Status || got.Kind != tt.want.Kind || live != (got.Status == platforms.Posted) {
				t.Errorf("got %+v with %q, want %+v", got, rig.Fake.Published(), tt.want)
			}
		})
	}
}

func TestLostReply(t *testing.T) {
	const text = "Oat bread today"
	copies := func(rig *platformtest.Rig) int { return strings.Count(strings.Join(rig.Fake.Published(), "\n"), text) }
	for newer, want := range map[int]platforms.Status{45: platforms.Posted, 400: platforms.Unconfirmed} {
		platformtest.Run(t, "behind newer posts, after the key has lapsed", fixture, func(t *testing.T, rig *platformtest.Rig) {
			rig.OnPublish(1, func(_ http.ResponseWriter, r *http.Request) error {
				rig.Fake.ServeHTTP(httptest.NewRecorder(), r)
				time.Sleep(2 * time.Hour)
				for range newer {
					fake(rig).Write("Rye")
				}
				return platformtest.ErrLostReply
			})
			if got := rig.Publish(platformtest.Text(text)); got.Status != want || copies(rig) != 1 {
				t.Errorf("behind %d: got %+v with %d copies", newer, got, copies(rig))
			}
		})
	}
	platformtest.Run(t, "is not mistaken for the same words posted before", fixture, func(t *testing.T, rig *platformtest.Rig) {
		fake(rig).Write(text)
		time.Sleep(6 * time.Minute)
		rig.Publish(platformtest.Text(text))
		rig.OnPublish(1, func(http.ResponseWriter, *http.Request) error { return platformtest.ErrLostReply })
		if got := rig.Publish(platformtest.Text(text)); got.Status != platforms.Posted || copies(rig) != 3 {
			t.Errorf("got %+v with %d copies, want a third", got, copies(rig))
		}
	})
	platformtest.Run(t, "a slow request is given time to show", serverThat(func(f *mastodontest.Fake) { f.IgnoresKey = true }), func(t *testing.T, rig *platformtest.Rig) {
		rig.OnPublish(1, func(http.ResponseWriter, *http.Request) error {
			time.AfterFunc(3*time.Second, func() { fake(rig).Write(text) })
			return platformtest.ErrLostReply
		})
		if got := rig.Publish(platformtest.Text(text)); got.Status != platforms.Posted || len(rig.Bodies(statuses)) != 1 {
			t.Errorf("got %+v after %d requests", got, len(rig.Bodies(statuses)))
		}
	})
	platformtest.Run(t, "listed late, while repeats answer 500", serverThat(func(f *mastodontest.Fake) { f.FailsOnRepeat = true }), func(t *testing.T, rig *platformtest.Rig) {
		start := time.Now()
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if strings.HasSuffix(r.URL.Path, mastodontest.UserID+"/statuses") && time.Since(start) < 20*time.Minute {
				platformtest.WriteJSON(w, http.StatusOK, []string{})
				return nil
			}
			if rig.Fake.ServeHTTP(w, r); rig.Fake.Publishes(r) && len(rig.Bodies(statuses)) == 1 {
				return platformtest.ErrLostReply
			}
			return nil
		}
		if got := rig.Publish(platformtest.Text(text)); got.Status != platforms.Posted || copies(rig) != 1 || len(rig.Bodies(statuses)) < 2 {
			t.Errorf("got %+v with %d copies after %d requests", got, copies(rig), len(rig.Bodies(statuses)))
		}
	})
}

func TestAnalytics(t *testing.T) {
	platformtest.Run(t, "a token that can only write asks for no reconnect", fixture, func(t *testing.T, rig *platformtest.Rig) {
		rig.Reply(statuses, 403, `{"error":"This action is outside the authorized scopes"}`)
		_, err := mastodon.Network.Analytics.Read(t.Context(), rig.Actor, []string{"1"})
		if err == nil || platforms.KindOf(err) != platforms.Refused || !strings.Contains(err.Error(), "refused the request") {
			t.Errorf("got %#v", err)
		}
	})
	for name, old := range map[string]bool{"several at once": false, "one by one on an old server": true} {
		platformtest.Run(t, name, serverThat(func(f *mastodontest.Fake) { f.Old = old }), func(t *testing.T, rig *platformtest.Rig) {
			rig.Publish(platformtest.Text("A"))
			id := rig.Progress.Receipts()[0].ID
			got, err := mastodon.Network.Analytics.Read(t.Context(), rig.Actor, []string{"deleted", id})
			want := map[string]platforms.Figures{id: {Likes: new(int64(3)), Comments: new(int64(2)), Shares: new(int64(5))}}
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%v\n%s", err, diff)
			}
		})
	}
}
