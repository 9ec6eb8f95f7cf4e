package shape

import (
	"strings"
	"unicode"
	"unicode/utf16"
)

// BOM is the byte order mark that some editors and APIs put before JSON.
const BOM = "\ufeff"

// Length counts UTF-16 code units, as the JavaScript platforms that call the
// gateway do.
func Length(text string) int {
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// Trim removes Unicode white space and U+FEFF from both ends.
func Trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}

// IsName reports whether text may name a tool, a parameter or a header.
func IsName(text string) bool {
	return text != "" && len(text) <= 64 && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '_' && r != '.' && r != '-'
	})
}
