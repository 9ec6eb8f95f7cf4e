package discord

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"postern/platforms"
)

var webhookURL = platforms.Pattern(`^https://(?:(?:ptb|canary|www)\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d+)/([\w-]+)/?(?:\?.*)?$`)

// call makes one request to the webhook, whose pasted URL is the session's token.
func call(ctx context.Context, s *platforms.Session, request platforms.Request, out any) error {
	found := webhookURL().FindStringSubmatch(strings.TrimSpace(s.Credential.Token))
	if found == nil {
		return platforms.Errorf(platforms.Refused,
			"That is not a Discord webhook URL. Give it as Copy Webhook URL gives it: https://discord.com/api/webhooks/ID/TOKEN.")
	}
	id, token := found[1], found[2]
	// Errors are scrubbed of the session's token, and only this part of the URL is ever sent.
	bare := *s
	bare.Credential = platforms.Credential{Token: token}
	request.Path, request.Anonymous = "https://discord.com/api/v10/webhooks/"+id+"/"+token, true
	// Discord may block a client that does not name itself in this form.
	request.Header = http.Header{"User-Agent": {"DiscordBot (Postern, 1)"}}
	_, err := platforms.API{Session: &bare, Classify: platforms.OnFailure(classify)}.Do(ctx, request, out)
	return err
}

const (
	unknownWebhook   = 10015
	invalidToken     = 50027
	forumNeedsThread = 220001
)

func classify(reply *platforms.Reply) *platforms.Error {
	var body struct {
		Code       int     `json:"code"`
		Message    string  `json:"message"`
		RetryAfter float64 `json:"retry_after"`
	}
	reply.Decode(&body)
	switch {
	case body.Code == unknownWebhook || body.Code == invalidToken:
		return reply.Error(platforms.Reauth, body.Message)
	case body.Code == forumNeedsThread:
		return platforms.Errorf(platforms.Refused,
			"This Discord channel is a forum. Set the option thread_name for a new forum post, or thread_id for an existing one.")
	case reply.Status == http.StatusTooManyRequests && body.RetryAfter > 0:
		return reply.Error(platforms.Throttled, body.Message).After(time.Duration(body.RetryAfter * float64(time.Second)))
	}
	return reply.ByStatus(body.Message)
}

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
