package rest

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"postern/db"
	"postern/server/httpapi"
	"postern/server/tool"
)

type document struct {
	OpenAPI    string                          `json:"openapi"`
	Info       info                            `json:"info"`
	Servers    []map[string]string             `json:"servers"`
	Security   []map[string][]string           `json:"security"`
	Paths      map[string]map[string]operation `json:"paths"`
	Components components                      `json:"components"`
}

type info struct {
	Title   string `json:"title"`
	Version string `json:"version"`
}

type components struct {
	Schemas  map[string]*jsonschema.Schema `json:"schemas"`
	Security map[string]map[string]string  `json:"securitySchemes"`
}

type operation struct {
	ID          string          `json:"operationId"`
	Summary     string          `json:"summary"`
	Description string          `json:"description"`
	Parameters  []parameter     `json:"parameters,omitempty"`
	Body        *body           `json:"requestBody,omitempty"`
	Responses   map[string]body `json:"responses"`
}

type parameter struct {
	Name     string       `json:"name"`
	In       string       `json:"in"`
	Required bool         `json:"required"`
	Schema   *tool.Schema `json:"schema"`
}

type body struct {
	Description string `json:"description,omitempty"`
	Required    bool   `json:"required,omitempty"`
	Content     struct {
		JSON struct {
			Schema json.Marshaler `json:"schema"`
		} `json:"application/json"`
	} `json:"content"`
}

func bodyOf(description string, schema json.Marshaler) body {
	b := body{Description: description}
	b.Content.JSON.Schema = schema
	return b
}

// describe writes the OpenAPI document from the routes and the tools' own declarations.
func describe(tools []*tool.Tool, version string) document {
	doc := document{
		OpenAPI: "3.1.0", Info: info{"Postern", version}, Servers: []map[string]string{{"url": Prefix}},
		Security: []map[string][]string{{"key": {}}}, Paths: map[string]map[string]operation{},
		Components: components{
			Schemas:  map[string]*jsonschema.Schema{"Error": resultSchema(reflect.TypeFor[httpapi.Envelope]())},
			Security: map[string]map[string]string{"key": {"type": "http", "scheme": "bearer"}},
		},
	}
	for _, route := range routes {
		path := strings.ReplaceAll(route.path, "...", "")
		if doc.Paths[path] == nil {
			doc.Paths[path] = map[string]operation{}
		}
		doc.Paths[path][strings.ToLower(route.method)] = route.describe(tool.Find(tools, route.tool))
	}
	return doc
}

func (r route) describe(t *tool.Tool) operation {
	op := operation{
		ID: r.operation, Summary: t.Title, Description: strings.TrimSpace(t.Doc + " " + r.doc),
		Responses: map[string]body{
			"200":     bodyOf("The result of "+t.Name+".", resultSchema(t.Output)),
			"default": bodyOf("An error.", &jsonschema.Schema{Ref: "#/components/schemas/Error"}),
		},
	}
	inBody := &tool.Tool{Schema: &tool.Schema{Type: "object"}}
	for _, property := range t.Schema.Properties {
		required := slices.Contains(t.Schema.Required, property.Name)
		switch {
		case slices.Contains(r.wildcards(), property.Name):
			op.Parameters = append(op.Parameters, parameter{property.Name, "path", true, property.Schema})
		case r.method == "GET" || r.method == "DELETE":
			op.Parameters = append(op.Parameters, parameter{property.Name, "query", required, property.Schema})
		default:
			if inBody.Schema.Properties = append(inBody.Schema.Properties, property); required {
				inBody.Schema.Required = append(inBody.Schema.Required, property.Name)
			}
		}
	}
	if len(inBody.Schema.Properties) > 0 {
		op.Body = new(bodyOf("", inBody.InputSchema()))
		op.Body.Required = true
	}
	if r.key != "" {
		op.Parameters = append(op.Parameters, parameter{"Idempotency-Key", "header", false, &tool.Schema{Type: "string", Description: "Stands for " + r.key + "."}})
	}
	return op
}

func resultSchema(result reflect.Type) *jsonschema.Schema {
	schema, err := jsonschema.ForType(result, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[db.Time]():         {Types: []string{"string", "null"}, Format: "date-time"},
		reflect.TypeFor[json.RawMessage](): {Description: "Any JSON value."},
	}})
	if err != nil {
		panic(err) // a mistake in a declaration, which the test of the document shows
	}
	open(schema)
	return schema
}

// open lets a later release add a field without breaking a client that validates.
func open(schema *jsonschema.Schema) {
	if schema == nil {
		return
	}
	if schema.Properties != nil {
		schema.AdditionalProperties = nil
	}
	open(schema.Items)
	for _, property := range schema.Properties {
		open(property)
	}
}
