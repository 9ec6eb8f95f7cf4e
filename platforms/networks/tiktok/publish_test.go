package tiktok_test

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/networks/tiktok"
	"postern/platforms/networks/tiktok/tiktoktest"
)

const (
	firstID   = "7400000000000000001"
	profile   = "https://www.tiktok.com/@cornerbakery"
	publishID = "v_pub_file~v2.0"
)

func TestSuite(t *testing.T) { platformtest.Suite(t, tiktoktest.Fixture(), tiktoktest.Cases(t)...) }

func against(fake *tiktoktest.Fake) platformtest.Fixture {
	fixture := tiktoktest.Fixture()
	fixture.Fake = func() platformtest.Fake { return fake }
	return fixture
}

func video(t *testing.T) platforms.Post {
	return platformtest.WithMedia("Shaping", platformtest.Video(t, 2000))
}

func photo(t *testing.T) platforms.Post {
	return platformtest.WithMedia("Rye", platformtest.Image(t, 16, 16))
}

var with = platformtest.With

func wantReceipt(t *testing.T, rig *platformtest.Rig, outcome platforms.Outcome, id, address string) {
	t.Helper()
	if receipts := rig.Progress.Receipts(); outcome.Status != platforms.Posted || receipts[0].ID != id || receipts[0].URL != address {
		t.Errorf("outcome %+v with %+v, want %s at %s", outcome, receipts, id, address)
	}
}

func TestRules(t *testing.T) {
	long := tiktoktest.Direct(video(t))
	long.Parts[0].Media[0].Duration = 4 * time.Minute
	rig := platformtest.New(t, tiktoktest.Fixture())
	for want, post := range map[string]platforms.Post{
		"no post of text alone":        platformtest.Text("Rye"),
		"2202 of 2,200":                platformtest.WithMedia(strings.Repeat("🥖", 1101), platformtest.Video(t, 10)),
		"privacy is missing":           with(video(t), "direct", true),
		"paid partnership":             with(with(tiktoktest.Direct(video(t)), "privacy", "SELF_ONLY"), "branded_content", true),
		"cover_timestamp cannot go":    with(video(t), "cover_timestamp", 1000),
		"branded_content cannot go":    with(video(t), "branded_content", true),
		"cover_timestamp applies only": with(photo(t), "cover_timestamp", 0),
		"ai_generated applies only":    with(tiktoktest.Direct(photo(t)), "ai_generated", true),
		"past the end":                 with(tiktoktest.Direct(video(t)), "cover_timestamp", 10_001),
		"takes at most 3m":             long,
	} {
		if got := rig.Problems(post); !strings.Contains(got, want) {
			t.Errorf("problems %q lack %q", got, want)
		}
	}
	for name, post := range map[string]platforms.Post{
		"a photo's long text":             platformtest.WithMedia(strings.Repeat("a", 4000), platformtest.Image(t, 8, 8)),
		"a long video for the inbox":      with(long, "direct", false),
		"a default for videos on a photo": with(tiktoktest.Direct(photo(t)), "allow_duet", true),
	} {
		if got := rig.Problems(post); got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestNotes(t *testing.T) {
	notes := func(post platforms.Post) string {
		return tiktok.Network.Notes(platforms.Account{}, post).For(platformtest.Agent)
	}
	got := notes(with(video(t), "privacy", "SELF_ONLY"))
	for _, want := range []string{"inbox", "carries no caption: an alert", "no effect on this kind of TikTok post: privacy."} {
		if !strings.Contains(got, want) {
			t.Errorf("notes %q lack %q", got, want)
		}
	}
	if got := notes(photo(t)) + notes(tiktoktest.Direct(video(t))); strings.Contains(got, "caption") {
		t.Errorf("notes %q deny a caption that is sent", got)
	}
}

func TestDirect(t *testing.T) {
	platformtest.Run(t, "sends the options within what the creator allows", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		post := with(with(with(tiktoktest.Direct(video(t)), "allow_stitch", true), "allow_duet", true), "cover_timestamp", 0)
		wantReceipt(t, rig, rig.Publish(post), firstID, profile+"/video/"+firstID)
		const want = `"post_info":{"title":"Shaping","privacy_level":"PUBLIC_TO_EVERYONE","disable_comment":true,"brand_content_toggle":false,"brand_organic_toggle":false,"disable_stitch":true,"video_cover_timestamp_ms":0}`
		if sent := rig.Bodies("/video/init/")[0]; !strings.Contains(sent, want) {
			t.Errorf("sent %s", sent)
		}
	})
	platformtest.Run(t, "links to photos as photos", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		wantReceipt(t, rig, rig.Publish(tiktoktest.Direct(photo(t))), firstID, profile+"/photo/"+firstID)
	})
	platformtest.Run(t, "a private post waits for no id", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		wantReceipt(t, rig, rig.Publish(with(tiktoktest.Direct(video(t)), "privacy", "SELF_ONLY")), publishID, profile)
		if len(rig.Progress.Warnings) > 0 || len(rig.Bodies("/status/fetch/")) > 3 {
			t.Errorf("warnings %q after %d polls", rig.Progress.Warnings, len(rig.Bodies("/status/fetch/")))
		}
	})
	platformtest.Run(t, "a post that stays in moderation ends with a warning", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if strings.HasSuffix(r.URL.Path, "/status/fetch/") {
				platformtest.Answer(w, 200, `{"data":{"status":"PUBLISH_COMPLETE"},"error":{"code":"ok"}}`)
			} else {
				rig.Fake.ServeHTTP(w, r)
			}
			return nil
		}
		wantReceipt(t, rig, rig.Publish(tiktoktest.Direct(video(t))), publishID, profile)
		if len(rig.Progress.Warnings) != 1 {
			t.Errorf("warnings %q", rig.Progress.Warnings)
		}
	})
	platformtest.Run(t, "an unaudited app is told the way out", against(&tiktoktest.Fake{Unaudited: true}), func(t *testing.T, rig *platformtest.Rig) {
		if outcome := rig.Publish(tiktoktest.Direct(video(t))); outcome.Status != platforms.Failed || !strings.Contains(outcome.Message, "leave the option direct off") {
			t.Errorf("outcome %+v", outcome)
		}
	})
}

func TestInbox(t *testing.T) {
	fake := &tiktoktest.Fake{}
	platformtest.Run(t, "is polled until the creator posts", against(fake), func(t *testing.T, rig *platformtest.Rig) {
		post := video(t)
		rig.Publish(post)
		if outcome := rig.Resume(post, nil); outcome.Status != platforms.HandedOver || outcome.Wait == 0 || rig.Progress.Receipts()[0].Ref != publishID {
			t.Fatalf("outcome %+v with %+v", outcome, rig.Progress.Receipts())
		}
		time.Sleep(48 * time.Hour)
		fake.PostInbox()
		wantReceipt(t, rig, rig.Resume(post, nil), firstID, profile+"/video/"+firstID)
	})
	platformtest.Run(t, "is not filled twice after a late failure", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		post := video(t)
		rig.Publish(post)
		rig.Reply("/status/fetch/", 200, `{"data":{"status":"FAILED","fail_reason":"internal"},"error":{"code":"ok"}}`)
		if outcome := rig.Resume(post, nil); outcome.Status != platforms.Failed || len(rig.Bodies("/init/")) != 1 {
			t.Errorf("outcome %+v", outcome)
		}
	})
}

func TestVerdicts(t *testing.T) {
	for reason, want := range map[string]platforms.Status{
		"internal": platforms.Posted, "photo_pull_failed": platforms.Posted, "spam_risk_too_many_posts": platforms.Posted,
		"picture_size_check_failed": platforms.Failed, "spam_risk_text": platforms.Failed, "auth_removed": platforms.Failed,
	} {
		platformtest.Run(t, reason, against(&tiktoktest.Fake{Failures: []string{reason}}), func(t *testing.T, rig *platformtest.Rig) {
			outcome := rig.Publish(tiktoktest.Direct(photo(t)))
			live := len(rig.Fake.Published())
			if outcome.Status != want || want == platforms.Posted && live != 1 || want == platforms.Failed && (live != 0 || !strings.Contains(outcome.Message, reason)) {
				t.Errorf("outcome %+v with %d published", outcome, live)
			}
		})
	}
}

func TestErrorsAreSortedByCodeWhateverTheStatus(t *testing.T) {
	for code, want := range map[string]platforms.Outcome{
		"invalid_params":                   {Status: platforms.Failed, Kind: platforms.Refused},
		"spam_risk_user_banned":            {Status: platforms.Failed, Kind: platforms.Refused},
		"scope_not_authorized":             {Status: platforms.Failed, Kind: platforms.Reauth},
		"rate_limit_exceeded":              {Kind: platforms.Throttled, Wait: time.Second},
		"spam_risk_too_many_pending_share": {Kind: platforms.Throttled, Wait: time.Hour},
		"internal_error":                   {Status: platforms.Unconfirmed, Kind: platforms.Refused},
	} {
		platformtest.Run(t, code, tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			rig.Reply("/content/init/", 200, `{"error":{"code":"`+code+`"}}`)
			if got := rig.Try(photo(t)); got.Status != want.Status || got.Kind != want.Kind || got.Wait != want.Wait || !strings.Contains(got.Message, code) {
				t.Errorf("outcome %+v, want %+v", got, want)
			}
		})
	}
}

func TestUpload(t *testing.T) {
	fake := &tiktoktest.Fake{}
	platformtest.Run(t, "resumes after a chunk's reply is lost", against(fake), func(t *testing.T, rig *platformtest.Rig) {
		const size = 64_000_001
		var ranges []string
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if r.Method == http.MethodPut {
				if ranges = append(ranges, r.Header.Get("Content-Range")); len(ranges) == 2 {
					fake.ServeHTTP(httptest.NewRecorder(), r)
					return platformtest.ErrLostReply
				}
			}
			fake.ServeHTTP(w, r)
			return nil
		}
		outcome := rig.Publish(platformtest.WithMedia("", platformtest.Video(t, size)))
		if outcome.Status != platforms.HandedOver || len(ranges) != 7 || ranges[6] != "bytes 50000000-64000000/64000001" || !platformtest.IsVideo(fake.Uploaded(), size) {
			t.Errorf("outcome %+v after %q", outcome, ranges)
		}
	})
	platformtest.Run(t, "a status that lags opens no second upload", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		puts := 0
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if strings.HasSuffix(r.URL.Path, "/status/fetch/") && puts < 4 {
				platformtest.Answer(w, 200, `{"data":{"status":"PROCESSING_UPLOAD"},"error":{"code":"ok"}}`)
				return nil
			}
			rig.Fake.ServeHTTP(w, r)
			if r.Method == http.MethodPut {
				if puts++; puts == 1 {
					return platformtest.ErrLostReply
				}
			}
			return nil
		}
		if outcome := rig.Publish(tiktoktest.Direct(video(t))); outcome.Status != platforms.Posted || len(rig.Bodies("/init/")) != 1 {
			t.Errorf("outcome %+v after %d starts", outcome, len(rig.Bodies("/init/")))
		}
	})
	for _, status := range []int{403, 404, 416} {
		platformtest.Run(t, "starts again at once after "+http.StatusText(status), tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
			rig.Reply("/video/", status, "")
			if outcome := rig.Publish(video(t)); outcome.Status != platforms.HandedOver || len(rig.Bodies("/init/")) != 2 || len(rig.Bodies("/video/")) != 2 {
				t.Errorf("outcome %+v after %d requests", outcome, len(rig.Requests))
			}
		})
	}
	platformtest.Run(t, "starts again once its address has lapsed", tiktoktest.Fixture(), func(t *testing.T, rig *platformtest.Rig) {
		post := tiktoktest.Direct(video(t))
		rig.Reply("/video/", 503, "")
		rig.Try(post)
		time.Sleep(2 * time.Hour)
		if outcome := rig.Resume(post, nil); outcome.Status != platforms.Posted || !slices.Equal(rig.Fake.Published(), []string{"Shaping"}) || len(rig.Bodies("/init/")) != 2 {
			t.Errorf("outcome %+v with %q", outcome, rig.Fake.Published())
		}
	})
}
