// Package phrase keeps a message as data until an interface words it for its
// own audience. An agent reads scheduled_at where a terminal shows --at and a
// page shows "the time".
package phrase

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is a kind of audience.
type Kind int

const (
	// Anyone is for text that is stored or logged. It gets no tool, flag or step.
	Anyone Kind = iota
	// Agent calls tools, over MCP or REST.
	Agent
	// Terminal is a person who runs commands.
	Terminal
	// Page is a person in a browser.
	Page
)

// Audience is who a message is worded for.
type Audience struct {
	Kind Kind
	// Workspace is what suggested commands give after --workspace, or "" for none.
	Workspace string
	// Name, if set, gives the interface's own name for a field, or "" if it has none.
	Name func(Field) string
}

// Phrase is any text whose wording depends on the audience.
type Phrase interface {
	For(Audience) string
}

// Field is one of an operation's inputs.
type Field struct {
	// Argument is its name in a tool, and Flag its name in the commands that have it.
	Argument, Flag string
	// Label names it in the middle of a sentence, such as "the time".
	Label string
}

// For implements Phrase.
func (f Field) For(audience Audience) string {
	if audience.Name != nil {
		if name := audience.Name(f); name != "" {
			return name
		}
	}
	if audience.Kind == Agent {
		return cmp.Or(f.Argument, f.Label)
	}
	return f.Label
}

// Step is what to do next, in whole sentences. An audience whose sentence is
// empty is told nothing, unless there is a Command.
type Step struct {
	// Agent names a tool in braces, such as {get_post}, so that REST can give its route instead.
	Agent, Terminal, Page string
	// Command, such as "posts list", follows the Terminal sentence, which then
	// ends in a colon. It follows the Agent sentence too if that ends in one.
	Command string
}

// For implements Phrase.
func (s Step) For(audience Audience) string {
	sentence, beforeCommand := s.Terminal, "Run:"
	switch audience.Kind {
	case Anyone:
		return ""
	case Page:
		return s.Page
	case Agent:
		sentence = toolName.ReplaceAllStringFunc(s.Agent, func(name string) string {
			return Field{Argument: strings.Trim(name, "{}")}.For(audience)
		})
		beforeCommand = "The operator can run:"
	case Terminal:
	}
	if sentence == "" && s.Command != "" {
		sentence = beforeCommand
	}
	if strings.HasSuffix(sentence, ":") {
		return sentence + " " + Command(audience.Workspace, s.Command)
	}
	return sentence
}

var toolName = regexp.MustCompile(`\{\w+\}`)

// Command is a postern command to suggest. An empty workspace is left out.
func Command(workspace, arguments string) string {
	if workspace == "" {
		return "postern " + arguments
	}
	return "postern " + arguments + " --workspace " + workspace
}

type formatted struct {
	format string
	args   []any
}

// Format is fmt.Sprintf, put off until the audience is known. An argument that
// is a Phrase takes %v.
func Format(format string, args ...any) Phrase {
	if false {
		_ = fmt.Sprintf(format, args...) // has go vet check the callers' formats
	}
	return formatted{format, args}
}

func (f formatted) For(audience Audience) string {
	worded := slices.Clone(f.args)
	for i, arg := range f.args {
		switch arg := arg.(type) {
		case Field:
			name := arg.For(audience)
			if i == 0 && strings.HasPrefix(f.format, "%") && name == arg.Label {
				first, size := utf8.DecodeRuneInString(name)
				name = string(unicode.ToUpper(first)) + name[size:]
			}
			worded[i] = name
		case Phrase:
			worded[i] = arg.For(audience)
		}
	}
	return fmt.Sprintf(f.format, worded...)
}

// Plain is text that reads the same to everyone.
type Plain string

// For implements Phrase.
func (p Plain) For(Audience) string { return string(p) }

// List is sentences in a row. Those that are nil or say nothing are left out.
type List []Phrase

// For implements Phrase.
func (l List) For(audience Audience) string {
	var text strings.Builder
	separator := ""
	for _, sentence := range Each(l, audience) {
		text.WriteString(separator + sentence)
		// A command has no full stop, so a line break shows where it ends.
		if separator = "\n"; strings.HasSuffix(sentence, ".") {
			separator = " "
		}
	}
	return text.String()
}

// Each words every phrase that says something to the audience.
func Each[P Phrase](phrases []P, audience Audience) []string {
	sentences := []string{}
	for _, phrase := range phrases {
		if Phrase(phrase) == nil {
			continue
		}
		if sentence := phrase.For(audience); sentence != "" {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
