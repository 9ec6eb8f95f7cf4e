package x

import (
	"regexp"
	"sync"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

const (
	linkWeight  = 23
	emojiWeight = 2
	// forbidden are the characters that make a text invalid.
	forbidden = "\uFFFE\uFEFF\uFFFF"
)

// Length is a text's weighted length, which X holds to 280. It takes linear time.
func Length(text string) int {
	text = norm.NFC.String(text)
	length, from := 0, 0
	for _, link := range links(text) {
		length += plainLength(text[from:link.start]) + linkWeight
		from = link.end
	}
	return length + plainLength(text[from:])
}

// emoji matches a keycap, a flag, or pictographs with their modifiers and joiners.
var emoji = sync.OnceValue(func() *regexp.Regexp {
	const pictograph = `[\p{So}\x{1F000}-\x{1FAFF}‼⁉ℹ↔⤴⤵◻-◾〰〽]\x{FE0F}?[\x{1F3FB}-\x{1F3FF}]?[\x{E0020}-\x{E007F}]*`
	return regexp.MustCompile(`^(?:[#*0-9]\x{FE0F}?\x{20E3}|[\x{1F1E6}-\x{1F1FF}]{2}|` + pictograph + `(?:\x{200D}` + pictograph + `)*)`)
})

func plainLength(text string) int {
	length := 0
	for clusters := graphemes.FromString(text); clusters.Next(); {
		cluster := clusters.Value()
		// A lone symbol such as © has its own weight.
		if _, first := utf8.DecodeRuneInString(cluster); first < len(cluster) {
			if sequence := emoji().FindString(cluster); len(sequence) > first {
				length += emojiWeight
				cluster = cluster[len(sequence):]
			}
		}
		for _, r := range cluster {
			length += weight(r)
		}
	}
	return length
}

func weight(r rune) int {
	if r <= 4351 || 8192 <= r && r <= 8205 || 8208 <= r && r <= 8223 || 8242 <= r && r <= 8247 {
		return 1
	}
	return 2
}
