package mastodon

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/xurls/v2"

	"postern/platforms"
)

// unit counts as the server does: the content warning as written, a link at
// a fixed length, and a mention without its server.
func unit(urlLength int, spoiler string) platforms.Unit {
	name := fmt.Sprintf("characters (a link counts as %d)", urlLength)
	if spoiler != "" {
		name = fmt.Sprintf("characters (a link counts as %d, and the option spoiler_text counts too)", urlLength)
	}
	return platforms.Unit{Name: name, Count: func(text string) int {
		links := 0
		text = rewrite(text, func(string) string { links++; return "x" })
		return platforms.Graphemes.Count(spoiler+text) + links*(urlLength-1)
	}}
}

// Where a link ends, punctuation and a bracket that it did not open are left to the sentence.
const (
	pathCharacter = `[^\s\pZ<>()?]`
	brackets      = `\(` + pathCharacter + `+\)`
	path          = `/(?:(?:` + pathCharacter + `|` + brackets + `)*(?:[^\s\pZ<>()?!*"'「」;:=,.$%\[\]~&|@]|` + brackets + `))?`
	query         = `\?[^\s\pZ<>"\\{}]*[\pL\pN_&=#/-]`
	label         = `[\pL\pN_-]+`
	link          = `\b(?i:https?)://(?:` + label + `\.)+(?P<tld>` + label + `)(?::\d+)?(?:` + path + `)?(?:` + query + `)?`
	mention       = `(?P<user>(?:^|[^=/\pL\pN_])@\w+(?:[.-]+\w+)*)@[\pL\pN_]+(?:[.-]+[\pL\pN_]+)*`
)

var entities = platforms.Pattern(link + "|" + mention)

// rewrite passes each link through replace, and drops the server from each mention.
func rewrite(text string, replace func(link string) string) string {
	if !strings.Contains(text, "://") && !strings.Contains(text, "@") {
		return text
	}
	var out strings.Builder
	done := 0
	for _, at := range entities().FindAllStringSubmatchIndex(text, -1) {
		whole, tld, user := at[0:2], at[2:4], at[4:6]
		switch {
		case user[0] >= 0:
			out.WriteString(text[done:user[1]])
		case isTLD(strings.ToLower(text[tld[0]:tld[1]])):
			out.WriteString(text[done:whole[0]] + replace(text[whole[0]:whole[1]]))
		default:
			continue
		}
		done = whole[1]
	}
	return out.String() + text[done:]
}

// An address under any other ending is only text to Mastodon.
func isTLD(label string) bool {
	_, public := slices.BinarySearch(xurls.TLDs, label)
	return public || strings.HasPrefix(label, "xn--")
}

// sameText allows for what the server changes as it stores a status: the
// space around it, and how mentions are spelled.
func sameText(stored, written string) bool {
	plain := func(text string) string { return strings.TrimSpace(rewrite(text, strings.Clone)) }
	return strings.EqualFold(plain(stored), plain(written))
}
