package telegram

import (
	"context"

	"postern/platforms"
)

// Say sends an alert: plain text that pings nobody and previews no link, cut to the limit.
func Say(ctx context.Context, s *platforms.Session, text string) error {
	text = rules.Text.Cut(text)
	alert := textMessage{Text: text, Entities: muteMentions(text), Previews: &previews{Disabled: true}}
	before := chatID(s)
	_, err := sendText(ctx, s, alert)
	if chatID(s) != before {
		_, err = sendText(ctx, s, alert)
	}
	return err
}

type previews struct {
	Disabled bool `json:"is_disabled"`
}

// An entity's place is in UTF-16 units.
type entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
}

var mention = platforms.Pattern(`https?://\S+|\B@\w+`)

// muteMentions marks each @name as code, in which Telegram looks for no mention.
func muteMentions(text string) []entity {
	var entities []entity
	for _, at := range mention().FindAllStringIndex(text, -1) {
		if text[at[0]] == '@' {
			entities = append(entities, entity{Type: "code", Offset: platforms.UTF16.Count(text[:at[0]]), Length: at[1] - at[0]})
		}
	}
	return entities
}
