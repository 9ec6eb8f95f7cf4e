package mastodon

import (
	"net/http"
	"net/url"

	"postern/platforms"
)

func api(s *platforms.Session, server string) platforms.API {
	return platforms.API{Session: s, Client: s.Guarded, Base: server, Classify: classify}
}

// The reason may be translated, so only the status is relied on.
func classify(reply *platforms.Reply) *platforms.Error {
	if reply.OK() {
		return nil
	}
	var body struct {
		Error string `json:"error"`
	}
	reply.Decode(&body)
	switch {
	case reply.Status == http.StatusTooManyRequests:
		return reply.Error(platforms.Throttled, body.Error).After(reply.Wait("Retry-After", "X-RateLimit-Reset"))
	// A missing scope, or a login that is disabled or not yet approved. A 403 with no reason is a proxy's.
	case reply.Status == http.StatusForbidden && body.Error != "":
		return reply.Error(platforms.Reauth, body.Error)
	}
	return reply.ByStatus(body.Error)
}

// classifyConnecting explains a redirect: the domain in a handle need not be the server.
func classifyConnecting(reply *platforms.Reply) *platforms.Error {
	if to, err := url.Parse(reply.Header.Get("Location")); reply.Status/100 == 3 && err == nil && to.Host != "" {
		return reply.Error(platforms.Refused, "it redirects to "+to.Host+". If that is your server, give that address instead")
	}
	return classify(reply)
}
