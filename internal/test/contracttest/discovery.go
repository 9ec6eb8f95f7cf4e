package contracttest

import (
	"io/fs"
	"maps"
	"strconv"

	"github.com/getkin/kin-openapi/openapi3"
)

// discovery is Google's description of an API.
type discovery struct {
	resource
	Parameters map[string]*googleSchema
	Schemas    map[string]*googleSchema

	converted map[*googleSchema]*openapi3.Schema
}

type resource struct {
	Methods   map[string]method
	Resources map[string]resource
}

type method struct {
	HTTPMethod, Path string
	Parameters       map[string]*googleSchema
	Request          *googleSchema
	MediaUpload      struct {
		Accept    []string
		Protocols struct{ Simple struct{ Path string } }
	}
}

type googleSchema struct {
	Ref                string `json:"$ref"`
	Type, Pattern      string
	Minimum, Maximum   string
	Enum               []any
	Required, Repeated bool
	Items              *googleSchema
	Properties         map[string]*googleSchema
}

func readDiscovery(contracts fs.FS, name string) ([]operation, error) {
	doc := discovery{converted: map[*googleSchema]*openapi3.Schema{}}
	if err := readJSON(contracts, name, &doc); err != nil {
		return nil, err
	}
	return doc.operations(doc.resource), nil
}

func (d *discovery) operations(r resource) (operations []operation) {
	for _, inner := range r.Resources {
		operations = append(operations, d.operations(inner)...)
	}
	for _, m := range r.Methods {
		e := endpoint{method: m.HTTPMethod, path: "/" + m.Path, parameters: openapi3.NewObjectSchema(), bodies: map[string]*openapi3.Schema{}}
		for _, parameters := range []map[string]*googleSchema{d.Parameters, m.Parameters} {
			for name, p := range parameters {
				e.parameter(name, d.convert(p), p.Required)
			}
		}
		if e.needsBody = m.Request != nil; e.needsBody {
			e.bodies[jsonType] = d.convert(m.Request)
		}
		operations = append(operations, e.operation())

		if upload := m.MediaUpload; upload.Protocols.Simple.Path != "" {
			e.path, e.bodies = upload.Protocols.Simple.Path, maps.Clone(e.bodies)
			for _, kind := range upload.Accept {
				e.bodies[kind] = nil
			}
			operations = append(operations, e.operation())
		}
	}
	return operations
}

func (d *discovery) convert(from *googleSchema) *openapi3.Schema {
	if from.Ref != "" {
		from = d.Schemas[from.Ref]
	}
	if known := d.converted[from]; known != nil {
		return known
	}
	to := &openapi3.Schema{Pattern: from.Pattern, Enum: from.Enum, Min: bound(from.Minimum), Max: bound(from.Maximum)}
	if from.Repeated {
		return openapi3.NewArraySchema().WithItems(to)
	}
	// Store the schema before reading its properties, since they may refer back to it.
	d.converted[from] = to
	if from.Type != "any" {
		to.Type = &openapi3.Types{from.Type}
	}
	if from.Items != nil {
		to.WithItems(d.convert(from.Items))
	}
	for name, property := range from.Properties {
		to.WithProperty(name, d.convert(property))
	}
	return to
}

func bound(text string) *float64 {
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return &number
	}
	return nil
}
