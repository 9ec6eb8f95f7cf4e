package meta

import (
	"context"
	"time"

	"postern/internal/lib/duration"
	"postern/platforms"
)

// Tokens are those of Instagram Login and Threads: one token that lasts 60
// days, and is traded for another while it is over a day old and still good.
type Tokens struct {
	Host string
	// Prefix begins the grant types: ig or th.
	Prefix string
}

// RefreshAhead is Network.RefreshAhead for Tokens. It lets Postern be off for a month.
const RefreshAhead = 30 * duration.Day

// LongLived completes a login, so that it ends in a long-lived token. The
// needed permissions are checked if the network says which it granted.
func (t Tokens) LongLived(s *platforms.Session, login platforms.OAuth, needed ...string) platforms.OAuth {
	login.Finish = func(ctx context.Context, short platforms.Grant) (platforms.Credential, error) {
		if err := short.Require(s.Network.Label, needed...); err != nil {
			return platforms.Credential{}, err
		}
		return trade(ctx, holding(s, short.Credential), t.Host+"/access_token",
			platforms.Values("grant_type", t.Prefix+"_exchange_token", "client_secret", login.ClientSecret, "access_token", short.Token))
	}
	return login
}

// Refresh is Network.Refresh. It needs no app.
func (t Tokens) Refresh(ctx context.Context, s *platforms.Session) (platforms.Credential, error) {
	return trade(ctx, s, t.Host+"/refresh_access_token",
		platforms.Values("grant_type", t.Prefix+"_refresh_token", "access_token", s.Credential.Token))
}

// Dated gives a pasted token with no stated expiry one that has it refreshed
// as soon as it is surely a day old. It would otherwise lapse unnoticed.
func Dated(credential platforms.Credential) platforms.Credential {
	if credential.Expires.IsZero() {
		credential.Expires = time.Now().Add(RefreshAhead + duration.Day + time.Hour)
	}
	return credential
}
