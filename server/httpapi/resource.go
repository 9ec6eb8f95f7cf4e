package httpapi

import (
	"fmt"
	"net/http"
	"strings"

	"postern/internal/service/access"
)

// The scheduler's endpoints, and where RFC 9728 puts an endpoint's metadata.
const (
	MCPPath              = "/api/mcp/mcp"
	SSEPath              = "/api/mcp/sse"
	ResourceMetadataPath = "/.well-known/oauth-protected-resource"
)

// resourceAt is the OAuth resource that a path belongs to, or "" where no access token is taken.
func resourceAt(path string) string {
	path = strings.TrimSuffix(path, "/")
	portal := strings.HasPrefix(path+"/", "/mcp/") && !strings.HasPrefix(path+"/", "/mcp/tenant/")
	if portal || path == MCPPath || path == SSEPath {
		return path
	}
	return ""
}

// Address is the OAuth issuer, and starts every resource. The request's Host has passed CheckHost.
func (a *Auth) Address(r *http.Request) string {
	// Loading picks up an address that was set a moment ago. If it fails, the last one loaded serves.
	_, _ = a.App.Settings.Load(a.App.Store.Reader)
	return a.App.Settings.Latest().Address("http://" + strings.ToLower(r.Host))
}

// identify finds who holds the request's key or, on an endpoint that takes one, its access token.
func (a *Auth) identify(r *http.Request) (access.Caller, error) {
	credential := Bearer(r)
	if strings.HasPrefix(credential, access.TokenPrefix) {
		if resource := resourceAt(r.URL.Path); resource != "" {
			return a.App.Callers.ByToken(credential, resource)
		}
	}
	return a.App.Callers.ByKey(credential)
}

// offerOAuth tells a client that is refused where it can get a token, if one would do.
func (a *Auth) offerOAuth(w http.ResponseWriter, r *http.Request) {
	if resourceAt(r.URL.Path) == "" {
		return
	}
	challenge := fmt.Sprintf(`Bearer resource_metadata=%q, scope=%q`, a.Address(r)+ResourceMetadataPath+r.URL.EscapedPath(), access.Scopes)
	if Bearer(r) != "" {
		challenge += `, error="invalid_token"`
	}
	w.Header().Set("WWW-Authenticate", challenge)
}
