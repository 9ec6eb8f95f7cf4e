package google_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/google"
	"postern/platforms/google/googletest"
	"postern/platforms/networks/youtube/youtubetest"
)

func TestErrorsAreSorted(t *testing.T) {
	for _, tt := range []struct {
		status int
		error  string
		kind   platforms.Kind
		words  string
		wait   time.Duration
	}{
		// The test's clock starts at 16:00 Pacific.
		{403, `{"errors":[{"reason":"quotaExceeded"}]}`, platforms.Throttled, "midnight", 8*time.Hour + time.Minute},
		{400, `{"errors":[{"reason":"uploadLimitExceeded"}]}`, platforms.Throttled, "24 hours", 24 * time.Hour},
		{403, `{"errors":[{"reason":"rateLimitExceeded"}]}`, platforms.Throttled, "limiting", 0},
		{429, `{"details":[{"metadata":{"quota_limit_value":"300"}}]}`, platforms.Throttled, "limiting", 0},
		{429, `{"errors":[{"reason":"rateLimitExceeded"}],"details":[{"metadata":{"quota_limit_value":"0"}}]}`, platforms.Refused, "Ask Google for access", 0},
		{401, `{"errors":[{"reason":"youtubeSignupRequired"}]}`, platforms.Refused, "no YouTube channel", 0},
		{401, `{"status":"UNAUTHENTICATED"}`, platforms.Reauth, "credentials", 0},
		{403, `{"details":[{"reason":"ACCESS_TOKEN_SCOPE_INSUFFICIENT"}]}`, platforms.Reauth, "every permission", 0},
		{403, `{"details":[{"reason":"SERVICE_DISABLED"}]}`, platforms.Refused, "Enable this API", 0},
		{400, `{"message":"Invalid","details":[{"errors":[{"errorCode":{"requestError":"UNSUPPORTED_VERSION"},"message":"Too old."}]}]}`, platforms.Refused, "UNSUPPORTED_VERSION Too old", 0},
		{400, `{"message":"Invalid","details":[{"fieldViolations":[{"field":"read_mask","description":"Required"}]}]}`, platforms.Refused, "read_mask Required", 0},
		{404, `{"message":"No ` + googletest.Token + `"}`, platforms.Refused, "No [REDACTED]", 0},
		{503, `{"errors":[{"reason":"rateLimitExceeded"}]}`, platforms.Unknown, "fault", 0},
	} {
		synctest.Test(t, func(t *testing.T) {
			rig := platformtest.New(t, youtubetest.Fixture())
			rig.Actor.Renew = nil
			rig.Intercept = func(w http.ResponseWriter, _ *http.Request) error {
				platformtest.Answer(w, tt.status, `{"error":`+tt.error+`}`)
				return nil
			}
			got, ok := errors.AsType[*platforms.Error](google.API(rig.Actor).Get(t.Context(), "https://www.googleapis.com/", nil, nil))
			if !ok || got.Kind != tt.kind || !strings.Contains(got.Message, tt.words) || got.RetryAfter != tt.wait {
				t.Errorf("%d %s: got %#v, want kind %d, %q and a wait of %s", tt.status, tt.error, got, tt.kind, tt.words, tt.wait)
			}
		})
	}
}

func TestANetworksOwnAppComesFirstAndWhole(t *testing.T) {
	for want, settings := range map[string]map[string]string{
		"shared:shared-secret": {"google_client_id": "shared", "google_client_secret": "shared-secret", "youtube_client_secret": "own-secret"},
		"own:":                 {"google_client_id": "shared", "google_client_secret": "shared-secret", "youtube_client_id": "own"},
		":":                    {},
	} {
		fixture := youtubetest.Fixture()
		fixture.Settings = settings
		s := platformtest.New(t, fixture).Actor
		flow, err := s.Network.OAuth(t.Context(), s)
		if got := flow.ClientID + ":" + flow.ClientSecret; got != want || (err != nil) != (len(settings) == 0) {
			t.Errorf("settings %v gave %s, want %s: %v", settings, got, want, err)
		}
	}
}

func TestOAuth(t *testing.T) {
	rig := platformtest.New(t, youtubetest.Fixture())
	s, fake := rig.Actor, rig.Fake.(*youtubetest.Fake)
	connect := func() (platforms.Credential, error) {
		flow, _ := s.Network.OAuth(t.Context(), s)
		redirect, page := "http://"+flow.Loopback+":8484/api/oauth/callback/youtube", httptest.NewRecorder()
		fake.ServeHTTP(page, httptest.NewRequest(http.MethodGet, flow.ConsentURL(redirect, "state", "verifier"), nil))
		back, _ := url.Parse(page.Header().Get("Location"))
		return flow.Exchange(t.Context(), s, back.Query().Get("code"), redirect, "verifier")
	}
	if got, err := connect(); err != nil || got.RefreshToken == "" || got.Expires.IsZero() {
		t.Errorf("connecting gave %+v: %v", got, err)
	}

	fake.Granted = "openid"
	if _, err := connect(); err == nil || !strings.Contains(err.Error(), google.ScopeYouTube) {
		t.Errorf("an unticked scope gave %v", err)
	}

	fake.ExpireToken()
	if err := s.Renew(t.Context()); err != nil || s.Credential.Token == googletest.Token || s.Credential.RefreshToken != googletest.RefreshToken {
		t.Errorf("refreshing left %+v: %v", s.Credential, err)
	}

	fake.Revoked = true
	if err := s.Renew(t.Context()); err == nil || platforms.KindOf(err) != platforms.Reauth {
		t.Errorf("a revoked grant gave %v, want a reconnect", err)
	}
}
