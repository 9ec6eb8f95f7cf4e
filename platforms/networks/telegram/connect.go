package telegram

import (
	"cmp"
	"context"
	"strings"

	"postern/internal/lib/fault"
	"postern/platforms"
)

type facts struct {
	// ChatID is the number, since a channel's @name can pass to someone else.
	ChatID string `json:"chat_id"`
}

func chatID(s *platforms.Session) string { return platforms.FactsOf[facts](s.Account).ChatID }

type chat struct {
	ID        platforms.ID `json:"id"`
	Type      string       `json:"type"`
	Title     string       `json:"title"`
	FirstName string       `json:"first_name"`
	Username  string       `json:"username"`
}

var (
	tokenForm = platforms.Pattern(`^\d+:[\w-]+$`)
	chatForm  = platforms.Pattern(`^(?:(-?\d+)|(?:@|(?:https://)?t\.me/)?([A-Za-z]\w+))$`)
)

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	if !tokenForm().MatchString(s.Credential.Token) {
		return nil, platforms.Errorf(platforms.Refused,
			"That is not a Telegram bot token. Give it as @BotFather shows it: digits, a colon, then letters and digits.")
	}
	named := chatForm().FindStringSubmatch(strings.TrimSpace(s.Account.Handle))
	if named == nil {
		return nil, platforms.Errorf(platforms.Refused, "%s names no Telegram chat. "+
			"Give its @channel, or a chat id such as -1001234567890.", fault.Quote(s.Scrub(s.Account.Handle)))
	}
	bot, err := call[chat](ctx, s, "getMe", platforms.Form(nil))
	if err != nil {
		return nil, err
	}
	target, err := call[chat](ctx, s, "getChat", platforms.Form(platforms.Values("chat_id", cmp.Or(named[1], "@"+named[2]))))
	if err != nil {
		return nil, err
	}
	if err := mayPost(ctx, s, bot, target); err != nil {
		return nil, err
	}
	id := string(target.ID)
	account := platforms.Account{RemoteID: id, Handle: id, Name: cmp.Or(target.Title, target.FirstName),
		Facts: platforms.MustJSON(facts{ChatID: id})}
	if target.Username != "" && target.Type != "private" { // a bot can name a person only by id
		account.Handle = "@" + target.Username
	}
	return s.Identities(account), nil
}

func mayPost(ctx context.Context, s *platforms.Session, bot, target chat) error {
	if target.Type == "private" {
		return nil
	}
	member, err := call[struct {
		Status  string `json:"status"`
		CanPost bool   `json:"can_post_messages"`
		CanSend bool   `json:"can_send_messages"`
	}](ctx, s, "getChatMember", platforms.Form(platforms.Values("chat_id", string(target.ID), "user_id", string(bot.ID))))
	switch {
	case err != nil && platforms.KindOf(err) != platforms.Refused: // a channel's members are hidden from outsiders
		return err
	case target.Type == "channel" && !member.CanPost:
		return platforms.Errorf(platforms.Refused,
			"@%s may not post in that channel. Make it an administrator with the right to post messages.", bot.Username)
	case member.Status != "administrator" && member.Status != "member" && !member.CanSend:
		return platforms.Errorf(platforms.Refused, "@%s may not write in that group. Add it as a member that can send messages.",
			bot.Username)
	}
	return nil
}
