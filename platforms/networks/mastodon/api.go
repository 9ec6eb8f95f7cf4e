package mastodon

import (
	"net/http"
	"net/url"

	"postern/platforms"
)

func api(s *platforms.Session, server string) platforms.API {
	return platforms.API{Session: s, Client: s.Guarded, Base: server, Classify: platforms.OnFailure(classify)}
}

// The reason may be translated, so only the status is relied on.
func classify(reply *platforms.Reply) *platforms.Error {
	var reason string
	reply.Decode(platforms.Member("error", &reason))
	switch {
	case reply.Status == http.StatusTooManyRequests:
		return reply.Error(platforms.Throttled, reason).After(reply.Wait("Retry-After", "X-RateLimit-Reset"))
	// A missing scope, or a login that is disabled or not yet approved. A 403 with no reason is a proxy's.
	case reply.Status == http.StatusForbidden && reason != "":
		return reply.Error(platforms.Reauth, reason)
	}
	return reply.ByStatus(reason)
}

// classifyConnecting explains a redirect: the domain in a handle need not be the server.
func classifyConnecting(reply *platforms.Reply) *platforms.Error {
	if to, err := url.Parse(reply.Header.Get("Location")); reply.Status/100 == 3 && err == nil && to.Host != "" {
		return reply.Error(platforms.Refused, "it redirects to "+to.Host+". If that is your server, give that address instead")
	}
	return classify(reply)
}
