package x

import (
	"context"
	"slices"
	"strings"

	"postern/platforms"
)

const scope = "tweet.read tweet.write users.read media.write offline.access"

type facts struct {
	// Premium accounts may write long posts.
	Premium bool `json:"premium,omitempty"`
}

func oauth(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
	return platforms.OAuth{
		AuthURL: "https://x.com/i/oauth2/authorize", TokenURL: base + "/oauth2/token",
		BasicAuth: true, Scope: scope, PKCE: platforms.S256, Loopback: "127.0.0.1",
		// X's word for a refresh token that is spent or revoked.
		Dead:   []string{"invalid_request"},
		Finish: platforms.Requiring("X", strings.Fields(scope)...),
	}.WithApp(s, "x")
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var me envelope[struct {
		ID           string `json:"id"`
		Username     string `json:"username"`
		Name         string `json:"name"`
		Avatar       string `json:"profile_image_url"`
		Subscription string `json:"subscription_type"`
		Metrics      struct {
			Followers *int64 `json:"followers_count"`
		} `json:"public_metrics"`
	}]
	query := platforms.Values("user.fields", "profile_image_url,subscription_type,public_metrics")
	if err := API(s).Get(ctx, "/users/me", query, &me); err != nil {
		return nil, err
	}
	user := me.Data
	if user.ID == "" {
		return nil, platforms.Errorf(platforms.Unknown, "X did not say whose token this is.")
	}
	account := platforms.Account{
		RemoteID: user.ID, Handle: user.Username, Name: user.Name, Avatar: user.Avatar, Followers: user.Metrics.Followers,
		Facts: platforms.MustJSON(facts{Premium: slices.Contains([]string{"Basic", "Premium", "PremiumPlus"}, user.Subscription)}),
	}
	return []platforms.Identity{{Account: account, Credential: s.Credential}}, nil
}
