package oauth_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"postern/internal/test/apptest"
	"postern/server"
	"postern/server/portal"
)

func TestEachEndpointLeadsFromItsURLToTheServer(t *testing.T) {
	s := newSite(t)
	paths := []string{server.MCPPath, server.MCPPath + "/", "/api/mcp/sse"}
	for _, e := range portal.Endpoints(s.Core) {
		paths = append(paths, e.Path)
	}
	for _, issuer := range []string{apptest.Address, "https://post.example"} {
		for _, path := range paths {
			// The requests keep the listener's Host, as a proxy's may.
			challenge := s.send(http.MethodPost, path, "{}").is(http.StatusUnauthorized).Header().Get("WWW-Authenticate")
			found := regexp.MustCompile(`^Bearer resource_metadata="` + issuer + `(\S+)", scope="read draft publish"$`).FindStringSubmatch(challenge)
			if found == nil {
				t.Fatalf("%s challenges with %s", path, challenge)
			}
			metadata := s.get(found[1]).is(http.StatusOK)
			equal(t, "resource", metadata.Get("resource").Str, issuer+path)
			equal(t, "its server", metadata.Get("authorization_servers.0").Str, issuer)
		}
		equal(t, "issuer", s.get("/.well-known/oauth-authorization-server").Get("issuer").Str, issuer)
		equal(t, "the root", s.get("/.well-known/oauth-protected-resource").Get("resource").Str, issuer)
		equal(t, "iss", s.client().asking("resource", issuer+"/mcp").consent().sentBack().Get("iss"), issuer)
		s.CLI("settings", "set", "public_url", "https://post.example")
	}
}

func TestTenantsAndRESTTakeNoTokens(t *testing.T) {
	s := newSite(t)
	token := s.client().asking("resource", apptest.Address).connect().Get("access_token").Str
	for path, method := range map[string]string{"/mcp/tenant": http.MethodPost, "/api/v1/posts": http.MethodGet} {
		refusal := s.send(method, path, "{}", "Authorization", "Bearer "+token).is(http.StatusUnauthorized)
		equal(t, path+" offers OAuth", strings.Contains(refusal.Header().Get("WWW-Authenticate"), "resource_metadata"), false)
		s.get("/.well-known/oauth-protected-resource" + path).is(http.StatusNotFound)
	}
}

func TestOnlyEndpointsWithoutCookiesAnswerOtherOrigins(t *testing.T) {
	c := newSite(t).client()
	const origin = "https://inspector.example"
	for _, path := range []string{"/oauth/token", "/oauth/register", "/oauth/revoke", "/.well-known/oauth-authorization-server", "/.well-known/oauth-protected-resource/mcp"} {
		header := c.send(http.MethodOptions, path, "", "Origin", origin).is(http.StatusNoContent).Header()
		equal(t, path, header.Get("Access-Control-Allow-Origin")+header.Get("Access-Control-Allow-Credentials"), "*")
		c.send(http.MethodOptions, "http://rebound.example"+path, "").is(http.StatusForbidden)
	}
	c.send(http.MethodPost, c.page(), "decision=allow&workspace=default&access=read", "Origin", origin, "Cookie", c.cookie).is(http.StatusForbidden)
	equal(t, "a call from there", c.agent(c.connect()).Post(apptest.Message("ping", nil), "Origin", origin).Code, http.StatusForbidden)
}
