package tool

import (
	"strings"

	"postern/internal/lib/fault"
)

// Prompt is a message that a user can send their agent. Its template names arguments as {name}.
type Prompt struct {
	Name, Doc string
	Arguments []PromptArgument
	Template  string
}

// PromptArgument is a required string.
type PromptArgument struct{ Name, Doc string }

// Fill puts the values in the template.
func (p Prompt) Fill(values map[string]string) (string, error) {
	var pairs []string
	for _, argument := range p.Arguments {
		if strings.TrimSpace(values[argument.Name]) == "" {
			return "", fault.New(fault.Invalid, "%s is missing. %s", argument.Name, argument.Doc)
		}
		pairs = append(pairs, "{"+argument.Name+"}", values[argument.Name])
	}
	return strings.NewReplacer(pairs...).Replace(p.Template), nil
}
