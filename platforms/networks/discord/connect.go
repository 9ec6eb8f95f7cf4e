package discord

import (
	"context"
	"net/url"
	"strings"

	"postern/platforms"
)

type facts struct {
	GuildID string `json:"guild_id"`
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	if strings.Contains(s.Credential.Token, "thread_id=") {
		return nil, platforms.Errorf(platforms.Refused,
			"The webhook URL names a thread. Give it without ?thread_id=, and name the thread in the option thread_id.")
	}
	var webhook struct {
		ID        string `json:"id"`
		Name      string `json:"name"`
		Avatar    string `json:"avatar"`
		ChannelID string `json:"channel_id"`
		GuildID   string `json:"guild_id"`
	}
	if err := call(ctx, s, platforms.Request{}, &webhook); err != nil {
		return nil, err
	}
	if webhook.ChannelID == "" {
		return nil, platforms.Errorf(platforms.Refused,
			"That webhook belongs to no channel. Make one in a channel's settings, under Integrations.")
	}
	// The account is the channel, so a new webhook can replace a deleted one.
	account := platforms.Account{RemoteID: webhook.ChannelID, Handle: webhook.Name, Name: webhook.Name,
		Facts: platforms.MustJSON(facts{GuildID: webhook.GuildID})}
	if webhook.Avatar != "" {
		account.Avatar = "https://cdn.discordapp.com/avatars/" + url.PathEscape(webhook.ID) + "/" + url.PathEscape(webhook.Avatar) + ".png"
	}
	return s.Identities(account), nil
}
