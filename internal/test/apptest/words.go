package apptest

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"postern/internal/lib/jsonargs"
	"postern/server/scheduler"
)

// AgentsWords matches the names of the scheduler's tools and of their
// arguments, but for those that are ordinary words or that people use too.
func (a *App) AgentsWords() *regexp.Regexp {
	names := map[string]bool{}
	var addArguments func(*jsonargs.Schema)
	addArguments = func(schema *jsonargs.Schema) {
		if schema.Items != nil {
			addArguments(schema.Items)
		}
		for _, property := range schema.Properties {
			names[property.Name] = true
			addArguments(property.Schema)
		}
	}
	for _, tool := range scheduler.Tools(a.Core, a.Dir) {
		names[tool.Name] = true
		addArguments(tool.Schema)
	}
	// It is also an option, which people set by this name.
	delete(names, "cover_timestamp")
	maps.DeleteFunc(names, func(name string, _ bool) bool { return !strings.Contains(name, "_") })
	return regexp.MustCompile(`\b(` + strings.Join(slices.Sorted(maps.Keys(names)), "|") + `)\b|\boptions\.[a-z]|\bmedia\[\d|\bthread\[\d`)
}
