package tenant

import (
	"math"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"postern/tenant/internal/shape"
)

// scalar prints a value on one line, or returns "" if it counts as absent.
func scalar(v gjson.Result) string {
	switch v.Type {
	case gjson.String:
		return shape.Trim(oneLine(strings.ToValidUTF8(v.Str, "\ufffd")))
	case gjson.Number:
		return number(v)
	case gjson.True, gjson.False:
		return v.Raw
	default:
		return ""
	}
}

// oneLine keeps a value from forging a line of its own.
func oneLine(text string) string {
	breaks := func(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }
	if !strings.ContainsFunc(text, breaks) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, breaks), " ")
}

func number(v gjson.Result) string {
	switch {
	case v.Num == 0:
		return "0"
	case isPlainInteger(v):
		return v.Raw
	case math.IsInf(v.Num, 0):
		return ""
	}
	// encoding/json prints a float64 as ECMAScript does.
	return string(marshal(v.Num))
}

func isPlainInteger(number gjson.Result) bool { return !strings.ContainsAny(number.Raw, ".eE") }
