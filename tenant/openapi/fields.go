package openapi

import (
	"cmp"
	"maps"
	"mime"
	"slices"
	"strings"
	"unicode"

	"github.com/getkin/kin-openapi/openapi3"

	"postern/tenant/internal/shape"
)

// Schemas that refer to each other have more paths than anyone can read.
const (
	maxFields = 500
	maxVisits = 5000
	maxDepth  = 8
	maxPath   = 120
)

// replySchema returns the JSON schema of the first successful reply that has one.
func replySchema(op *openapi3.Operation) *openapi3.SchemaRef {
	replies := op.Responses.Map()
	statuses := slices.DeleteFunc(slices.Sorted(maps.Keys(replies)), func(s string) bool { return !strings.HasPrefix(s, "2") })
	// Where a 2xx reply is declared, "default" describes the errors.
	if len(statuses) == 0 && replies["default"] != nil {
		statuses = []string{"default"}
	}
	for _, status := range statuses {
		content := replies[status].Value.Content
		for _, name := range slices.Sorted(maps.Keys(content)) {
			kind, _, _ := mime.ParseMediaType(name)
			if media := content[name]; media != nil && media.Schema != nil && (strings.HasSuffix(kind, "json") || kind == "*/*") {
				return media.Schema
			}
		}
	}
	return nil
}

// place is a schema and the path at which the walk found it.
type place struct {
	schema *openapi3.Schema
	path   string
	depth  int
	parent *place
}

type walk struct {
	queue  []*place
	fields []string
	more   bool
}

// listFields goes breadth first, so that the limits cut the deepest fields.
func listFields(reply *openapi3.SchemaRef) (fields []string, more bool) {
	w := walk{more: reply == nil}
	w.enter(nil, reply, "", 0)
	for i := 0; i < len(w.queue); i++ {
		w.visit(w.queue[i])
	}
	return w.fields, w.more
}

func (w *walk) enter(parent *place, ref *openapi3.SchemaRef, path string, depth int) {
	if ref == nil || ref.Value == nil || ref.Value.WriteOnly {
		return
	}
	// Follow a recursive schema one level down, so that parent.name is listed as well as name.
	nested := 0
	for p := parent; p != nil; p = p.parent {
		if p.schema == ref.Value {
			nested++
		}
	}
	if nested > 1 || depth > maxDepth || len(w.queue) == maxVisits || shape.Length(path) > maxPath {
		w.more = true
		return
	}
	w.queue = append(w.queue, &place{ref.Value, path, depth, parent})
}

func (w *walk) visit(p *place) {
	s := p.schema
	parts := slices.Concat(s.AllOf, s.OneOf, s.AnyOf)
	for _, part := range parts {
		w.enter(p, part, p.path, p.depth)
	}
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		// A manifest's path can name no other key.
		if key != "" && !strings.ContainsAny(key, ".[") && !strings.ContainsFunc(key, unicode.IsControl) {
			w.enter(p, s.Properties[key], strings.TrimPrefix(p.path+"."+key, "."), p.depth+1)
		}
	}
	item := "[]"
	if strings.Contains(p.path, "[]") {
		item = "[0]"
	}
	w.enter(p, s.Items, p.path+item, p.depth+1)
	bare := len(parts) == 0 && len(s.Properties) == 0 && s.Items == nil
	isValue := slices.ContainsFunc([]string{"string", "number", "integer", "boolean"}, s.Type.Includes) || bare && len(s.Enum) > 0
	path := cmp.Or(p.path, ".") // with no steps, it is the reply itself
	switch {
	case isValue && slices.Contains(w.fields, path):
	case isValue && len(w.fields) < maxFields:
		w.fields = append(w.fields, path)
	case isValue, bare && !s.Type.Is("null"), s.AdditionalProperties.Schema != nil:
		w.more = true
	}
}
