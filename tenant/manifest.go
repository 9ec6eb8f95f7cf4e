// Package tenant turns a business's REST API into tools that answer with
// declared fields only. docs/manifests.md is the reference.
//
// To accept a manifest: [Parse], [Manifest.KeepCredential], [Manifest.Encode].
// To serve one: [Load], [Compile] once, then [Gateway.Call] for each call.
package tenant

import (
	"cmp"
	"encoding/json"
	"strings"

	"postern/internal/lib/jsonargs"
	"postern/tenant/internal/shape"
)

// MaxManifestBytes limits the size of a manifest.
const MaxManifestBytes = shape.MaxBytes

// What a manifest gets when it does not say.
const (
	DefaultTimeoutMs = 3000
	DefaultMaxChars  = 1200
)

// Manifest declares a tenant's API and tools. Marshalled as JSON it is the
// redacted form, safe to show, with auth as {type, configured}. Only
// [Manifest.Encode] writes the credential.
type Manifest struct {
	TenantID  string `json:"tenantId"`
	Label     string `json:"label"`
	BaseURL   string `json:"baseUrl"`
	Auth      Auth   `json:"auth"`
	TimeoutMs int    `json:"timeoutMs"`
	Tools     []Tool `json:"tools"`
}

// Tool is one query of the tenant's API.
type Tool struct {
	Name          string   `json:"name"`
	Description   string   `json:"description"`
	Method        string   `json:"method"`
	Path          string   `json:"path"`
	Scope         Scope    `json:"scope"`
	IdentityParam string   `json:"identityParam,omitempty"`
	Params        Params   `json:"params"`
	Query         Query    `json:"query"`
	Root          []string `json:"root,omitempty"`
	Single        bool     `json:"single,omitempty"`
	Resolve       *Resolve `json:"resolve,omitempty"`
	Fields        []Field  `json:"fields"`
	MaxChars      int      `json:"maxChars"`
}

// Scope says whom a tool's answer is about.
type Scope string

// The scopes.
const (
	Customer Scope = "customer"
	Business Scope = "business"
)

// Param is an argument of a tool, always a string.
type Param struct {
	Name        string    `json:"name"`
	In          Place     `json:"in"`
	Required    bool      `json:"required,omitempty"`
	Description string    `json:"description,omitempty"`
	Transform   Transform `json:"transform,omitempty"`
}

// Params are a tool's arguments in declared order.
type Params []Param

// MarshalJSON writes no params as [], since a manifest may not hold null.
func (p Params) MarshalJSON() ([]byte, error) { return json.Marshal(append([]Param{}, p...)) }

// Place is the part of a request that carries a param.
type Place string

// The places.
const (
	InPath   Place = "path"
	InQuery  Place = "query"
	InHeader Place = "header"
)

// Query holds fixed query pairs in the order written.
type Query []Pair

// Pair is a name and its value.
type Pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// MarshalJSON writes the pairs as an object whose keys keep their order, as a map's do not.
func (q Query) MarshalJSON() ([]byte, error) {
	members := make([]string, len(q))
	for i, p := range q {
		members[i] = string(marshal(p.Name)) + ":" + string(marshal(p.Value))
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

// Resolve is the look-up that swaps a customer's identity for the API's own key.
type Resolve struct {
	Path    string   `json:"path"`
	Param   string   `json:"param"`
	Query   Query    `json:"query,omitempty"`
	Extract []string `json:"extract"`
	Into    string   `json:"into"`
}

// Field is a value that may leave the gateway, and what it is called.
type Field struct {
	Path  string `json:"path"`
	Label string `json:"label"`
}

// Encode returns the form to store, which [Load] reads. It holds the credential
// in clear, so encrypt it. A manifest that Load would refuse is an error.
func (m *Manifest) Encode() ([]byte, error) {
	checked, err := m.Checked()
	if err != nil {
		return nil, err
	}
	return checked.withCredential(), nil
}

// Checked returns a copy of a manifest that was built in code, or its problems.
func (m *Manifest) Checked() (*Manifest, error) {
	if m.Auth.redacted() {
		return nil, errNoCredential("this manifest has none")
	}
	return Load(m.withCredential())
}

func (m *Manifest) withCredential() []byte {
	type inClear Auth
	return marshal(struct {
		*Manifest
		Auth inClear `json:"auth"`
	}{m, inClear(m.Auth)})
}

// Policy is the toolPolicy that tells the calling platform which argument to
// overwrite with the customer's verified identity.
type Policy struct {
	Tools map[string]ToolPolicy `json:"tools"`
}

// ToolPolicy is one tool's entry in a Policy.
type ToolPolicy struct {
	Scope         Scope  `json:"scope"`
	IdentityParam string `json:"identityParam,omitempty"`
}

// Policy derives the manifest's toolPolicy.
func (m *Manifest) Policy() Policy {
	policy := Policy{Tools: map[string]ToolPolicy{}}
	for _, t := range m.Tools {
		policy.Tools[t.Name] = ToolPolicy{t.Scope, t.IdentityParam}
	}
	return policy
}

// Schema describes the tool's arguments, in the order of its Params.
func (t *Tool) Schema() *jsonargs.Schema {
	schema := &jsonargs.Schema{Type: "object", Properties: jsonargs.Properties{}}
	for _, p := range t.Params {
		text := &jsonargs.Schema{Type: "string", MaxLength: maxArgument, Description: cmp.Or(p.Description, p.Name)}
		schema.Properties = append(schema.Properties, jsonargs.Property{Name: p.Name, Schema: text})
		if p.Required {
			schema.Required = append(schema.Required, p.Name)
		}
	}
	return schema
}

// InputSchema is Schema as JSON.
func (t *Tool) InputSchema() json.RawMessage { return marshal(t.Schema()) }

// marshal is for this package's own types, which always encode.
func marshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}
