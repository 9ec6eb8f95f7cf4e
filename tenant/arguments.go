package tenant

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
	"postern/tenant/internal/shape"
)

const maxArgument = 200

func badArgument(name, problem string) error {
	return fault.New(fault.Invalid, "The argument %s %s. Nothing was sent.", name, problem)
}

// bind checks the arguments and returns each param's transformed value. An empty one is not sent.
func (t *tool) bind(arguments []byte) ([]string, error) {
	given, ok := t.schema.Members(arguments)
	if !ok {
		return nil, fault.New(fault.Invalid, "The arguments must be a JSON object of strings. Nothing was sent.")
	}
	values := make([]string, len(given))
	for i, p := range t.Params {
		values[i] = p.Transform.apply(given[i].Str)
		if problem := t.problemWith(i, given[i], values[i]); problem != "" {
			return nil, badArgument(p.Name, problem)
		}
		if values[i] != "" && t.mimicsIdentity(p) {
			return nil, badArgument(p.Name, "must be left out, since the API could take it for the customer")
		}
	}
	return values, nil
}

// problemWith says what is wrong with an argument, if anything. It never quotes one, which may be a customer's identity.
func (t *tool) problemWith(i int, given gjson.Result, value string) string {
	p, identity := t.Params[i], i == t.identity
	switch {
	case given.Exists() && !t.schema.Properties[i].Fits(given):
		return "must be a string"
	case shape.Length(given.Str) > maxArgument:
		return fmt.Sprintf("is longer than %d characters", maxArgument)
	case identity && p.Transform != "" && strings.ContainsFunc(given.Str, unicode.IsLetter):
		// The digits of a user id such as BR.5500112233445 are a stranger's phone.
		return "is the customer's identity and holds a letter, so it is not a phone number"
	case identity && shape.Trim(oneLine(value)) == "":
		// Many APIs read a blank filter as no filter, and answer for everyone.
		return "is the customer's identity, and it is missing"
	case p.Required && given.Str == "":
		return "is required"
	case p.Required && value == "":
		return "is required and must hold digits"
	case p.In == InHeader && strings.ContainsFunc(value, unicode.IsControl):
		return "must not hold a line break or another control character"
	}
	return ""
}

// MaskedArguments returns a call's arguments for the audit log, as a JSON
// object of the declared ones only. Of the identity, wherever it appears,
// no more than the last four characters are left. It takes any input.
func (g *Gateway) MaskedArguments(tool string, arguments []byte) json.RawMessage {
	var shown Query
	if t := g.tools[tool]; t != nil {
		given, _ := t.schema.Members(arguments)
		for i, v := range given {
			if v.Exists() {
				shown = append(shown, Pair{t.Params[i].Name, t.mask(given, i)})
			}
		}
	}
	return marshal(shown)
}

func (t *tool) mask(given []gjson.Result, i int) string {
	text := given[i].Str
	switch {
	case given[i].Type != gjson.String:
		return "(not a string)"
	case i == t.identity:
		return maskIdentity(text)
	case t.identity >= 0:
		identity := given[t.identity].String()
		for _, form := range []string{identity, BRLocal.apply(identity)} {
			if len(form) > identityTail {
				text = strings.ReplaceAll(text, form, maskIdentity(form))
			}
		}
	}
	return fault.Clip(text, maxArgument)
}

const identityTail = 4

func maskIdentity(identity string) string {
	runes := []rune(identity)
	if len(runes) <= 2*identityTail {
		return "***"
	}
	return "***" + string(runes[len(runes)-identityTail:])
}

// Transform rewrites an argument into the form that the tenant's API stores.
type Transform string

// The transforms.
const (
	// Digits keeps 0 to 9.
	Digits Transform = "digits"
	// BRLocal is Digits without Brazil's country code.
	BRLocal Transform = "br_local"
	// BRMobile is BRLocal and, for an identity that finds nobody, a second try
	// with the mobile's ninth digit added or removed.
	BRMobile Transform = "br_mobile"
)

// Transforms lists them all.
var Transforms = []Transform{Digits, BRLocal, BRMobile}

func (t Transform) apply(value string) string {
	if t == "" {
		return value
	}
	digits := strings.Join(strings.FieldsFunc(value, func(r rune) bool { return r < '0' || r > '9' }), "")
	// 55 is also an area code. Only a number this long starts with the country code.
	if t != Digits && (len(digits) == 12 || len(digits) == 13) {
		return strings.TrimPrefix(digits, "55")
	}
	return digits
}

// otherForm returns the second spelling of a transformed identity, or "".
func (t Transform) otherForm(local string) string {
	if t != BRMobile || len(local) < 10 {
		return ""
	}
	area, ninth, line := local[:2], local[2:len(local)-8], local[len(local)-8:]
	switch {
	case line[0] < '6': // without the 9 it would be someone's landline
	case ninth == "":
		return area + "9" + line
	case ninth == "9":
		return area + line
	}
	return ""
}
