// Package jsondepth refuses deeply nested JSON before anything parses it, since parsers recurse once for each level.
package jsondepth

import (
	"strings"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
)

// Max is the deepest nesting allowed in a request or a manifest.
const Max = 64

// Check returns a fault if data nests deeper than Max. It need not be valid JSON.
func Check(data []byte) error {
	if Exceeds(data, Max) {
		return fault.New(fault.Invalid, "The JSON is nested deeper than the limit of %d levels.", Max)
	}
	return nil
}

// Valid reports whether text is one JSON value of at most the given depth.
func Valid(text string, levels int) bool {
	// Counting brackets is much quicker than following them, and settles most texts.
	fewBrackets := strings.Count(text, "[")+strings.Count(text, "{") <= levels
	return (fewBrackets || !Exceeds(text, levels)) && gjson.Valid(text)
}

// Exceeds reports whether text nests deeper than the given number of levels.
func Exceeds[T string | []byte](text T, levels int) bool {
	depth, inString := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case inString && c == '\\':
			i++
		case inString:
		case c == '}' || c == ']':
			depth--
		case c == '{' || c == '[':
			if depth++; depth > levels {
				return true
			}
		}
	}
	return false
}
