package meta_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"postern/internal/test/platformtest"
	"postern/platforms"
	"postern/platforms/meta"
	"postern/platforms/meta/metatest"
	"postern/platforms/networks/facebook/facebooktest"
)

func answered(t *testing.T, optional bool, answer func(http.ResponseWriter)) *platforms.Error {
	t.Helper()
	rig := platformtest.New(t, facebooktest.Fixture())
	rig.Intercept = func(w http.ResponseWriter, _ *http.Request) error { answer(w); return nil }
	api := meta.API(rig.Actor)
	if optional {
		api = api.Optional()
	}
	failure, _ := errors.AsType[*platforms.Error](api.Get(t.Context(), "/me", nil, nil))
	return failure
}

func coded(code, subcode int) string {
	return fmt.Sprintf(`{"error":{"message":"No.","type":"OAuthException","code":%d,"error_subcode":%d}}`, code, subcode)
}

func TestErrorsAreSorted(t *testing.T) {
	for name, tt := range map[string]struct {
		status int
		body   string
		kind   platforms.Kind
		says   string
	}{
		"a dead token":                          {400, coded(190, 463), platforms.Reauth, "code 190, subcode 463: No."},
		"a missing permission":                  {403, coded(200, 0), platforms.Reauth, "code 200"},
		"OAuthException alone is no dead token": {400, coded(100, 0), platforms.Refused, ""},
		"a rate limit as HTTP 400":              {400, coded(32, 0), platforms.Throttled, ""},
		"a spam block is no rate limit":         {400, coded(4, 2207051), platforms.Refused, ""},
		"a policy block":                        {400, coded(368, 0), platforms.Refused, ""},
		"a repeat":                              {400, coded(506, 0), platforms.Refused, "change the text"},
		"photos already posted may be ours":     {400, coded(100, 1366051), platforms.Unknown, ""},
		"a server fault as HTTP 400":            {400, coded(2, 0), platforms.Unknown, ""},
		"a bad parameter as HTTP 500":           {500, coded(100, 0), platforms.Unknown, ""},
		"a bad cover has a server fault's code": {400, coded(1, 2207057), platforms.Refused, ""},
		"not ready":                             {400, coded(9007, 2207027), platforms.Pending, ""},
		"a failed fetch":                        {400, coded(9004, 2207052), platforms.Stale, "public_url"},
		"an error under HTTP 200":               {200, coded(100, 0), platforms.Unknown, ""},
		"transient":                             {400, `{"error":{"code":-1,"is_transient":true}}`, platforms.Unknown, ""},
		"the message for people wins":           {400, `{"error":{"code":100,"message":"Invalid","error_user_msg":"Too tall"}}`, platforms.Refused, "Too tall"},
		"too many links":                        {500, `{"error":{"code":1,"message":"THREADS_API__LINK_LIMIT_EXCEEDED"}}`, platforms.Refused, ""},
		"WhatsApp's details":                    {400, `{"error":{"code":131047,"error_data":{"details":"Window closed"}}}`, platforms.Refused, "Window closed"},
		"error_data of another shape":           {400, `{"error":{"error_data":"x","code":17}}`, platforms.Throttled, ""},
		"a token endpoint":                      {400, `{"error_type":"OAuthException","code":400,"error_message":"Bad code"}`, platforms.Refused, "Bad code"},
		"the upload host":                       {400, `{"debug_info":{"retriable":true,"message":"Partial"}}`, platforms.Unknown, "Partial"},
		"a proxy's page":                        {502, `<html>`, platforms.Unknown, ""},
		"an echoed token":                       {400, `{"error":{"code":100,"message":"Bad ` + metatest.PageToken + `"}}`, platforms.Refused, "Bad [REDACTED]"},
	} {
		t.Run(name, func(t *testing.T) {
			got := answered(t, false, func(w http.ResponseWriter) { http.Error(w, tt.body, tt.status) })
			if got == nil || got.Kind != tt.kind || !strings.Contains(got.Message, tt.says) {
				t.Errorf("got %#v, want kind %d and %q", got, tt.kind, tt.says)
			}
		})
	}
}

func TestNamedWaits(t *testing.T) {
	if got := answered(t, false, metatest.NewServer().Throttle); got.RetryAfter != 7*time.Minute {
		t.Errorf("the usage header gave %+v, want 7m", got.RetryAfter)
	}
	if got := answered(t, false, metatest.Fault{Code: 9, Subcode: 2207042}.Write); got.Kind != platforms.Throttled || got.RetryAfter != time.Hour {
		t.Errorf("the daily quota gave %#v, want an hour's wait", got)
	}
}

func TestOptionalCallsAskForAReconnectOnlyForADeadToken(t *testing.T) {
	for code, want := range map[int]platforms.Kind{10: platforms.Refused, 200: platforms.Refused, 190: platforms.Reauth} {
		if got := answered(t, true, metatest.Fault{Code: code}.Write); got.Kind != want {
			t.Errorf("code %d gave kind %d, want %d", code, got.Kind, want)
		}
	}
}

func TestVersionIsASetting(t *testing.T) {
	fixture := facebooktest.Fixture()
	fixture.Settings[meta.Version.Name] = "v27.0"
	if got := meta.API(platformtest.New(t, fixture).Actor).Base; got != "https://graph.facebook.com/v27.0" {
		t.Errorf("base %s", got)
	}
}

func TestAnIDIsOneSegment(t *testing.T) {
	for seed := range 200 {
		id := rapid.StringOf(rapid.SampledFrom([]rune("/?#%&. é1_"))).Example(seed)
		address, err := url.Parse("https://graph.facebook.com" + meta.Path(id, "comments"))
		if err != nil {
			t.Fatal(err)
		}
		segments := strings.Split(address.EscapedPath(), "/")
		segments[1], _ = url.PathUnescape(segments[1])
		if !slices.Equal(segments, []string{"", id, "comments"}) {
			t.Errorf("id %q gave %s", id, address)
		}
	}
}
