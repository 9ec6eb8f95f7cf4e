package openapi

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/tenant"
)

// Selection is what the operator decides to expose.
type Selection struct {
	TenantID string
	// Label defaults to the document's title, and BaseURL to its server.
	Label, BaseURL string
	Tools          []Choice
}

// Choice makes one operation a tool.
type Choice struct {
	// Operation is an Operation's Name.
	Operation string
	Scope     tenant.Scope
	// IdentityParam and the optional Transform are for the scope customer.
	IdentityParam string
	Transform     tenant.Transform
	// Params names optional parameters to expose. Required ones always are.
	Params []string
	// Fields with no Label get one made from the path.
	Fields []tenant.Field
}

// Manifest returns a valid manifest of the chosen operations alone, to be shown
// with json.Marshal. Its auth is none: notes say what the document declares and
// what else to review. An error is an Invalid fault that lists every problem.
func (d *Document) Manifest(chosen Selection) (m *tenant.Manifest, notes []string, err error) {
	b := builder{doc: d, baseURL: chosen.BaseURL, urlGiven: chosen.BaseURL != ""}
	if len(chosen.Tools) == 0 {
		b.problems.Add("No operation is chosen. Name each one to expose, with its scope and fields.")
	}
	var tools []tenant.Tool
	for _, choice := range chosen.Tools {
		tools = append(tools, b.tool(choice))
	}
	if len(b.problems) == 0 && b.baseURL == "" {
		b.problems.Add("The document gives no absolute server URL. Give the base URL.")
	}
	if err := b.problems.Err(); err != nil {
		return nil, nil, err
	}
	unchecked := tenant.Manifest{
		TenantID:  chosen.TenantID,
		Label:     cmp.Or(chosen.Label, d.Title, chosen.TenantID),
		BaseURL:   b.baseURL,
		Auth:      tenant.Auth{Type: tenant.AuthNone},
		TimeoutMs: tenant.DefaultTimeoutMs,
		Tools:     tools,
	}
	if m, err = unchecked.Checked(); err != nil {
		return nil, nil, err
	}
	if strings.HasPrefix(m.BaseURL, "http://") {
		b.note("baseUrl is not https. Change it, or add its host to the private_hosts setting.")
	}
	for _, scheme := range d.Auth {
		b.note("The manifest has no credential in its auth. The document's scheme %s", scheme)
	}
	if len(d.Auth) == 0 {
		b.note("The document declares no authentication. If the API needs some, add auth.")
	}
	return m, b.notes, nil
}

type builder struct {
	doc      *Document
	baseURL  string
	urlGiven bool
	problems fault.Problems
	notes    []string
}

func (b *builder) note(format string, args ...any) {
	b.notes = append(b.notes, fmt.Sprintf(format, args...))
}

func (b *builder) unknown(owner, noun, name string, known []string) {
	list := cmp.Or(fault.Clip(strings.Join(known, ", "), 300), "none")
	b.problems.Add("%s has no %s %s.%s", owner, noun, fault.Quote(name), cmp.Or(suggest.Hint(name, known), " It has: "+list+"."))
}

func (b *builder) tool(c Choice) tenant.Tool {
	names := make([]string, len(b.doc.Operations))
	for i, op := range b.doc.Operations {
		names[i] = op.Name
	}
	at := slices.Index(names, c.Operation)
	if at < 0 {
		b.unknown("The document", "operation", c.Operation, names)
		return tenant.Tool{}
	}
	op := b.doc.Operations[at]
	if op.Unusable != "" {
		b.problems.Add("%s cannot be a tool: %s.", op.Name, op.Unusable)
	}
	b.baseURL = cmp.Or(b.baseURL, op.Server)
	if !b.urlGiven && op.Server != b.baseURL {
		b.problems.Add("%s is not served from %s, and a manifest has one base URL. Leave it out, or give the base URL.", op.Name, b.baseURL)
	}
	switch {
	case c.Scope != tenant.Customer && c.Scope != tenant.Business:
		b.problems.Add("%s needs a scope: customer if it answers about one person, business if anyone may see the answer.", op.Name)
	case c.Scope == tenant.Customer && c.IdentityParam == "":
		b.problems.Add("%s has the scope customer, so name the parameter that carries the customer's identity.", op.Name)
	case c.Scope == tenant.Business && (c.IdentityParam != "" || c.Transform != ""):
		b.problems.Add("%s has the scope business, which takes no identity parameter or transform.", op.Name)
	}
	if op.Method == http.MethodPost {
		b.note("%s is a POST, sent with no body. Keep it only if it changes nothing.", op.Name)
	}
	return tenant.Tool{
		Name:          op.Name,
		Description:   cmp.Or(op.Summary, plain(op.Method+" "+op.Path, 200)),
		Method:        op.Method,
		Path:          op.Path,
		Scope:         c.Scope,
		IdentityParam: c.IdentityParam,
		Params:        b.params(op, c),
		Fields:        b.fields(op, c),
		MaxChars:      tenant.DefaultMaxChars,
	}
}

func (b *builder) params(op Operation, c Choice) (params tenant.Params) {
	var names []string
	for _, p := range op.Params {
		names = append(names, p.Name)
		if p.Name == c.IdentityParam {
			p.Required, p.Transform = true, c.Transform
		}
		if p.Required || slices.Contains(c.Params, p.Name) {
			params = append(params, p)
		}
	}
	for _, name := range append([]string{c.IdentityParam}, c.Params...) {
		if name != "" && !slices.Contains(names, name) {
			b.unknown(op.Name, "parameter", name, names)
		}
	}
	return params
}

func (b *builder) fields(op Operation, c Choice) (fields []tenant.Field) {
	if len(c.Fields) == 0 {
		b.problems.Add("%s needs at least one field. Only the fields that you name leave the gateway.", op.Name)
	}
	for _, f := range c.Fields {
		switch {
		case slices.Contains(op.Fields, f.Path):
		case op.MoreFields:
			b.note("%s: the document does not list the field %s. Try the tool to see that it exists.", op.Name, fault.Quote(f.Path))
		default:
			b.unknown(op.Name, "field", f.Path, op.Fields)
		}
		f.Label = cmp.Or(f.Label, label(f.Path))
		fields = append(fields, f)
	}
	return fields
}

// label joins all the keys after the list, so that name and owner.name get different labels.
func label(path string) string {
	words := strings.NewReplacer("[0]", " ", ".", " ")
	list, leaf, _ := strings.Cut(path, "[]")
	return cmp.Or(plain(words.Replace(leaf), 60), plain(words.Replace(list), 60), "value")
}
