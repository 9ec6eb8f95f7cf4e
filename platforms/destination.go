package platforms

import (
	"cmp"
	"encoding/json"
	"strings"
)

// SameDestination reports whether two posts' options send them to the same place and audience.
func (r Rules) SameDestination(a, b Options) bool {
	for _, option := range r.Options {
		if option.Destination && !option.sameIn(a, b) {
			return false
		}
	}
	return true
}

// Destination spells out where the options send a post, and is "" for the account's usual place.
func (r Rules) Destination(options Options) string {
	var chosen []string
	for _, option := range r.Options {
		if !option.Destination {
			continue
		}
		if value := option.valueIn(options); value != option.Default {
			chosen = append(chosen, option.Name+"="+value)
		} else if name := option.nameIn(options); name != "" {
			chosen = append(chosen, option.NamedBy+"="+name)
		}
	}
	return strings.Join(chosen, "\n")
}

func (o Option) sameIn(a, b Options) bool {
	bothChosen := o.valueIn(a) != "" && o.valueIn(b) != ""
	bothNamed := o.nameIn(a) != "" && o.nameIn(b) != ""
	if bothNamed && !bothChosen {
		return o.nameIn(a) == o.nameIn(b)
	}
	return o.valueIn(a) == o.valueIn(b)
}

func (o Option) valueIn(options Options) string {
	return cmp.Or(plainValue(options[o.Name]), o.Default)
}

func (o Option) nameIn(options Options) string {
	return strings.ToLower(plainValue(options[o.NamedBy]))
}

// plainValue is an option's value as text. It is "" for one that is missing, null or false.
func plainValue(raw json.RawMessage) string {
	var text string
	if json.Unmarshal(raw, &text) == nil {
		return strings.TrimSpace(text)
	}
	if string(raw) == "false" {
		return ""
	}
	return string(raw)
}
