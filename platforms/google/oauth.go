// Package google is what Google's products share: OAuth, errors and paging.
package google

import (
	"context"
	"strings"
	"time"

	"postern/platforms"
)

// The products' scopes.
const (
	ScopeYouTube   = "https://www.googleapis.com/auth/youtube.force-ssl"
	ScopeBusiness  = "https://www.googleapis.com/auth/business.manage"
	ScopeAds       = "https://www.googleapis.com/auth/adwords"
	ScopeAnalytics = "https://www.googleapis.com/auth/analytics.readonly"
)

// RefreshAhead suits Google's tokens, which last an hour.
const RefreshAhead = 5 * time.Minute

// Steps is how to make the app, after the product's own APIs are enabled.
const Steps = "Make an OAuth client of type Web application, register the redirect address, " +
	"and set google_client_id and google_client_secret. " +
	"Publish the consent screen: while it is in Testing, Google ends every connection after 7 days."

// Settings declares a network's own app, and the shared one that it falls back to.
func Settings(name, label string) []platforms.Setting {
	return append(platforms.AppSettings(name, label), platforms.AppSettings("google", "Google")...)
}

// OAuth is Network.OAuth for a network that declares Settings and needs these scopes.
func OAuth(scopes ...string) func(context.Context, *platforms.Session) (platforms.OAuth, error) {
	return func(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
		// The id chooses the app, so that one app's id never goes with another's secret.
		app := s.Network.Name
		if s.Setting(app+"_client_id") == "" {
			app = "google"
		}
		return platforms.OAuth{
			AuthURL: "https://accounts.google.com/o/oauth2/v2/auth", TokenURL: "https://oauth2.googleapis.com/token",
			Scope: strings.Join(scopes, " "), PKCE: platforms.S256, Loopback: "127.0.0.1",
			// Without both, no refresh token comes.
			AuthParams: platforms.Values("access_type", "offline", "prompt", "consent"),
			Finish:     platforms.Requiring(s.Network.Label, scopes...),
		}.WithApp(s, app)
	}
}
