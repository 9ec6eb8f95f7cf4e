package openapi

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/getkin/kin-openapi/openapi3"
	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"postern/tenant"
	"postern/tenant/internal/shape"
)

// Document is what an API offers.
type Document struct {
	Title string `json:"title"`
	// Auth has a sentence for each declared scheme, with the auth to write for it.
	Auth []string `json:"auth"`
	// Operations are in order of path, then method.
	Operations []Operation `json:"operations"`
}

// Operation is one method of one path.
type Operation struct {
	// Name is the tool's name, and how a Choice picks the operation.
	Name    string `json:"name"`
	Method  string `json:"method"`
	Path    string `json:"path"`
	Summary string `json:"summary,omitempty"`
	// Server is the base URL; "" if the document gives no absolute one.
	Server string `json:"server,omitempty"`
	// Params are those that a manifest can send.
	Params []tenant.Param `json:"params"`
	// Fields are the reply's values as manifest paths, the shallowest first.
	Fields []string `json:"fields"`
	// MoreFields says that the reply has, or may have, values that are not listed.
	MoreFields bool `json:"moreFields,omitempty"`
	// Unusable says why the operation cannot be a tool, or is "".
	Unusable string `json:"unusable,omitempty"`
}

func describe(api *openapi3.T) *Document {
	doc := &Document{}
	if api.Info != nil {
		doc.Title = plain(api.Info.Title, 80)
	}
	var schemes openapi3.SecuritySchemes
	if api.Components != nil {
		schemes = api.Components.SecuritySchemes
	}
	for _, name := range slices.Sorted(maps.Keys(schemes)) {
		doc.Auth = append(doc.Auth, plain(name, 64)+" is "+explainScheme(schemes[name].Value))
	}
	var ids []string
	paths := api.Paths.Map()
	for _, path := range slices.Sorted(maps.Keys(paths)) {
		item := paths[path]
		operations := item.Operations()
		for _, method := range slices.Sorted(maps.Keys(operations)) {
			from := operations[method]
			op := Operation{
				Method:  method,
				Path:    plain(path, len(path)),
				Summary: plain(cmp.Or(from.Summary, from.Description), 200),
				Server:  server(from.Servers, &item.Servers, &api.Servers),
			}
			op.addParams(slices.Concat(from.Parameters, item.Parameters), schemes)
			op.Fields, op.MoreFields = listFields(replySchema(from))
			if method != http.MethodGet && method != http.MethodPost {
				op.Unusable = "a tool can only GET or POST"
			} else if body := from.RequestBody; body != nil && body.Value.Required {
				op.Unusable = "it needs a request body, and a tool sends none"
			}
			doc.Operations, ids = append(doc.Operations, op), append(ids, from.OperationID)
		}
	}
	nameOperations(doc.Operations, ids)
	return doc
}

// addParams takes the operation's own parameters first, as they override the path's.
func (op *Operation) addParams(declared openapi3.Parameters, schemes openapi3.SecuritySchemes) {
	seen := map[[2]string]bool{}
	for _, ref := range declared {
		p := ref.Value
		if seen[[2]string{p.In, p.Name}] || isSetElsewhere(p, schemes) {
			continue
		}
		seen[[2]string{p.In, p.Name}] = true
		param := tenant.Param{Name: p.Name, In: tenant.Place(p.In), Required: p.Required, Description: plain(p.Description, 200)}
		if param.In == tenant.InPath {
			// A placeholder's name is never sent, so it may change.
			param.Required = true
			if !shape.IsName(p.Name) {
				param.Name = cmp.Or(slug(p.Name), "value")
				op.Path = strings.ReplaceAll(op.Path, "{"+p.Name+"}", "{"+param.Name+"}")
			}
		}
		sendable := slices.Contains([]tenant.Place{tenant.InPath, tenant.InQuery, tenant.InHeader}, param.In)
		if sendable && shape.IsName(param.Name) {
			op.Params = append(op.Params, param)
		} else if param.Required {
			op.Unusable = fmt.Sprintf("it needs the %s parameter %q, which a manifest cannot declare", plain(p.In, 20), plain(p.Name, 80))
		}
	}
}

// isSetElsewhere keeps credentials from becoming a model's arguments. OpenAPI
// itself says to ignore parameters for the three headers.
func isSetElsewhere(p *openapi3.Parameter, schemes openapi3.SecuritySchemes) bool {
	for _, s := range schemes {
		if s.Value.Type == "apiKey" && s.Value.In == p.In && strings.EqualFold(s.Value.Name, p.Name) {
			return true
		}
	}
	return p.In == openapi3.ParameterInHeader && slices.Contains([]string{"accept", "authorization", "content-type"}, strings.ToLower(p.Name))
}

func explainScheme(s *openapi3.SecurityScheme) string {
	const bearer = `{"type": "bearer", "token": "…"}`
	switch kind := strings.ToLower(s.Type + " " + s.Scheme + s.In); {
	case kind == "http bearer":
		return "a bearer token: write " + bearer + "."
	case kind == "http basic":
		return `HTTP Basic: write {"type": "header", "name": "Authorization", "value": "Basic …"}, ending in user:password as base64.`
	case kind == "apikey header":
		return fmt.Sprintf(`a key in a header: write {"type": "header", "name": %q, "value": "…"}.`, s.Name)
	case kind == "apikey cookie":
		return fmt.Sprintf(`a key in a cookie: write {"type": "header", "name": "Cookie", "value": %q}.`, s.Name+"=…")
	case kind == "apikey query":
		return fmt.Sprintf("a key in the query: add %q to each tool's query, which is not hidden when the manifest is shown.", s.Name)
	case s.Type == "oauth2" || s.Type == "openIdConnect":
		return "OAuth: write " + bearer + " with a token that does not expire, since the gateway never refreshes one."
	default:
		return fmt.Sprintf("%q, which the gateway supports only if a fixed header is enough.", plain(kind, 40))
	}
}

// server picks from the most specific list that has entries, preferring https.
func server(lists ...*openapi3.Servers) string {
	at := slices.IndexFunc(lists, func(list *openapi3.Servers) bool { return list != nil && len(*list) > 0 })
	if at < 0 {
		return ""
	}
	for _, scheme := range []string{"https://", "http://"} {
		for _, s := range *lists[at] {
			address := s.URL
			for _, name := range slices.Sorted(maps.Keys(s.Variables)) {
				address = strings.Replace(address, "{"+name+"}", s.Variables[name].Default, 1)
			}
			if strings.HasPrefix(address, scheme) {
				return strings.TrimRight(plain(address, len(address)), "/")
			}
		}
	}
	return ""
}

const maxName = 64

// nameOperations names each after its operationId, or else its method and path.
// A clash is settled by a hash of method and path, never by order, so names
// survive a document's other changes.
func nameOperations(operations []Operation, ids []string) {
	wanted, owned := map[string]int{}, map[string]int{}
	for i := range operations {
		op := &operations[i]
		op.Name = cmp.Or(slug(ids[i]), slug(strings.ToLower(op.Method)+" "+op.Path))
		wanted[op.Name]++
		owned[ids[i]]++
	}
	for i := range operations {
		op := &operations[i]
		isOwnUniqueID := op.Name == ids[i] && owned[op.Name] == 1
		if wanted[op.Name] == 1 || isOwnUniqueID {
			continue
		}
		for stem := op.Name; wanted[op.Name] > 0; {
			hash := sha256.Sum256([]byte(op.Name + " " + op.Method + " " + op.Path))
			op.Name = fmt.Sprintf("%.*s_%x", maxName-7, stem, hash[:3])
		}
		wanted[op.Name]++
	}
}

// slug drops accents and leaves out the dot, which some model APIs refuse.
func slug(text string) string {
	unaccented := runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(text))
	words := strings.FieldsFunc(unaccented, func(r rune) bool { return r == '.' || !shape.IsName(string(r)) })
	text = strings.Join(words, "_")
	return text[:min(len(text), maxName)]
}

// plain makes a document's text one line, safe for a terminal, of at most the
// given UTF-16 code units.
func plain(text string, maxUnits int) string {
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	for at, r := range text {
		maxUnits -= utf16.RuneLen(r)
		if maxUnits < 0 {
			return strings.TrimSpace(text[:at])
		}
	}
	return text
}
