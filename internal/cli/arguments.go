package cli

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/internal/lib/plaintext"
	"postern/internal/lib/suggest"
	"postern/platforms"
)

// Anything else that starts with a dash, such as "- a list" or -100, is text.
var flagShape = regexp.MustCompile(`^--?([A-Za-z][A-Za-z0-9_-]*)(=|$)`)

// reorder puts the command first, then its flags, then its arguments, since
// urfave/cli stops reading flags at the first argument.
func reorder(commands []*cli.Command, args []string) ([]string, error) {
	var path, flags, rest []string
	known, given := commonFlags(), givenFlags{}
	for at := 0; at < len(args); at++ {
		arg := args[at]
		match := flagShape.FindStringSubmatch(arg)
		switch {
		case arg == "--":
			rest, at = append(rest, args[at+1:]...), len(args)
		case match != nil && slices.Contains([]string{"h", "help"}, match[1]):
			return append(path, "--help"), nil
		case match != nil && slices.Contains([]string{"v", "version"}, match[1]) && len(path) == 0:
			return []string{"--version"}, nil
		case match != nil:
			flag, err := findFlag(known, match[1], path)
			if err == nil {
				err = given.add(flag, arg)
			}
			if err != nil {
				return nil, err
			}
			if written, value, joined := strings.Cut(arg, "="); joined {
				arg = written + "=" + flagValue(match[1], value)
			}
			flags = append(flags, arg)
			if _, isSwitch := flag.(*cli.BoolFlag); !isSwitch && match[2] == "" {
				at++
				if at == len(args) {
					return nil, fault.New(fault.Invalid, "%s needs a value.", arg)
				}
				flags = append(flags, flagValue(match[1], args[at]))
			}
		case len(commands) == 0:
			rest = append(rest, arg)
		case arg == "help":
			args = append(slices.Clone(args), "--help")
		default:
			next, err := findCommand(commands, arg, path)
			if err != nil {
				return nil, err
			}
			path = append(path, arg)
			commands = next.Subcommands
			if len(commands) == 0 {
				known = next.Flags
			}
		}
	}
	if len(commands) > 0 {
		return append(path, "--help"), nil
	}
	return slices.Concat(path, flags, []string{"--"}, rest), nil
}

// givenFlags has the flags met so far, each with what followed its equals sign.
type givenFlags map[string]string

// add refuses a second value for a flag that takes one, since urfave/cli would keep only the last.
func (g givenFlags) add(flag cli.Flag, written string) error {
	name := flag.Names()[0]
	_, value, _ := strings.Cut(written, "=")
	earlier, repeated := g[name]
	g[name] = value
	switch flag.(type) {
	case *cli.StringSliceFlag, *cli.GenericFlag:
		return nil
	case *cli.BoolFlag:
		repeated = repeated && value != earlier
	}
	if repeated {
		return givenTwice(name, "")
	}
	return nil
}

func givenTwice(flag, where string) error {
	return fault.New(fault.Invalid, "--%s is given twice%s, and takes one value. Give it once.", flag, where)
}

func findFlag(known []cli.Flag, name string, path []string) (cli.Flag, error) {
	var names []string
	for _, flag := range known {
		if slices.Contains(flag.Names(), name) {
			return flag, nil
		}
		names = append(names, "--"+flag.Names()[0])
	}
	return nil, fault.New(fault.Invalid, "There is no flag --%s here.%s Run %s.", name, suggest.Hint(name, names), helpFor(path))
}

func findCommand(commands []*cli.Command, name string, path []string) (*cli.Command, error) {
	var names []string
	for _, command := range commands {
		if names = append(names, command.Name); command.HasName(name) {
			return command, nil
		}
	}
	return nil, fault.New(fault.Invalid, "There is no command %s.%s Run %s.", fault.Quote(name), suggest.Hint(name, names), helpFor(path))
}

func helpFor(path []string) string {
	return strings.Join(slices.Concat([]string{"postern"}, path, []string{"--help"}), " ")
}

func checkArguments(c command, given []string) error {
	wanted := strings.Fields(c.args)
	example, _, _ := strings.Cut(c.example, "\n")
	required := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return strings.HasPrefix(name, "[") })
	if len(given) < len(required) {
		return fault.New(fault.Invalid, "%s is missing. For example: %s", strings.TrimSuffix(required[len(given)], "..."), example)
	}
	// The surplus is not shown: it may be a secret that lost its flag.
	if len(given) > len(wanted) && !strings.Contains(c.args, "...") {
		return fault.New(fault.Invalid, "Too many arguments: %s takes %s. Put quotes around text that has spaces. For example: %s",
			c.name, cmp.Or(c.args, "none"), example)
	}
	return nil
}

// parseOptions reads NAME=VALUE pairs as the types that the network declares. An empty value is null.
func parseOptions(declared []platforms.Option, pairs []string) (platforms.Options, error) {
	var options platforms.Options
	for _, pair := range pairs {
		name, text, found := strings.Cut(pair, "=")
		if !found {
			return nil, fault.New(fault.Invalid, "%s is not an option. Write NAME=VALUE.", fault.Quote(pair))
		}
		if options[name] != nil {
			return nil, fault.New(fault.Invalid, "The option %s is given twice. Give it once.", fault.Quote(name))
		}
		kind := platforms.String
		if at := slices.IndexFunc(declared, func(o platforms.Option) bool { return o.Name == name }); at >= 0 {
			kind = declared[at].Type
		}
		// What does not parse stays a string, for the network's check to refuse.
		var value any = text
		if yes, err := strconv.ParseBool(text); kind == platforms.Boolean && err == nil {
			value = yes
		} else if number, err := strconv.Atoi(text); kind == platforms.Integer && err == nil {
			value = number
		} else if text == "" {
			value = json.RawMessage("null")
		} else if kind == platforms.Array {
			value = plaintext.SplitCommas(text)
		}
		options = options.With(name, value)
	}
	return options, nil
}
