package grants

import (
	"net/url"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
)

const (
	maxURL = 2000
	// Cursor registers this beside its loopback address, in one request.
	cursorRedirect = "cursor://anysphere.cursor-mcp/"
)

// parseURL accepts only visible ASCII, so that a host cannot be made to look like another,
// and nothing on which a browser and this parser might disagree.
func parseURL(text string) (*url.URL, bool) {
	odd := func(r rune) bool { return r <= ' ' || r > '~' || r == '\\' || r == '#' }
	u, err := url.Parse(text)
	if err != nil || len(text) > maxURL || strings.ContainsFunc(text+u.Host, odd) {
		return u, false
	}
	return u, u.User == nil && u.Hostname() != ""
}

// IsLoopback reports an address on the person's own computer.
func IsLoopback(u *url.URL) bool {
	return u.Scheme == "http" && slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, u.Hostname())
}

func checkRedirect(text string) error {
	if u, ok := parseURL(text); ok && (u.Scheme == "https" || IsLoopback(u) || strings.HasPrefix(text, cursorRedirect)) {
		return nil
	}
	return Refuse("invalid_redirect_uri", "The redirect address %s is refused. "+
		"Use https, or http on localhost, 127.0.0.1 or [::1], with no user or fragment.", fault.Quote(text))
}

// Redirect returns where a client's answer may go: exactly an address that it
// listed, but on loopback at any port (RFC 8252). A client that listed only one need not name it.
func Redirect(client db.Client, asked string) (*url.URL, error) {
	if asked == "" && len(client.RedirectURIs) == 1 {
		asked = client.RedirectURIs[0]
	}
	u, ok := parseURL(asked)
	if ok && slices.ContainsFunc(client.RedirectURIs, func(listed string) bool { return portless(listed) == portless(asked) }) {
		return u, nil
	}
	return nil, Refuse("invalid_request", "The client asked to be answered at %s, which is not an address that it listed. "+
		"Nothing was allowed.", fault.Quote(asked))
}

func portless(text string) string {
	if u, ok := parseURL(text); ok && IsLoopback(u) {
		return strings.Replace(text, u.Host, u.Hostname(), 1)
	}
	return text
}
