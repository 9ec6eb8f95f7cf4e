package alerts

import (
	"context"
	"strings"

	"postern/platforms"
	"postern/platforms/networks/discord"
	"postern/platforms/networks/slack"
	"postern/platforms/networks/telegram"
)

// The kinds of webhook. Signed is for a program, and the rest send words to a person.
const (
	Signed   = "webhook"
	Ntfy     = "ntfy"
	Telegram = "telegram"
	Discord  = "discord"
	Slack    = "slack"
)

// Kinds lists them all.
var Kinds = []string{Signed, Ntfy, Telegram, Discord, Slack}

// Asks lists what a chat needs to be given. It is empty for the kinds that take a URL.
func Asks(kind string) []platforms.Ask {
	if c := chatOf(kind); c != nil {
		return c.network.Asks
	}
	return nil
}

type chat struct {
	network *platforms.Network
	say     func(context.Context, *platforms.Session, string) error
}

func chatOf(kind string) *chat {
	switch kind {
	case Telegram:
		return &chat{telegram.Network, telegram.Say}
	case Discord:
		return &chat{discord.Network, discord.Say}
	case Slack:
		return &chat{slack.Network, slack.Say}
	}
	return nil
}

// limit is the longest text that say does not cut.
func (c *chat) limit() platforms.Limit {
	limit := c.network.Rules(platforms.Account{}, nil).Text
	if c.network == discord.Network {
		// Any of Markdown's marks may gain a backslash.
		limit.Unit.Count = func(text string) (count int) {
			for _, r := range text {
				if count++; strings.ContainsRune("\\*_~`|[<>#-", r) {
					count++
				}
			}
			return count
		}
	}
	return limit
}

// ntfy turns a message of 4,096 bytes or more into a file.
var ntfyLimit = platforms.Limit{Max: 4095, Unit: platforms.Unit{Count: func(text string) int { return len(text) }}}

// split parts text between characters into pieces within the limit, so that a long caption loses nothing.
func split(text string, limit platforms.Limit) []string {
	var pieces []string
	for {
		cut := limit.Cut(text)
		piece := strings.TrimSuffix(cut, "…")
		// No piece at all means one character that is over the limit by itself.
		if cut == text || piece == "" {
			return append(pieces, cut)
		}
		pieces, text = append(pieces, piece), text[len(piece):]
	}
}
