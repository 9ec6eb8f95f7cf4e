package discord

import (
	"context"
	"strings"

	"postern/platforms"
)

const suppressEmbeds = 1 << 2

// Say sends an alert: plain text that pings nobody and previews no link, cut to the limit.
func Say(ctx context.Context, s *platforms.Session, text string) error {
	limit := rules.Text
	limit.Unit.Count = func(text string) int { return rules.Text.Unit.Count(escapeMarkdown(text)) }
	_, err := send(ctx, s, message{Content: escapeMarkdown(limit.Cut(text)), Flags: suppressEmbeds})
	return err
}

var markdown = platforms.Pattern("https?://[^\\s<]+|[\\\\*_~`|\\[<>#]|(?m:^-)")

// Links are left alone, since a backslash would become part of the address.
func escapeMarkdown(text string) string {
	return markdown().ReplaceAllStringFunc(text, func(found string) string {
		if strings.HasPrefix(found, "http") {
			return found
		}
		return `\` + found
	})
}
