package youtube_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/youtube"
	"postern/platforms/networks/youtube/youtubetest"
)

func TestSuite(t *testing.T) { platformtest.Suite(t, youtubetest.Fixture(), youtubetest.Cases(t)...) }

func publish(t *testing.T, rig *platformtest.Rig, post platforms.Post) {
	t.Helper()
	if outcome := rig.Publish(post); outcome.Status != platforms.Posted {
		t.Fatalf("outcome %+v", outcome)
	}
}

func TestAcceptance(t *testing.T) {
	video := platformtest.Video(t, 10)
	with := func(name string, value any) platforms.Post {
		post := platformtest.WithMedia("Rye", video)
		post.Options = post.Options.With(name, value)
		return post
	}
	for problem, post := range map[string]platforms.Post{
		"no post of text alone":    platformtest.Text("Rye"),
		"takes no images":          platformtest.WithMedia("Rye", platformtest.Image(t, 8, 8)),
		"has 2 videos":             platformtest.WithMedia("Rye", video, video),
		"title is missing":         platformtest.WithMedia(" ", video),
		"description holds < or >": platformtest.WithMedia("Rye > wheat", video),
		"5,002 of 5,000 bytes":     platformtest.WithMedia(strings.Repeat("é", 2501), video),
		"503 of 500":               with("tags", slices.Repeat([]string{"a b"}, 84)),
		"category's number":        with("category_id", "Food"),
	} {
		if got := youtube.Network.Problems(platforms.Account{}, post).For(platformtest.Agent); !strings.Contains(got, problem) {
			t.Errorf("problems %q, want %q", got, problem)
		}
	}
}

func TestTheTitleIsTheStartOfTheText(t *testing.T) {
	for text, want := range map[string]string{
		"\nRye is back\r\nCome early": "Rye is back",
		strings.Repeat("a", 100):      strings.Repeat("a", 100),
		strings.Repeat("🇮🇪", 30):      strings.Repeat("🇮🇪", 24) + "…",
	} {
		platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
			publish(t, rig, platformtest.WithMedia(text, platformtest.Video(t, 10)))
			if got := fake.Videos[0]; got.Snippet.Title != want || got.Status.Privacy != "public" || got.Status.MadeForKids != nil {
				t.Errorf("got %+v, want it public, undeclared and titled %q", got, want)
			}
		})
	}
}

func TestOptionsAndTheChannelsDefaultsSurviveTheRelease(t *testing.T) {
	platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
		publish(t, rig, youtubetest.Cases(t)[1].Post)
		video := fake.Videos[0]
		want := youtubetest.Status{Upload: "processed", Privacy: "unlisted", License: "youtube", Embeddable: true, PublicStats: true, MadeForKids: new(false), SyntheticMedia: true}
		if diff := cmp.Diff(want, video.Status); diff != "" {
			t.Error(diff)
		}
		if s := video.Snippet; s.Title != "Sourdough in ten seconds" || s.CategoryID != "26" || len(s.Tags) != 2 || !video.Paid.Declared {
			t.Errorf("sent %+v", video)
		}
		if got := rig.Requests[0].URL.Query().Get("notifySubscribers"); got != "false" {
			t.Errorf("notifySubscribers is %q", got)
		}
	})
}

func TestAnUploadGoesOnFromWhatYouTubeHolds(t *testing.T) {
	platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
		const size = 10 << 20
		fake.Keep = 3 << 20
		var ranges []string
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			fake.ServeHTTP(w, r)
			if sent := r.Header.Get("Content-Range"); sent != "" {
				if ranges = append(ranges, strings.TrimSuffix(sent, "/10485760")); len(ranges) == 3 {
					fake.ExpireToken()
					return platformtest.ErrLostReply
				}
			}
			return nil
		}
		publish(t, rig, platformtest.WithMedia("Rye", platformtest.Video(t, size)))
		want := []string{"bytes *", "bytes 0-8388607", "bytes 3145728-10485759", "bytes *", "bytes *", "bytes 6291456-10485759", "bytes 9437184-10485759"}
		if !slices.Equal(ranges, want) || len(fake.Videos) != 1 || !platformtest.IsVideo(fake.Videos[0].Content, size) {
			t.Errorf("sent %q and made %d videos, or the file differs", ranges, len(fake.Videos))
		}
	})
}

func TestALostLastReply(t *testing.T) {
	for expires, videos := range map[bool]int{false: 1, true: 2} {
		platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
			rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
				if fake.ServeHTTP(w, r); len(fake.Videos) == 0 {
					return nil
				}
				if rig.Intercept = nil; expires {
					fake.ExpireUploads()
				}
				return platformtest.ErrLostReply
			}
			publish(t, rig, platformtest.WithMedia("Rye", platformtest.Video(t, 10)))
			if len(fake.Videos) != videos || len(fake.Published()) != 1 {
				t.Errorf("expired %t: %d videos with %q public, want %d with one public", expires, len(fake.Videos), fake.Published(), videos)
			}
		})
	}
}

func TestAVideoThatStaysPrivateFailsThePost(t *testing.T) {
	for words, set := range map[string]func(*youtubetest.Fake){
		"rejected (copyright)":   func(f *youtubetest.Fake) { f.Rejection = "copyright" },
		"still not ready":        func(f *youtubetest.Fake) { f.Polls = 1000 },
		"kept the video private": func(f *youtubetest.Fake) { f.Privacy = "private" },
	} {
		platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
			set(fake)
			outcome := rig.Publish(youtubetest.Cases(t)[0].Post)
			if outcome.Status != platforms.Failed || !strings.Contains(outcome.Message, words) || len(fake.Published()) > 0 {
				t.Errorf("outcome %+v with %q public, want %q", outcome, fake.Published(), words)
			}
		})
	}
}

func TestThePrivacyThatComesBackIsReported(t *testing.T) {
	platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
		post := youtubetest.Cases(t)[0].Post
		post.Options = post.Options.With("privacy", "private")
		publish(t, rig, post)
		fake.Privacy, post.Options = "unlisted", nil
		publish(t, rig, post)
		if got := rig.Progress.Warnings; len(fake.Published()) != 1 || len(got) != 1 || !strings.Contains(got[0], "unlisted, not public") {
			t.Errorf("warnings %q with %q visible", got, fake.Published())
		}
	})
}

func TestConnecting(t *testing.T) {
	platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
		want := platforms.Account{RemoteID: "UCbakery", Handle: "cornerbakery", Name: "Corner Bakery", Avatar: "https://yt3.ggpht.com/bakery", Followers: new(int64(1200))}
		if diff := cmp.Diff(want, rig.Actor.Account); diff != "" {
			t.Error(diff)
		}
		fake.NoChannel = true
		if _, err := youtube.Network.Identify(t.Context(), rig.Actor); err == nil || !strings.Contains(err.Error(), "no YouTube channel") {
			t.Errorf("an account with no channel gave %v", err)
		}
	})
}

func TestAnalyticsLeaveOutWhatYouTubeDoes(t *testing.T) {
	platformtest.WithFake(t, youtubetest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *youtubetest.Fake) {
		publish(t, rig, youtubetest.Cases(t)[0].Post)
		id := fake.Videos[0].ID
		got, err := youtube.Network.Analytics.Read(t.Context(), rig.Actor, []string{"deleted", id})
		if diff := cmp.Diff(map[string]platforms.Figures{id: {Views: new(int64(310)), Comments: new(int64(0))}}, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}
