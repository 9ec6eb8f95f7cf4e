package linkedin

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"postern/platforms"
)

// In commentary, one of these left unescaped can cut the post short with no error.
const reserved = `\|{}@[]()<>#*_~`

var (
	// A mention's name and URN; a URL, whose # is no hashtag; a hashtag.
	element         = platforms.Pattern(`@\[([^\[\]\n]+)\](\(urn:li:(?:person|organization):[\w-]+\))|https?://\S+|(#\pN*\pL)`)
	hashtagTemplate = platforms.Pattern(`\{hashtag\|(.)\|([^}]*)\}`)
)

// commentary writes text in LinkedIn's "little" format, keeping hashtags and mentions live.
func commentary(text string) string {
	var out strings.Builder
	done := 0
	for _, at := range element().FindAllStringSubmatchIndex(text, -1) {
		start, isMention, isHashtag := at[0], at[2] >= 0, at[6] >= 0
		switch {
		case isMention:
			out.WriteString(escape(text[done:start]) + "@[" + escape(text[at[2]:at[3]]) + "]" + text[at[4]:at[5]])
		case isHashtag && startsWord(text[:start]):
			out.WriteString(escape(text[done:start]) + text[start:at[1]])
		default:
			continue
		}
		done = at[1]
	}
	return out.String() + escape(text[done:])
}

func startsWord(before string) bool {
	last, _ := utf8.DecodeLastRuneInString(before)
	return last != '/' && !unicode.In(last, unicode.Letter, unicode.Number, unicode.Mark)
}

func escape(text string) string {
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune(reserved, r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// sameCommentary allows for what LinkedIn rewrites: escapes, hashtags, spacing and long links.
func sameCommentary(sent, listed string) bool {
	words := func(little string) []string {
		return strings.Fields(hashtagTemplate().ReplaceAllString(strings.ReplaceAll(little, `\`, ""), "$1$2"))
	}
	return slices.EqualFunc(words(sent), words(listed), func(ours, theirs string) bool {
		return ours == theirs || strings.Contains(ours, "://") && strings.Contains(theirs, "://lnkd.in/")
	})
}
