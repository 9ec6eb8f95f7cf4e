package instagram_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/instagram/instagramtest"
)

func photo(t *testing.T) platforms.Post {
	return media("Oat bread today", platformtest.Image(t, 40, 40))
}

func TestProcessingThatFails(t *testing.T) {
	for name, tt := range map[string]struct {
		state, reason, says string
		containers          int
	}{
		"stuck for ever": {"IN_PROGRESS", "", "still not ready after 1h", 1},
		"a bad format":   {"ERROR", "Error: Media upload has failed with error code 2207026", "2207026", 1},
		"a failed fetch": {"ERROR", "Error: Media upload has failed with error code 2207052", "public_url", 4},
		"expired":        {"EXPIRED", "", "expire", 4},
	} {
		t.Run(name, func(t *testing.T) {
			platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
				fake.Fate = func() (string, string) { return tt.state, tt.reason }
				metatest.Want(t, rig, photo(t), platforms.Failed, tt.says, "Nothing was published")
				if made := len(metatest.Posts(rig, "/media")); made != tt.containers || rig.Progress.Step != "process container" {
					t.Errorf("%d containers at step %q, want %d", made, rig.Progress.Step, tt.containers)
				}
			})
		})
	}
}

func TestARefusalOfALivePostIsNotBelieved(t *testing.T) {
	for _, fault := range []metatest.Fault{{Code: 4, Subcode: 2207051}, {Code: 4}, {Code: -1, Subcode: 2207032}, {Code: 9007, Subcode: 2207027}} {
		platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
			metatest.Once(rig, "_publish", func(w http.ResponseWriter, r *http.Request) error {
				// The post shows only some time after the refusal.
				time.AfterFunc(20*time.Second, func() { fake.ServeHTTP(httptest.NewRecorder(), r) })
				return fault.Answer(w, r)
			})
			metatest.Want(t, rig, photo(t), platforms.Posted)
			if receipt := rig.Progress.Receipts()[0]; len(fake.Posts) != 1 || receipt.ID != fake.Posts[0].ID || receipt.URL == "" {
				t.Errorf("%+v: %q published, receipt %+v", fault, fake.Published(), receipt)
			}
		})
	}
}

func TestNoSecondContainerFollowsAPostThatShowsLate(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		metatest.Once(rig, "_publish", func(w http.ResponseWriter, r *http.Request) error {
			time.AfterFunc(80*time.Second, func() { fake.ServeHTTP(httptest.NewRecorder(), r) })
			return metatest.Fault{Code: -1, Subcode: 2207032}.Answer(w, r)
		})
		metatest.Want(t, rig, photo(t), platforms.Posted)
		time.Sleep(time.Hour)
		if got := fake.Published(); len(got) != 1 {
			t.Errorf("published %q", got)
		}
	})
}

func TestTheDailyQuotaIsWaitedOut(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		began := time.Now()
		metatest.Once(rig, "_publish", metatest.Fault{Code: 9, Subcode: 2207042}.Answer)
		metatest.Want(t, rig, photo(t), platforms.Posted)
		if waited := fake.Posts[0].Created.Sub(began); waited < time.Hour || len(metatest.Posts(rig, "/media")) != 1 {
			t.Errorf("published after %s, want the same container after an hour", waited)
		}
	})
}

func TestAMissingContainerIsTriedAgainAndThenRebuilt(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		refused := 0
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if fake.Publishes(r) && len(metatest.Posts(rig, "/media")) == 1 {
				refused++
				return metatest.Fault{Code: 24, Subcode: 2207008}.Answer(w, r)
			}
			fake.ServeHTTP(w, r)
			return nil
		}
		metatest.Want(t, rig, photo(t), platforms.Posted)
		if refused < 3 || len(fake.Posts) != 1 {
			t.Errorf("the first container was tried %d times, and %q published", refused, fake.Published())
		}
	})
}

func TestAContainerThatExpiresInDoubtIsRebuilt(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			first := len(metatest.Posts(rig, "/media")) == 1
			switch {
			case first && fake.Publishes(r):
				return platformtest.ErrLostReply
			case first && len(metatest.Posts(rig, "_publish")) > 0:
				_, err := io.WriteString(w, `{"status_code":"EXPIRED"}`)
				return err
			}
			fake.ServeHTTP(w, r)
			return nil
		}
		metatest.Want(t, rig, photo(t), platforms.Posted)
		if sent := len(metatest.Posts(rig, "_publish")); sent != 2 || len(fake.Posts) != 1 {
			t.Errorf("%d publishing requests gave %q", sent, fake.Published())
		}
	})
}

func TestALostReplyBindsOnlyTheRightPost(t *testing.T) {
	for other, found := range map[string]bool{"Something else": true, "Oat bread today": false} {
		platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
			metatest.Once(rig, "_publish", func(w http.ResponseWriter, r *http.Request) error {
				defer func() { fake.Publish("", &metatest.Post{Text: other}, fake.View) }()
				return rig.LoseReply(w, r)
			})
			metatest.Want(t, rig, metatest.Commented(photo(t), "Order by noon"), platforms.Posted)
			id, warnings := rig.Progress.Receipts()[0].ID, rig.Progress.Warnings
			if found && (id != fake.Posts[0].ID || fake.Posts[2].Parent != id) || !found && (id != "" || len(warnings) != 2 || len(fake.Posts) != 2) {
				t.Errorf("beside %q: id %q, warnings %q, published %q", other, id, warnings, fake.Published())
			}
		})
	}
}

func TestAnIncompletePostWarns(t *testing.T) {
	platformtest.WithFake(t, instagramtest.Fixture(), func(t *testing.T, rig *rig, fake *fake) {
		metatest.Once(rig, "_publish", func(w http.ResponseWriter, r *http.Request) error {
			fake.ServeHTTP(httptest.NewRecorder(), r)
			_, err := io.WriteString(w, `{"id":`+fake.Posts[0].ID+`,"config_issue":"CAPTION_NOT_ATTACHED"}`)
			return err
		})
		metatest.Want(t, rig, photo(t), platforms.Posted)
		if got := rig.Progress.Warnings; len(got) != 1 || !strings.Contains(got[0], "CAPTION_NOT_ATTACHED") || len(fake.Posts) != 1 {
			t.Errorf("warnings %q, published %q", got, fake.Published())
		}
	})
}

func TestTheUsersTokenReadsWhatThePagesCannot(t *testing.T) {
	platformtest.WithFake(t, instagramtest.FacebookFixture(), func(t *testing.T, rig *rig, fake *fake) {
		fake.HidesFromPage = true
		metatest.Want(t, rig, photo(t), platforms.Posted)
	})
}

func TestABrokenUploadResumes(t *testing.T) {
	platformtest.WithFake(t, instagramtest.FacebookFixture(), func(t *testing.T, rig *rig, fake *fake) {
		var offsets []string
		rig.Intercept = func(w http.ResponseWriter, r *http.Request) error {
			if r.Host == "rupload.facebook.com" {
				if offsets = append(offsets, r.Header.Get("offset")); len(offsets) == 1 {
					r.Body = io.NopCloser(io.LimitReader(r.Body, 1234))
					return rig.LoseReply(w, r)
				}
			}
			fake.ServeHTTP(w, r)
			return nil
		}
		metatest.Want(t, rig, media("Kneading", platformtest.Video(t, 5000)), platforms.Posted)
		if strings.Join(offsets, " ") != "0 1234" || !platformtest.IsVideo(fake.Posts[0].Media[0], 5000) {
			t.Errorf("offsets %q gave %d bytes", offsets, len(fake.Posts[0].Media[0]))
		}
	})
}

func TestTheTokenGoesToNoOtherUploadHost(t *testing.T) {
	platformtest.WithFake(t, instagramtest.FacebookFixture(), func(t *testing.T, rig *rig, _ *fake) {
		metatest.Once(rig, "/media", func(w http.ResponseWriter, _ *http.Request) error {
			_, err := io.WriteString(w, `{"id":"1","uri":"https://rupload.facebook.com.example/1"}`)
			return err
		})
		metatest.Want(t, rig, media("Kneading", platformtest.Video(t, 500)), platforms.Failed, "no upload address")
		if len(rig.Requests) != 1 {
			t.Errorf("%d requests, want only the first", len(rig.Requests))
		}
	})
}
