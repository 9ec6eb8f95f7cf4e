package x_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/x"
	"postern/platforms/networks/x/xtest"
)

func TestSuite(t *testing.T) { platformtest.Suite(t, xtest.Fixture(), xtest.Cases(t)...) }

func want(t *testing.T, outcome platforms.Outcome, status platforms.Status, words string) {
	t.Helper()
	if outcome.Status != status || !strings.Contains(outcome.Message, words) {
		t.Fatalf("outcome %+v, want status %d and %q", outcome, status, words)
	}
}

func TestAcceptance(t *testing.T) {
	long, gif := platformtest.Video(t, 10), xtest.Cases(t)[3].Post.Parts[0].Media[0]
	long.Duration = 21 * time.Minute
	for problem, post := range map[string]platforms.Post{
		"":                          platformtest.Text(strings.Repeat("a", 250)+" https://bakery.com/"+strings.Repeat("p", 101), "$4 or $5 for $RYE"),
		"(part 2) is too long":      platformtest.Text("One", strings.Repeat("🍞", 141)),
		"U+FEFF":                    platformtest.Text("\ufeffRye"),
		"more than one cashtag":     platformtest.Text("$RYE beats $OAT"),
		"GIF only by itself":        platformtest.WithMedia("", gif, platformtest.Image(t, 8, 8)),
		"X takes at most 20m":       platformtest.WithMedia("", long),
		"first_comment is too long": {Parts: []platforms.Part{{Text: "One"}}, FirstComment: strings.Repeat("a", 281)},
	} {
		if got := x.Network.Problems(platforms.Account{}, post).For(platformtest.Agent); !strings.Contains(got, problem) || problem == "" && got != "" {
			t.Errorf("problems %q, want %q", got, problem)
		}
	}
	long.Duration = 3 * time.Minute
	if notes := x.Network.Notes(platforms.Account{}, platformtest.WithMedia("See bakery.com", long)); len(notes) != 2 {
		t.Errorf("notes %q, want one on the video's length and one on the link's price", notes)
	}
}

func TestOptionsAndAltTextArrive(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		cases := xtest.Cases(t)
		post := cases[2].Post
		post.Options, post.FirstComment = cases[0].Post.Options, "Ask us"
		want(t, rig.Publish(post), platforms.Posted, "")
		if first := fake.Posts[0]; first.ReplySettings != "following" || !first.MadeWithAI || !first.PaidPartnership || fake.Posts[1].ReplySettings != "" {
			t.Errorf("sent %+v, then %+v", first, fake.Posts[1])
		}
		if fake.Uploads[0].Alt != "A rye loaf" || fake.Uploads[1].Alt != "" {
			t.Errorf("alt texts %q and %q", fake.Uploads[0].Alt, fake.Uploads[1].Alt)
		}
		if got := rig.Progress.Receipts()[0].URL; got != "https://x.com/cornerbakery/status/"+fake.Posts[0].ID {
			t.Errorf("permalink %s", got)
		}
	})
}

func TestARetriedThreadGoesOnFromTheRefusedPart(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		post := platformtest.Text("A", "B", "C")
		rig.OnPublish(3, func(w http.ResponseWriter, _ *http.Request) error { fake.Refuse(w); return nil })
		want(t, rig.Publish(post), platforms.Failed, "Parts 1 to 2 are live")
		want(t, rig.Retry(post), platforms.Posted, "")
		if !slices.Equal(fake.Published(), []string{"A", "B", "C"}) || fake.Posts[2].Reply.To != fake.Posts[1].ID {
			t.Errorf("published %q, the last in reply to %s", fake.Published(), fake.Posts[2].Reply.To)
		}
	})
}

func TestALaggingTimelineNeverCausesASecondCopy(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		post := platformtest.Text("Oat bread today")
		fake.Lag = 10 * time.Minute
		rig.OnPublish(1, rig.LoseReply)
		want(t, rig.Publish(post), platforms.Unconfirmed, "may be public")
		time.Sleep(20 * time.Minute)
		// X calls the resend a duplicate, which leads to the first copy.
		want(t, rig.Retry(post), platforms.Posted, "")
		if len(fake.Posts) != 1 || rig.Progress.Receipts()[0].ID != fake.Posts[0].ID {
			t.Errorf("published %q, with receipts %+v", fake.Published(), rig.Progress.Receipts())
		}
		want(t, rig.Publish(post), platforms.Failed, "duplicate content")
		// No try of this one was in doubt, so its retry fails too.
		want(t, rig.Retry(post), platforms.Failed, "duplicate content")
	})
}

func TestALookUpReadsPastNewerPostsAndNearMisses(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		rig.OnPublish(1, func(w http.ResponseWriter, r *http.Request) error {
			fake.ServeHTTP(w, r)
			for i := range 120 {
				fake.Posts = append(fake.Posts, &xtest.Post{ID: strconv.Itoa(1990000000000000100 + i), Created: time.Now(), Text: new("Menu at bakery.com today")})
			}
			return platformtest.ErrLostReply
		})
		want(t, rig.Publish(platformtest.Text("Menu at bakery.com")), platforms.Posted, "")
		if got := rig.Progress.Receipts()[0].ID; got != fake.Posts[0].ID {
			t.Errorf("took %s for the post", got)
		}
	})
}

func TestAPremiumAccountsLongPostIsSentAndFound(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fixture := xtest.Fixture()
		fixture.Fake = func() platformtest.Fake { fake := xtest.New(); fake.Premium = true; return fake }
		rig := platformtest.New(t, fixture)
		rig.OnPublish(1, rig.LoseReply)
		want(t, rig.Publish(platformtest.Text(strings.Repeat("Rye & oats. ", 100))), platforms.Posted, "")
	})
}

func TestAVideoResumesAtTheSegmentThatBroke(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		const size = 9 << 20
		appends := 0
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			fake.ServeHTTP(w, r)
			if strings.HasSuffix(r.URL.Path, "/append") {
				if appends++; appends == 2 {
					return platformtest.ErrLostReply
				}
			}
			return nil
		}
		want(t, rig.Publish(platformtest.WithMedia("Shaping", platformtest.Video(t, size))), platforms.Posted, "")
		if appends != 4 || len(fake.Uploads) != 1 || !platformtest.IsVideo(fake.Uploads[0].Content(), size) {
			t.Errorf("%d segments sent in %d uploads, or the file differs", appends, len(fake.Uploads))
		}
	})
}

func TestAVideoThatFailsProcessingFailsThePost(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		fake.Failure = "Unsupported video profile"
		want(t, rig.Publish(platformtest.WithMedia("", platformtest.Video(t, 10))), platforms.Failed, fake.Failure)
	})
}

func TestMediaThatLapsedIsUploadedAgain(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		rig.OnPublish(1, func(w http.ResponseWriter, _ *http.Request) error {
			w.Header().Set("X-Rate-Limit-Reset", strconv.FormatInt(time.Now().Add(25*time.Hour).Unix(), 10))
			w.WriteHeader(http.StatusTooManyRequests)
			return nil
		})
		want(t, rig.Publish(platformtest.WithMedia("", platformtest.Image(t, 8, 8))), platforms.Posted, "")
		if len(fake.Uploads) != 2 {
			t.Errorf("%d uploads, want 2", len(fake.Uploads))
		}
	})
}

func TestErrorsAreSorted(t *testing.T) {
	for _, tt := range []struct {
		status int
		body   string
		kind   platforms.Kind
		words  string
	}{
		{402, `{"title":"CreditsDepleted"}`, platforms.Refused, "Buy credits"},
		{429, `{"type":"https://api.twitter.com/2/problems/usage-capped"}`, platforms.Refused, "usage cap"},
		{429, `{"title":"Too Many Requests"}`, platforms.Throttled, "limiting"},
		{403, `{"type":"https://api.x.com/2/problems/client-forbidden"}`, platforms.Refused, "project and plan"},
		{403, `{"title":"Unsupported Authentication"}`, platforms.Reauth, "user's token"},
		{400, `{"errors":[{"message":"Bad id x-access-1","code":324}],"detail":"Invalid"}`, platforms.Refused, "Bad id [REDACTED]"},
		{200, `{"errors":[{"detail":"Could not find it"}]}`, platforms.Refused, "Could not find it"},
		{200, `{"errors":[{"type":"https://api.x.com/2/problems/internal-error"}]}`, platforms.Unknown, "fault"},
		{503, `<html>`, platforms.Unknown, "fault"},
	} {
		platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, _ *xtest.Fake) {
			rig.Intercept = func(w http.ResponseWriter, _ *http.Request) error {
				w.WriteHeader(tt.status)
				_, err := w.Write([]byte(tt.body))
				return err
			}
			got, ok := errors.AsType[*platforms.Error](x.API(rig.Actor).Get(t.Context(), "/tweets/1", nil, nil))
			if !ok || got.Kind != tt.kind || !strings.Contains(got.Message, tt.words) {
				t.Errorf("%d %s: got %+v, want kind %d and %q", tt.status, tt.body, got, tt.kind, tt.words)
			}
		})
	}
}

func TestConnectingAndRotatingTokens(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		s := rig.Actor
		if a := s.Account; a.RemoteID != xtest.UserID || a.Handle != "cornerbakery" || *a.Followers != 1200 {
			t.Errorf("account %+v", a)
		}
		flow, err := x.Network.OAuth(t.Context(), s)
		if err != nil {
			t.Fatal(err)
		}
		redirect, page := "http://"+flow.Loopback+":8484/api/oauth/callback/x", httptest.NewRecorder()
		fake.ServeHTTP(page, httptest.NewRequest(http.MethodGet, flow.ConsentURL(redirect, "state", "verifier"), nil))
		back, _ := url.Parse(page.Header().Get("Location"))
		if s.Credential, err = flow.Exchange(t.Context(), s, back.Query().Get("code"), redirect, "verifier"); err != nil || time.Until(s.Credential.Expires) != 2*time.Hour {
			t.Fatalf("exchange gave %+v: %v", s.Credential, err)
		}

		spent := s.Credential
		for _, text := range []string{"One", "Two"} {
			fake.ExpireToken()
			want(t, rig.Publish(platformtest.Text(text)), platforms.Posted, "")
		}
		s.Credential = spent
		if _, err := x.Network.Refresh(t.Context(), s); err == nil || platforms.KindOf(err) != platforms.Reauth {
			t.Errorf("a spent refresh token gave %v, want a reconnect", err)
		}
	})
}

func TestAnalyticsSkipDeletedPosts(t *testing.T) {
	platformtest.WithFake(t, xtest.Fixture(), func(t *testing.T, rig *platformtest.Rig, fake *xtest.Fake) {
		if got := rig.Actor.Setting(x.Network.Analytics.Switch); got != "off" {
			t.Errorf("collecting is %s by default", got)
		}
		rig.Publish(platformtest.Text("Rye"))
		id := fake.Posts[0].ID
		got, err := x.Network.Analytics.Read(t.Context(), rig.Actor, []string{"1", id})
		figures := platforms.Figures{Views: new(int64(310)), Likes: new(int64(12)), Comments: new(int64(0)), Shares: new(int64(4))}
		if diff := cmp.Diff(map[string]platforms.Figures{id: figures}, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
		if got, err := x.Network.Analytics.Read(t.Context(), rig.Actor, []string{"1"}); err != nil || len(got) > 0 {
			t.Errorf("only deleted posts gave %v: %v", got, err)
		}
	})
}
