package pinterest_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/pinterest/pinteresttest"
)

func TestSuite(t *testing.T) {
	platformtest.Suite(t, pinteresttest.Fixture(), pinteresttest.Cases(t)...)
}

func pin(options platforms.Options, media ...platforms.Media) platforms.Post {
	post := platformtest.WithMedia("Rye", media...)
	post.Options = options
	return post
}

func option(name string, value any) platforms.Options { return platforms.Options{}.With(name, value) }

func TestRules(t *testing.T) {
	image, video := platformtest.Image(t, 8, 8), platformtest.Video(t, 10)
	first, second := image, image
	first.Alt, second.Alt = "A loaf", "A bun"
	rig := platformtest.New(t, pinteresttest.Fixture())
	for want, post := range map[string]platforms.Post{
		"no post of text alone":   pin(nil),
		"802 of 800":              platformtest.WithMedia(strings.Repeat("🥖", 401), image),
		"board_id must be digits": pin(option("board_id", "../1"), image),
		"no web address":          pin(option("link", "javascript:void(0)"), image),
		"2,048":                   pin(option("link", "https://bakery.example/"+strings.Repeat("a", 2026)), image),
		"Make them all 8×8":       pin(nil, image, platformtest.Image(t, 8, 9)),
		"one alt text":            pin(nil, first, second),
		"at most 5":               pin(nil, image, image, image, image, image, image),
		"at most 1":               pin(nil, video, video),
		"one image as its cover":  pin(nil, video, image, image),
		"only to a video":         pin(option("cover_timestamp", 0), image),
		"Keep one":                pin(option("cover_timestamp", 0), video, image),
		"past the end":            pin(option("cover_timestamp", 10_001), video),
	} {
		if got := rig.Problems(post); !strings.Contains(got, want) {
			t.Errorf("problems %q lack %q", got, want)
		}
	}
}

func TestRequests(t *testing.T) {
	video := platformtest.Video(t, 2000)
	for want, post := range map[string]platforms.Post{
		`"title":"Rye","description":"Rye, baked today","link":"https://bakery.example/rye","alt_text":"A loaf"`: pinteresttest.Cases(t)[0].Post,
		`"cover_image_key_frame_time":0}`: pin(nil, video),
		`"cover_image_key_frame_time":2}`: pin(option("cover_timestamp", 2999), video),
		`"board_section_id":"77"`:         pin(option("board_section_id", "77"), video),
	} {
		platformtest.Run(t, want, pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			rig.Publish(post)
			if sent := rig.Bodies("/v5/pins"); len(sent) != 1 || !strings.Contains(sent[0], want) {
				t.Errorf("sent %q", sent)
			}
			if address := rig.Progress.Receipts()[0].URL; address != "https://www.pinterest.com/pin/813744226420795884/" {
				t.Errorf("permalink %s", address)
			}
			if post.Parts[0].HasVideo() && !platformtest.IsVideo(rig.Fake.(*pinteresttest.Fake).Uploaded(), 2000) {
				t.Error("the video changed on its way")
			}
		})
	}
}

func TestErrors(t *testing.T) {
	post := pin(nil, platformtest.Image(t, 8, 8))
	for says, tt := range map[string]struct {
		status int
		body   string
		kind   platforms.Kind
	}{
		"pinterest_sandbox": {403, `{"code":29,"message":"Apps with Trial access may not create Pins"}`, platforms.Refused},
		"not permitted.":    {403, `{"code":29,"message":"You are not permitted"}`, platforms.Refused},
		"business account":  {403, `{"code":6410}`, platforms.Refused},
		"own boards":        {404, `{"code":40}`, platforms.Refused},
		"credentials":       {401, `{"code":2}`, platforms.Reauth},
		"permissions":       {401, `{"code":3,"message":"Your token does not have sufficient permissions. Missing: ['boards:write']"}`, platforms.Reauth},
		"a public one":      {401, `{"code":3,"message":"Your token does not have sufficient permissions. Missing: ['pins:write_secret']"}`, platforms.Refused},
	} {
		platformtest.Run(t, says, pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			rig.Actor.Renew = nil
			rig.Reply("/v5/pins", tt.status, tt.body)
			if outcome := rig.Publish(post); outcome.Status != platforms.Failed || outcome.Kind != tt.kind || !strings.Contains(outcome.Message, says) {
				t.Errorf("outcome %+v", outcome)
			}
		})
	}
	platformtest.Run(t, "a rate limit names its wait", pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Intercept = func(w http.ResponseWriter, _ *http.Request) error { rig.Fake.Throttle(w); return nil }
		if outcome := rig.Try(pin(option("board_id", "1"), post.Parts[0].Media...)); outcome.Kind != platforms.Throttled || outcome.Wait != 42*time.Second {
			t.Errorf("outcome %+v", outcome)
		}
	})
	platformtest.Run(t, "a video that cannot be processed", pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Reply("/media/1", 200, `{"status":"failed"}`)
		if outcome := rig.Publish(pin(nil, platformtest.Video(t, 10))); outcome.Status != platforms.Failed || !strings.Contains(outcome.Message, "could not process") {
			t.Errorf("outcome %+v", outcome)
		}
	})
}

// The fake clock starts at 2000-01-01T00:00:00Z.
func TestALookUpTakesOnlyTheLostPin(t *testing.T) {
	post := pin(nil, platformtest.Image(t, 8, 8))
	for listed, want := range map[string]platforms.Status{
		`"description":"Rye","created_at":"2000-01-01T00:00:01"`:                            platforms.Posted,
		`"description":"Rye","created_at":"1999-12-31T19:00:01-05:00","link":null`:          platforms.Posted,
		`"description":"Rye","created_at":"1999-12-31T23:00:00"`:                            platforms.Unconfirmed,
		`"description":"Oat","created_at":"2000-01-01T00:00:01"`:                            platforms.Unconfirmed,
		`"description":"Rye","created_at":"2000-01-01T00:00:01","link":"https://a.example"`: platforms.Unconfirmed,
		`"description":"Rye","created_at":"2000-01-01T00:00:01","parent_pin_id":"5"`:        platforms.Unconfirmed,
	} {
		platformtest.Run(t, listed, pinteresttest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
				switch {
				case rig.Fake.Publishes(r):
					return platformtest.ErrLostReply
				case r.URL.Query().Has("bookmark"):
					platformtest.Answer(w, 200, `{"items":[{"id":"9",`+listed+`}],"bookmark":null}`)
				default:
					platformtest.Answer(w, 200, `{"items":[],"bookmark":"next"}`)
				}
				return nil
			}
			if outcome := rig.Publish(post); outcome.Status != want || len(rig.Bodies("/v5/pins")) != 1 {
				t.Errorf("outcome %+v", outcome)
			}
		})
	}
}
