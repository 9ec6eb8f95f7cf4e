package facebook_test

import (
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/facebook"
	"postern/platforms/networks/facebook/facebooktest"
)

type (
	rig  = platformtest.Rig
	fake = facebooktest.Fake
)

var (
	with  = platformtest.With
	text  = platformtest.Text
	media = platformtest.WithMedia
)

func TestSuite(t *testing.T) { platformtest.Suite(t, facebooktest.Fixture(), facebooktest.Cases(t)...) }

func TestAcceptance(t *testing.T) {
	video := func(width, height int, length time.Duration) platforms.Media {
		return platforms.Media{Type: platforms.MP4, Width: width, Height: height, Duration: length}
	}
	image, wide := platforms.Media{Type: platforms.WebP}, video(1920, 1080, time.Minute)
	metatest.CheckAcceptance(t, facebook.Network, map[string]metatest.Acceptance{
		"long text":            {Post: text(strings.Repeat("a", 63207)), Problem: "63,207 of 63,206"},
		"a wide video":         {Post: media("", wide)},
		"a wide Reel":          {Post: with(media("", wide), "reel", true), Problem: "a ratio of 1.78"},
		"a Reel's odd width":   {Post: with(media("", video(1088, 1920, time.Minute)), "reel", true)},
		"a small Reel":         {Post: with(media("", video(360, 640, time.Minute)), "reel", true), Problem: "540×960"},
		"a long Reel":          {Post: with(media("", video(1080, 1920, 91*time.Second)), "reel", true), Problem: "Cut it shorter"},
		"a Reel of an image":   {Post: with(media("", image), "reel", true), Problem: "needs a video"},
		"an image and a video": {Post: media("", image, wide), Problem: "Keep one kind"},
		"a link beside media":  {Post: with(media("", image), "link", "https://bakery.example"), Problem: "without media"},
		"half a link":          {Post: with(text("Menu"), "link", "bakery.example"), Problem: "no web address"},
		"a thread":             {Post: text("A", "B"), Problem: "no threads"},
	})
}

func TestWhatIsGivenIsSent(t *testing.T) {
	want := map[string]string{"link": "link=https://bakery.example/menu", "photo": "alt_text_custom=A loaf", "video": "title=Baking"}
	for _, c := range facebooktest.Cases(t) {
		platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
			metatest.Want(t, rig, c.Post, platforms.Posted)
			post, receipt := fake.Posts[0], rig.Progress.Receipts()[0]
			field, value, _ := strings.Cut(want[c.Name], "=")
			if post.Form.Get(field) != value || len(post.Media) != len(c.Post.Parts[0].Media) || receipt.ID != post.ID || !strings.HasPrefix(receipt.URL, "https://www.facebook.com/") {
				t.Errorf("%s: form %v with %d files, receipt %+v", c.Name, post.Form, len(post.Media), receipt)
			}
		})
	}
}

func TestATitleThatIsNotShownIsNoted(t *testing.T) {
	post := text("Oat bread today")
	post.Title = "Monday"
	if notes := facebook.Network.Notes(platforms.Account{}, post); len(notes) != 1 {
		t.Errorf("notes %q", notes)
	}
}

// The fake's chunks grow, so a resumed upload's guess at a length is wrong.
func TestAnUploadResumesAtEachChunk(t *testing.T) {
	for broken := 2; broken <= 6; broken++ {
		for _, arrived := range []bool{false, true} {
			platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
				rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
					if len(rig.Requests) != broken || arrived {
						fake.ServeHTTP(w, r)
					}
					if len(rig.Requests) == broken {
						return platformtest.ErrLostReply
					}
					return nil
				}
				metatest.Want(t, rig, media("How we bake", platformtest.Video(t, 12000)), platforms.Posted)
				// A start, five chunks and a finish; then the lost one, and one that is corrected.
				if sent := len(metatest.Posts(rig, "/videos")); sent > 9 || !platformtest.IsVideo(fake.Posts[0].Media[0], 12000) {
					t.Errorf("request %d broken: %d requests gave %d bytes", broken, sent, len(fake.Posts[0].Media[0]))
				}
			})
		}
	}
}

func TestAVideoThatFailsInProcessingFailsThePost(t *testing.T) {
	for _, reel := range []bool{false, true} {
		platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
			fake.VideoError = "Resolution too low"
			metatest.Want(t, rig, with(media("Kneading", platformtest.Video(t, 500)), "reel", reel), platforms.Failed, "Resolution too low. Nothing was published")
		})
	}
}

func TestAnOlderPostIsNotTakenForALostOne(t *testing.T) {
	platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		metatest.Want(t, rig, text("Oat bread today"), platforms.Posted)
		metatest.Once(rig, "/feed", func(http.ResponseWriter, *http.Request) error { return platformtest.ErrLostReply })
		metatest.Want(t, rig, text("Oat bread today"), platforms.Unconfirmed)
		if len(fake.Posts) != 1 {
			t.Errorf("published %q", fake.Published())
		}
	})
}

func TestARetryThatFacebookCallsADuplicateFindsTheFirstTry(t *testing.T) {
	platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		post := text("Oat bread today")
		rig.Intercept = rig.LoseReply
		metatest.Want(t, rig, post, platforms.Unconfirmed)
		rig.Intercept = nil
		if outcome := rig.Retry(post); outcome.Status != platforms.Posted || len(fake.Posts) != 1 || rig.Progress.Receipts()[0].ID != fake.Posts[0].ID {
			t.Errorf("outcome %+v with %q published", outcome, fake.Published())
		}
		metatest.Want(t, rig, post, platforms.Failed, "same content")
	})
}

func TestACommentWithoutItsPermissionOnlyWarns(t *testing.T) {
	platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		fake.Denied = []string{"pages_manage_engagement"}
		outcome := rig.Publish(metatest.Commented(text("Oat bread today"), "Order by noon"))
		if warnings := strings.Join(rig.Progress.Warnings, " "); outcome.Status != platforms.Posted || outcome.Kind == platforms.Reauth || !strings.Contains(warnings, "pages_manage_engagement") {
			t.Errorf("outcome %+v, warnings %q", outcome, warnings)
		}
	})
}

func TestLogin(t *testing.T) {
	fixture := facebooktest.Fixture()
	platformtest.WithFake(t, fixture, func(t *testing.T, rig *rig, fake *fake) {
		consent, credential, err := metatest.Exchange(t, rig.Actor, metatest.Code)
		if err != nil || credential.Token != metatest.UserToken || !strings.HasPrefix(consent, "https://www.facebook.com/v25.0/dialog/oauth?") || !strings.Contains(consent, "pages_manage_posts") {
			t.Errorf("%s gave %+v: %v", consent, credential, err)
		}
		fixture.Settings["facebook_config_id"], fake.Denied = "77", []string{"pages_manage_posts"}
		consent, _, err = metatest.Exchange(t, rig.Actor, metatest.Code)
		if !strings.Contains(consent, "config_id=77") || strings.Contains(consent, "scope=") {
			t.Errorf("Login for Business consents at %s", consent)
		}
		if err == nil || !strings.Contains(err.Error(), "did not grant pages_manage_posts.") {
			t.Errorf("a declined permission gave %v", err)
		}
	})
}

func TestConnectingListsThePagesThatCanBePostedTo(t *testing.T) {
	for token, want := range map[string]string{
		metatest.UserToken: "oatbakery facebook-page-token;Oat Cafe cafe-page-token;",
		metatest.PageToken: "oatbakery facebook-page-token;",
	} {
		platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, _ *fake) {
			rig.Actor.Credential = platforms.Credential{Token: token}
			identities, err := facebook.Network.Identify(t.Context(), rig.Actor)
			var got strings.Builder
			for _, identity := range identities {
				got.WriteString(identity.Account.Handle + " " + identity.Credential.Token + ";")
			}
			if err != nil || got.String() != want || identities[0].Account.RemoteID != metatest.PageID {
				t.Errorf("%s reached %q: %v", token, &got, err)
			}
			for _, r := range rig.Requests {
				if strings.Contains(r.URL.String(), token) {
					t.Errorf("the token is in %s", r.URL)
				}
			}
		})
	}
}

func TestFigures(t *testing.T) {
	platformtest.WithFake(t, facebooktest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		metatest.Want(t, rig, text("Gone"), platforms.Posted)
		metatest.Want(t, rig, text("Here"), platforms.Posted)
		gone, here := fake.Posts[0], fake.Posts[1]
		gone.Deleted = true
		for denied, want := range map[string]string{
			"":              `{"Views":300,"Likes":25,"Comments":3,"Shares":2}`,
			"read_insights": `{"Views":null,"Likes":null,"Comments":3,"Shares":2}`,
		} {
			fake.Denied = []string{denied}
			if got := metatest.Figures(t, rig.Actor, gone.ID, here.ID); !maps.Equal(got, map[string]string{here.ID: want}) {
				t.Errorf("without %q: %v, want %s", denied, got, want)
			}
		}
	})
}
