package threads

import (
	"regexp"
	"sync"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"mvdan.cc/xurls/v2"
)

// emoji matches Unicode's Emoji property, which Go lacks, less the digits, #
// and *: those are emoji only in a keycap, which U+20E3 marks.
var emoji = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`[\x{1F000}-\x{1FAFF}\x{20E3}` +
		`©®‼⁉™ℹ↔-↙↩↪⌚⌛⌨⏏⏩-⏳⏸-⏺Ⓜ▪▫▶◀◻-◾☀-☄☎☑☔☕☘☝☠☢☣☦☪☮☯☸-☺♀♂♈-♓♟♠♣♥♦♨♻♾♿` +
		`⚒-⚗⚙⚛⚜⚠⚡⚧⚪⚫⚰⚱⚽⚾⛄⛅⛈⛎⛏⛑⛓⛔⛩⛪⛰-⛵⛷-⛺⛽✂✅✈-✍✏✒✔✖✝✡✨✳✴❄❇❌❎❓-❕❗❣❤` +
		`➕-➗➡➰➿⤴⤵⬅-⬇⬛⬜⭐⭕〰〽㊗㊙]`)
})

// length counts an emoji as its UTF-8 bytes, and other text by code point.
func length(text string) int {
	count := 0
	for clusters := graphemes.FromString(text); clusters.Next(); {
		if cluster := clusters.Value(); len(cluster) > 1 && emoji().MatchString(cluster) {
			count += len(cluster)
		} else {
			count += utf8.RuneCountInString(cluster)
		}
	}
	return count
}

func countLinks(text string) int {
	pattern := xurls.Relaxed()
	email := pattern.SubexpIndex("relaxedEmail")
	links := map[string]bool{}
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		if match[email] == "" {
			links[match[0]] = true
		}
	}
	return len(links)
}
