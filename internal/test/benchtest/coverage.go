package main

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"postern/server/rest"
)

// requireCoverage asks the binary what it has, and fails for whatever has neither a case nor a reason.
func (d *draw) requireCoverage() {
	var covered []string
	for _, c := range sweepCases() {
		covered = append(covered, strings.TrimPrefix(c.name, "sweep/"))
	}
	for _, c := range toolCases() {
		covered = append(covered, "REST "+c.rest)
	}
	missing := slices.DeleteFunc(d.declared(), func(name string) bool {
		return uncovered[name] != "" || slices.ContainsFunc(covered, func(c string) bool { return strings.HasPrefix(c+" ", name+" ") })
	})
	need(len(missing) == 0, "add a case, or a reason in uncovered, for: %s", strings.Join(slices.Compact(slices.Sorted(slices.Values(missing))), ", "))
}

// A link with more in its path than this has an id.
var pageLink = regexp.MustCompile(`<a [^>]*href="((?:` + home + `)?/[a-z]+)"`)

// declared names every tool, REST route and command, and the pages that the first one links to.
func (d *draw) declared() (names []string) {
	for _, tool := range gjson.Get(resultOf(d.stdio.do(message("tools/list", args{}))), "tools.#.name").Array() {
		names = append(names, "tool "+tool.Str)
	}
	_, document := d.send(encode(d.address, http.MethodGet, rest.Prefix+"/openapi.json", nil), http.StatusOK)
	for path, operations := range gjson.Get(document, "paths").ForEach {
		for method := range operations.ForEach {
			names = append(names, "REST "+strings.ToUpper(method.Str)+" "+strings.TrimPrefix(path.Str, rest.Prefix))
		}
	}
	_, first := d.send(d.browse(http.MethodGet, home, nil), http.StatusOK)
	for _, link := range pageLink.FindAllStringSubmatch(first, -1) {
		names = append(names, "GET "+link[1])
	}
	names = append(names, d.commandsBelow()...)
	for _, known := range []string{"tool post_now", "REST GET /posts", "GET /profile", "postern keys list"} {
		need(slices.Contains(names, known), "%s was not found, so others may have been missed", known)
	}
	return names
}

var helpEntry = regexp.MustCompile(`(?m)^   ([a-z][\w-]*)`)

func (d *draw) commandsBelow(words ...string) (names []string) {
	_, help := d.run(append(slices.Clone(words), "--help")...)
	_, section, isGroup := strings.Cut(help, "\nCOMMANDS:\n")
	if !isGroup {
		return list("postern " + strings.Join(words, " "))
	}
	section, _, _ = strings.Cut(section, "\n\n")
	for _, entry := range helpEntry.FindAllStringSubmatch(section, -1) {
		if entry[1] != "help" {
			names = append(names, d.commandsBelow(append(slices.Clone(words), entry[1])...)...)
		}
	}
	return names
}
