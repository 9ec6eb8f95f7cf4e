package platforms

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsonargs"
	"postern/internal/lib/safehttp"
	"postern/internal/lib/suggest"
)

// OptionType is the JSON type of an option's value.
type OptionType string

// The types of option. An array holds strings.
const (
	String  OptionType = "string"
	Boolean OptionType = "boolean"
	Integer OptionType = "integer"
	Array   OptionType = "array"
)

// Option is something that a post can set on one network.
type Option struct {
	Name string     `json:"name"`
	Type OptionType `json:"type"`
	Enum []string   `json:"values,omitempty"`
	Doc  string     `json:"description"`
	// Destination marks an option that says where or to whom a post goes. Posts that differ in one are not the same post.
	Destination bool `json:"-"`
	// Default is the value of a destination that is left out, where that has a name.
	Default string `json:"-"`
	// NamedBy is the option that chooses this destination by its name.
	NamedBy string `json:"-"`
}

// CheckOptions finds the options that the network lacks or that have a wrong value.
func (n *Network) CheckOptions(rules Rules, options Options) []string {
	var problems []string
	for _, name := range slices.Sorted(maps.Keys(options)) {
		at := slices.IndexFunc(rules.Options, func(o Option) bool { return o.Name == name })
		if at < 0 {
			problems = append(problems, fmt.Sprintf("options: %s has no option %s.%s", n.Label, fault.Quote(name), rules.optionAdvice(name)))
		} else {
			problems = append(problems, rules.Options[at].check(options[name])...)
		}
	}
	return problems
}

func (r Rules) optionAdvice(unknown string) string {
	if len(r.Options) == 0 {
		return " Leave it out."
	}
	names := make([]string, len(r.Options))
	for i, option := range r.Options {
		names[i] = option.Name
	}
	return suggest.Hint(unknown, names) + " It has: " + strings.Join(names, ", ") + "."
}

func (o Option) check(value json.RawMessage) []string {
	if string(value) == "null" && len(o.Enum) == 0 {
		return nil // decodes as if it were left out
	}
	schema := jsonargs.Schema{Type: string(o.Type), Enum: o.Enum, Maximum: math.MaxInt32, Items: &jsonargs.Schema{Type: "string"}}
	return schema.Check("options."+o.Name, value)
}

// CheckLink finds the problem with an argument that must be a web address, if it has one.
func CheckLink(name, link string) []string {
	u, err := url.Parse(link)
	if err != nil || !safehttp.IsWebURL(u) || strings.Contains(link, " ") {
		return []string{fmt.Sprintf("%s is %s, which is no web address. Give a whole one, starting with https://.", name, fault.Quote(link))}
	}
	return nil
}

// CheckLinkOption is CheckLink for an option that may be left out.
func CheckLinkOption(option, link string) []string {
	if link == "" {
		return nil
	}
	return CheckLink("options."+option, link)
}
