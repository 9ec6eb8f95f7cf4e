package tenant

import "strings"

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
func Transforms() []Transform { return []Transform{Digits, BRLocal, BRMobile} }

func (t Transform) apply(value string) string {
	if t == "" {
		return value
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, value)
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
		return ""
	case ninth == "":
		return area + "9" + line
	case ninth == "9":
		return area + line
	}
	return ""
}
