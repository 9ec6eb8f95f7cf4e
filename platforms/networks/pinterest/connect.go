package pinterest

import (
	"cmp"
	"context"
	"strings"

	"postern/platforms"
)

// Creating a Pin needs boards:write too.
var scopes = []string{"user_accounts:read", "boards:read", "boards:write", "pins:read", "pins:write"}

func oauth(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
	return platforms.OAuth{
		AuthURL: "https://www.pinterest.com/oauth/", TokenURL: api(s).Base + "/oauth/token",
		BasicAuth: true, Scope: strings.Join(scopes, ","), Loopback: "localhost", Finish: platforms.Requiring("Pinterest", scopes...),
		// Older apps otherwise get a refresh token that cannot be renewed.
		TokenParams: platforms.Values("continuous_refresh", "true"),
		// "The authorization grant is invalid".
		Dead: []string{"283"},
	}.WithApp(s, "pinterest")
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var user struct {
		ID        string `json:"id"`
		Username  string `json:"username"`
		Business  string `json:"business_name"`
		Avatar    string `json:"profile_image"`
		Followers *int64 `json:"follower_count"`
	}
	err := api(s).Get(ctx, "/user_account", nil, &user)
	if err := s.Expect(err, "account id", user.ID != ""); err != nil {
		return nil, err
	}
	account := platforms.Account{
		RemoteID: user.ID, Handle: user.Username, Name: cmp.Or(user.Business, user.Username), Avatar: user.Avatar,
		Followers: user.Followers,
		Facts:     platforms.MustJSON(facts{Sandbox: inSandbox(s)}),
	}
	return s.Identities(account), nil
}
