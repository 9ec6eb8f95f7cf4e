package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/tenant"
	"postern/tenant/openapi"
)

// inOrder is a flag that acts each time it is met, so that it can refer to the flags before it.
type inOrder func(value string) error

func (f inOrder) Set(value string) error { return f(value) }
func (inOrder) String() string           { return "" }

func (p Process) importManifest() *cli.Command {
	var choices []openapi.Choice
	// given has the flags of the latest --operation, and mistake the first of them that took a second value.
	var given []string
	var mistake error
	ofOperation := func(name, usage string, set func(*openapi.Choice, string)) cli.Flag {
		return &cli.GenericFlag{Name: name, Usage: usage, Value: inOrder(func(value string) error {
			if len(choices) == 0 {
				return fault.New(fault.Invalid, "put it after the --operation that it is for.")
			}
			choice := &choices[len(choices)-1]
			if repeats := name == "param" || name == "field"; !repeats && slices.Contains(given, name) {
				mistake = cmp.Or(mistake, givenTwice(name, " for --operation "+choice.Operation))
			}
			given = append(given, name)
			set(choice, value)
			return nil
		})}
	}
	return p.command(command{
		name: "import", ofFolder: true, args: "FILE", about: "list an OpenAPI document's operations, or write a manifest of those that you name",
		example: "postern manifests import api.yaml --search orders\n" +
			"postern manifests import api.yaml --tenant bakery --operation listOrders --scope customer --identity phone --field 'orders[].item=Item' > bakery.json",
		flags: []cli.Flag{
			&cli.StringFlag{Name: "search", Usage: "list only the operations that have these `words` in their name, path or summary"},
			&cli.StringFlag{Name: "tenant", Usage: "the manifest's tenant `id`"},
			&cli.StringFlag{Name: "label", Usage: "the business's `name`", DefaultText: "the document's title"},
			&cli.StringFlag{Name: "base-url", Usage: "the API's `address`", DefaultText: "the document's server"},
			&cli.GenericFlag{Name: "operation", Usage: "make a tool of the operation with this `name`, as the flags after it say; repeat for more", Value: inOrder(func(name string) error {
				choices = append(choices, openapi.Choice{Operation: name})
				given = nil
				return nil
			})},
			ofOperation("scope", "its `scope`: customer if it answers about one person, else business", func(c *openapi.Choice, scope string) { c.Scope = tenant.Scope(scope) }),
			ofOperation("identity", "the `parameter` that carries the customer's identity", func(c *openapi.Choice, name string) { c.IdentityParam = name }),
			ofOperation("transform", "the identity's `transform`: digits, br_local, br_mobile or e164", func(c *openapi.Choice, name string) { c.Transform = tenant.Transform(name) }),
			ofOperation("match", "the `path` at which each record of the reply says whose it is", func(c *openapi.Choice, path string) { c.Match = path }),
			ofOperation("writes", "`true` if it changes something, or false; a POST's name decides otherwise", func(c *openapi.Choice, text string) {
				writes, err := strconv.ParseBool(text)
				if err != nil {
					mistake = cmp.Or[error](mistake, fault.New(fault.Invalid, "--writes is %s; it must be true or false.", fault.Quote(text)))
				}
				c.Writes = &writes
			}),
			ofOperation("owner", "how to read the record that it changes and whose that is, as `PATH=MATCH`, or false", func(c *openapi.Choice, text string) {
				c.Owner = openapi.ParseOwner(text)
			}),
			ofOperation("param", "an optional `parameter` to expose; repeat for more", func(c *openapi.Choice, name string) { c.Params = append(c.Params, name) }),
			ofOperation("field", "a field to answer with, as `PATH[=LABEL]`; repeat for more", func(c *openapi.Choice, field string) {
				path, label, _ := strings.Cut(field, "=")
				c.Fields = append(c.Fields, tenant.Field{Path: path, Label: label})
			}),
		},
		run: func(i *invocation) error {
			if mistake != nil {
				return mistake
			}
			return writeManifest(i, openapi.Selection{
				TenantID: i.String("tenant"), Label: i.String("label"), BaseURL: i.String("base-url"), Tools: choices,
			})
		},
	})
}

func writeManifest(i *invocation, chosen openapi.Selection) error {
	file, err := i.openDocument()
	if err != nil {
		return err
	}
	defer file.Close()
	document, err := openapi.Read(file)
	switch {
	case err != nil:
		return err
	case len(chosen.Tools) == 0 && chosen.TenantID == "":
		return listOperations(i, document)
	case chosen.TenantID == "":
		return fault.New(fault.Invalid, "--tenant is missing. Give the tenant an id, such as --tenant bakery.")
	}
	manifest, notes, err := document.Manifest(chosen)
	if err != nil {
		return fault.New(fault.Invalid, "No manifest was written.\n%s", strings.Join(problemsIn(err), "\n"))
	}
	for _, note := range notes {
		i.note("%s", note)
	}
	return i.printForEditing(manifest)
}

// maxDetailed is the longest list whose operations are shown with their parameters and fields.
const maxDetailed = 25

func listOperations(i *invocation, document *openapi.Document) error {
	operations := document.Search(i.String("search"))
	out := bufio.NewWriter(i.Out)
	if i.Bool("json") {
		return cmp.Or(writeOperationsAsJSON(out, document, operations), out.Flush())
	}
	fmt.Fprintln(out, cmp.Or(document.Title, "Untitled API"))
	for _, scheme := range document.Auth {
		fmt.Fprintln(out, "  The scheme", scheme)
	}
	for _, flaw := range document.Flaws {
		fmt.Fprintf(out, "  A flaw, which costs only the operations that it touches: %s.\n", flaw)
	}
	if len(operations) > maxDetailed {
		fmt.Fprintln(out)
	}
	for _, operation := range operations {
		if len(operations) <= maxDetailed {
			describeOperation(out, document.Details(operation))
			continue
		}
		fmt.Fprintf(out, "%s  %s %s\n", operation.Name, operation.Method, operation.Path)
		if operation.Unusable != "" {
			fmt.Fprintln(out, "  Cannot be a tool:", operation.Unusable)
		}
	}
	switch {
	case len(operations) == 0:
		fmt.Fprintf(out, "\nNone of its %d operations has those words.\n", len(document.Operations))
	case len(operations) > maxDetailed:
		fmt.Fprintf(out, "\n%d operations. To see the parameters and fields of up to %d, add: --search WORDS\n", len(operations), maxDetailed)
	default:
		fmt.Fprintln(out, "\nTo write a manifest, add: --tenant ID --operation NAME --scope SCOPE --field PATH")
	}
	return out.Flush()
}

// writeOperationsAsJSON holds one operation's details at a time.
func writeOperationsAsJSON(out io.Writer, document *openapi.Document, operations []openapi.Operation) error {
	head, err := json.Marshal(struct {
		Title string   `json:"title"`
		Auth  []string `json:"auth"`
		Flaws []string `json:"flaws,omitempty"`
	}{document.Title, document.Auth, document.Flaws})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, `%s,"operations":[`, bytes.TrimSuffix(head, []byte("}")))
	separator := ""
	for _, operation := range operations {
		details, err := json.Marshal(document.Details(operation))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, details)
		separator = ","
	}
	_, err = fmt.Fprintln(out, "]}")
	return err
}

func describeOperation(out io.Writer, operation openapi.Details) {
	line := func(heading, text string) {
		if text != "" {
			fmt.Fprintf(out, "  %s%s\n", heading, text)
		}
	}
	fmt.Fprintf(out, "\n%s  %s %s\n", operation.Name, operation.Method, operation.Path)
	line("", operation.Summary)
	if operation.Unusable != "" {
		line("Cannot be a tool: ", operation.Unusable)
		return
	}
	var params []string
	for _, param := range operation.Params {
		need := "optional"
		if param.Required {
			need = "required"
		}
		params = append(params, fmt.Sprintf("%s (%s, %s)", param.SentAs(), param.In, need))
	}
	line("Parameters: ", strings.Join(params, ", "))
	line("Fields: ", strings.Join(operation.Fields, ", "))
	if operation.MoreFields {
		line("", "The reply may have fields that are not listed.")
	}
	line("Flaws: ", strings.Join(operation.Flaws, "; "))
}
