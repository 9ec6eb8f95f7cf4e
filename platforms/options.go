package platforms

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"postern/internal/fault"
	"postern/internal/suggest"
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
			problems = append(problems, fmt.Sprintf("options: %s has no option %s. %s", n.Label, fault.Quote(name), rules.optionAdvice(name)))
		} else if want := rules.Options[at].want(options[name]); want != "" {
			problems = append(problems, fmt.Sprintf("options.%s must be %s.", name, want))
		}
	}
	return problems
}

func (r Rules) optionAdvice(unknown string) string {
	if len(r.Options) == 0 {
		return "Leave it out."
	}
	names := make([]string, len(r.Options))
	for i, option := range r.Options {
		names[i] = option.Name
	}
	return fmt.Sprintf("The nearest is %q; it has: %s.", suggest.Nearest(unknown, names), strings.Join(names, ", "))
}

// want describes the value that the option needs, or is "" if value will do.
func (o Option) want(value json.RawMessage) string {
	var text string
	switch {
	case o.Type == Boolean && json.Unmarshal(value, new(bool)) != nil:
		return "true or false"
	case o.Type == Integer && json.Unmarshal(value, new(uint32)) != nil:
		return "a whole number, 0 or more"
	case o.Type == Array && json.Unmarshal(value, new([]string)) != nil:
		return "an array of strings"
	case o.Type == String && json.Unmarshal(value, &text) != nil:
		return "a string"
	case len(o.Enum) > 0 && !slices.Contains(o.Enum, text):
		return "one of: " + strings.Join(o.Enum, ", ")
	}
	return ""
}

// CheckLink finds the problem with an argument that must be a web address, if it has one.
func CheckLink(name, link string) []string {
	u, err := url.Parse(link)
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || strings.Contains(link, " ") {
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
