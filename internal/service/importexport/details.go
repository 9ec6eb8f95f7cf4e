package importexport

import (
	"encoding/json"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/importexport/sheet"
	"postern/platforms"
)

// fitted is a row's content as one network takes it.
type fitted struct {
	db.Content
	label    string
	rules    platforms.Rules
	problems fault.Problems
}

// fit gives each of a row's details its meaning on the account's network.
func fit(row *sheet.Row, network *platforms.Network, rules platforms.Rules) (db.Content, fault.Problems) {
	f := fitted{Content: row.Content, label: network.Label, rules: rules}
	for _, detail := range row.Details {
		if detail.Network != "" && detail.Network != network.Name {
			continue
		}
		switch detail.Kind {
		case sheet.Title:
			if f.Title == "" || detail.Network != "" {
				f.Title = detail.Value
			}
		case sheet.Link:
			f.link(detail)
		case sheet.Format:
			f.format(detail)
		case sheet.Option:
			f.option(detail)
		case sheet.Unknown:
			// Templates fill the switches that they do not use with false.
			if yes, isFlag := sheet.Flag(detail.Value); yes || !isFlag {
				f.cannot("Postern has no use for the column %s", detail)
			}
		}
	}
	return f.Content, f.problems
}

func (f *fitted) cannot(what string, detail sheet.Detail) {
	name := fault.Quote(detail.Column)
	f.problems.Add(what+".", name).Then(advice.IgnoreColumn(name))
}

func (f *fitted) declared(name string) (platforms.Option, bool) {
	at := slices.IndexFunc(f.rules.Options, func(option platforms.Option) bool { return option.Name == name })
	if at < 0 {
		return platforms.Option{}, false
	}
	return f.rules.Options[at], true
}

func (f *fitted) set(name string, value any) {
	f.Options = map[string]json.RawMessage(platforms.Options(f.Options).With(name, value))
}

// link is the network's own link where that can go with the post, and otherwise ends the text.
func (f *fitted) link(detail sheet.Detail) {
	if _, has := f.declared("link"); has && (f.rules.NeedsMedia || len(f.Media) == 0) && strings.Count(detail.Value, "://") == 1 {
		f.set("link", detail.Value)
	} else {
		f.Text = sheet.Append(f.Text, " ", detail.Value)
	}
}

// The formats that follow from a post's files.
var plainFormats = []string{"post", "feed", "standard", "publication", "text", "link", "image", "photo", "carousel", "video", "short"}

func (f *fitted) format(detail sheet.Detail) {
	name := strings.ToLower(detail.Value)
	_, isOption := f.declared(name)
	_, hasReels := f.declared("share_to_feed")
	switch {
	case isOption && (name == "story" || name == "reel"):
		f.set(name, true)
	case slices.Contains(plainFormats, name), name == "reel" && hasReels:
	default:
		f.cannot("The column %s asks for a kind of post that Postern does not make on "+f.label, detail)
	}
}

func (f *fitted) option(detail sheet.Detail) {
	name, negated := strings.CutPrefix(detail.Option, "!")
	option, has := f.declared(name)
	yes, isFlag := sheet.Flag(detail.Value)
	switch {
	case !has:
		f.cannot("The column %s means nothing on "+f.label, detail)
	case option.Type == platforms.Boolean && isFlag:
		f.set(name, yes != negated)
	case option.Type == platforms.Array:
		f.set(name, sheet.Split(detail.Value))
	default:
		value := detail.Value
		if at := slices.IndexFunc(option.Enum, func(known string) bool { return strings.EqualFold(known, value) }); at >= 0 {
			value = option.Enum[at]
		}
		f.set(name, value)
	}
}
