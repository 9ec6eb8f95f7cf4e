package threads

import (
	"context"

	"postern/platforms"
	"postern/platforms/meta"
)

var tokens = meta.Tokens{Host: "https://graph.threads.com", Prefix: "th"}

func api(s *platforms.Session) platforms.API {
	return meta.At(s, tokens.Host, s.Setting(version.Name))
}

func oauth(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
	login, err := platforms.OAuth{
		AuthURL:  "https://threads.com/oauth/authorize",
		TokenURL: tokens.Host + "/oauth/access_token",
		Scope:    "threads_basic,threads_content_publish,threads_manage_replies,threads_read_replies,threads_manage_insights",
	}.WithApp(s, "threads")
	return tokens.LongLived(s, login), err
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var me struct {
		ID       platforms.ID
		Username string
		Picture  string `json:"threads_profile_picture_url"`
	}
	if err := api(s).Get(ctx, "/me", meta.Fields("id,username,threads_profile_picture_url"), &me); err != nil {
		return nil, err
	}
	id, err := meta.Required(s, me.ID)
	account := platforms.Account{RemoteID: id, Handle: me.Username, Name: me.Username, Avatar: me.Picture}
	return []platforms.Identity{{Account: account, Credential: meta.Dated(s.Credential)}}, err
}
