package linkedin

import (
	"net/http"
	"net/url"
	"strings"
	"time"

	"postern/internal/lib/duration"
	"postern/platforms"
)

const (
	host               = "https://api.linkedin.com"
	organizationPrefix = "urn:li:organization:"
)

// rest is the versioned API.
func rest(s *platforms.Session) platforms.API {
	header := http.Header{"Linkedin-Version": {s.Setting(versionSetting)}, "X-Restli-Protocol-Version": {"2.0.0"}}
	return platforms.API{Session: s, Base: host + "/rest", Header: header, Classify: platforms.OnFailure(classify)}
}

// v2 is the older API, which takes no version.
func v2(s *platforms.Session) platforms.API {
	return platforms.API{Session: s, Base: host + "/v2", Classify: platforms.OnFailure(classify)}
}

// encode escapes a URN for a path or query. PathEscape would leave its colons, which Rest.li reads as syntax.
func encode(urn string) string { return strings.ReplaceAll(url.QueryEscape(urn), "+", "%20") }

func isPage(account platforms.Account) bool {
	return strings.HasPrefix(account.RemoteID, organizationPrefix)
}

// These refusals have no code of their own.
var (
	notReady  = platforms.Pattern(`(?i)unable to obtain activity|(media|image|video).*(waiting.upload|still processing|not (yet )?(available|ready))`)
	duplicate = platforms.Pattern(`duplicate of (urn:li:\w+:\d+)`)
)

func classify(reply *platforms.Reply) *platforms.Error {
	var body struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	reply.Decode(&body)
	failure := reply.ByStatus(body.Message)
	switch {
	case failure.Kind == platforms.Throttled && failure.RetryAfter == 0 && strings.Contains(body.Message, " DAY "):
		return failure.After(time.Until(time.Now().Truncate(duration.Day).Add(duration.Day)))
	case failure.Kind != platforms.Refused:
	case reply.Status == http.StatusUpgradeRequired || body.Code == "VERSION_MISSING" || body.Code == "INVALID_VERSION":
		return failure.Advise("The operator must change the setting " + versionSetting + " to a current version, as YYYYMM. " +
			"Then retry the post.")
	case body.Code == "ACCESS_DENIED":
		failure.Kind = platforms.Reauth
		return failure.Advise("Check the app's products, and the member's role on the Page.")
	case notReady().MatchString(body.Code + " " + body.Message):
		failure.Kind = platforms.Pending
	default:
		if earlier := duplicate().FindStringSubmatch(body.Message); earlier != nil {
			return failure.Advise("The same post is live at " + permalink(earlier[1]) + ".")
		}
	}
	return failure
}
