package cli

import (
	"bytes"
	"cmp"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/internal/service/settings"
)

// readEnvFile lets a file give the variables that the environment lacks.
func (p *Process) readEnvFile(path string) error {
	if path == "" {
		return nil
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return fault.New(fault.Invalid, "--env-file: %v.", err)
	}
	values, err := godotenv.UnmarshalBytes(bytes.TrimPrefix(content, []byte("\ufeff")))
	// The parser's error quotes the file, secrets and all. It takes a last line with no = for a value with no name.
	if _, nameless := values[""]; err != nil || nameless {
		return fault.New(fault.Invalid, "--env-file: %s cannot be parsed. "+
			"It must be UTF-8, with NAME=VALUE or a # comment on each line, and every quote closed.", path)
	}
	getenv := p.Config.Getenv
	p.Config.Getenv = func(name string) string { return cmp.Or(getenv(name), values[name]) }
	p.Variables = slices.Concat(p.Variables, slices.Sorted(maps.Keys(values)))
	return nil
}

func variableNames(environment []string) (names []string) {
	for _, entry := range environment {
		name, _, _ := strings.Cut(entry, "=")
		names = append(names, name)
	}
	return names
}

func (p Process) settingVariables() (names []string) {
	for _, setting := range settings.Declared(p.Config.Networks) {
		names = append(names, settings.Variable(setting.Name))
	}
	return names
}

// warnOfMistypedVariables refuses none, since other programs set variables that start with Postern's name too.
func (p Process) warnOfMistypedVariables() {
	const prefix = "POSTERN_"
	known := append(p.settingVariables(), "POSTERN_DATA", "POSTERN_KEY", workspaceVariable)
	for _, o := range serveOptions {
		known = append(known, o.variable())
	}
	// What all the names share would make any two look alike.
	var endings []string
	for _, name := range known {
		endings = append(endings, strings.TrimPrefix(name, prefix))
	}
	for _, name := range p.Variables {
		ending, isOurs := strings.CutPrefix(strings.ToUpper(name), prefix)
		if !isOurs || slices.Contains(known, name) {
			continue
		}
		if meant := suggest.Nearest(ending, endings); meant != "" {
			p.Config.Logger.Warn("Postern has no such variable, and ignores it", "variable", name, "did_you_mean", prefix+meant)
		}
	}
}
