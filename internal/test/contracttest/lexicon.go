package contracttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"postern/internal/test/platformtest"
	"postern/platforms"
)

const xrpc = "/xrpc/"

// lexicon holds the AT Protocol's definitions by full name, such as app.bsky.embed.images#main.
type lexicon map[string]*definition

type definition struct {
	Type, Format, Ref                  string
	Refs, Required, Nullable, Accept   []string
	Properties                         map[string]*definition
	Items, Record, Parameters          *definition
	MinLength, MaxLength, MaxGraphemes int
	Minimum, Maximum, MaxSize          *float64
	Input                              *struct {
		Encoding string
		Schema   *definition
	}
}

func readLexicons(contracts fs.FS, folder string) (operations []operation, err error) {
	all := lexicon{}
	err = fs.WalkDir(contracts, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var doc struct {
			ID   string
			Defs map[string]*definition
		}
		err = readJSON(contracts, name, &doc)
		for name, def := range doc.Defs {
			def.qualify(doc.ID)
			all[doc.ID+"#"+name] = def
			if method := map[string]string{"query": http.MethodGet, "procedure": http.MethodPost}[def.Type]; method != "" {
				operations = append(operations, func(r platformtest.Request) ([]string, bool) {
					if r.Method != method || r.URL.Path != xrpc+doc.ID {
						return nil, false
					}
					return append(all.checkQuery(def, r), all.checkInput(def, r)...), true
				})
			}
		}
		return err
	})
	return operations, err
}

// qualify gives each reference its full name.
func (d *definition) qualify(id string) {
	if d == nil {
		return
	}
	d.Ref = fullName(id, d.Ref)
	for i, ref := range d.Refs {
		d.Refs[i] = fullName(id, ref)
	}
	if d.Input != nil {
		d.Input.Schema.qualify(id)
	}
	for _, inner := range slices.AppendSeq([]*definition{d.Items, d.Record}, maps.Values(d.Properties)) {
		inner.qualify(id)
	}
}

func fullName(id, ref string) string {
	file, name, _ := strings.Cut(ref, "#")
	return cmp.Or(file, id) + "#" + cmp.Or(name, "main")
}

func (l lexicon) checkQuery(call *definition, r platformtest.Request) []string {
	declared := cmp.Or(call.Parameters, &definition{})
	given := map[string]any{}
	for name, texts := range r.URL.Query() {
		kind := cmp.Or(declared.Properties[name], &definition{}).Type
		values := make([]any, len(texts))
		for i, text := range texts {
			if kind != "integer" && kind != "boolean" || json.Unmarshal([]byte(text), &values[i]) != nil {
				values[i] = text
			}
		}
		if given[name] = values; kind != "array" && len(values) == 1 {
			given[name] = values[0]
		}
	}
	return l.checkObject("parameters", declared, given)
}

func (l lexicon) checkInput(call *definition, r platformtest.Request) []string {
	var body any
	switch input := call.Input; {
	case input == nil && len(r.Content) == 0:
		return nil
	case input == nil || !accepts([]string{input.Encoding}, mediaType(r)):
		return []string{fmt.Sprintf("a body of type %q is not taken", mediaType(r))}
	case input.Schema == nil:
		return nil
	case json.Unmarshal(r.Content, &body) != nil:
		return []string{"the body is not JSON"}
	}
	return l.check("body", call.Input.Schema, body)
}

func accepts(patterns []string, kind string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { matches, _ := path.Match(pattern, kind); return matches })
}

func (l lexicon) check(where string, d *definition, value any) (problems []string) {
	if d.Type == "ref" {
		return l.check(where, l[d.Ref], value)
	}
	var fits bool
	switch value := value.(type) {
	case map[string]any:
		return l.checkMap(where, d, value)
	case []any:
		if fits = d.Type == "array" && d.holds(len(value)); fits {
			for _, item := range value {
				problems = append(problems, l.check(where+"[]", d.Items, item)...)
			}
		}
	case string:
		fits = d.Type == "string" && d.holds(len(value)) && (d.MaxGraphemes == 0 || platforms.Graphemes.Count(value) <= d.MaxGraphemes) &&
			regexp.MustCompile(formats[d.Format]).MatchString(value)
	case float64:
		fits = d.Type == "integer" && value == math.Trunc(value) && (d.Minimum == nil || value >= *d.Minimum) && (d.Maximum == nil || value <= *d.Maximum)
	case bool:
		fits = d.Type == "boolean"
	}
	if !fits {
		return []string{fmt.Sprintf("%s is not a valid %s, or is beyond its limits", where, cmp.Or(d.Format, d.Type))}
	}
	return problems
}

func (d *definition) holds(length int) bool {
	return length >= d.MinLength && (d.MaxLength == 0 || length <= d.MaxLength)
}

const did, handle = `did:[a-z]+:[\w.:%-]+`, `([A-Za-z\d-]+\.)+[A-Za-z][A-Za-z\d-]*`

var formats = map[string]string{
	"did":           "^" + did + "$",
	"handle":        "^" + handle + "$",
	"nsid":          "^" + handle + "$",
	"at-identifier": "^(" + did + "|" + handle + ")$",
	"at-uri":        "^at://(" + did + "|" + handle + `)(/\S+)?$`,
	"cid":           `^[A-Za-z\d+=]{8,256}$`,
	"datetime":      `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$`,
	"language":      `^[a-z]{2,3}(-[A-Za-z\d]+)*$`,
	"record-key":    `^[\w.:~-]{1,512}$`,
	"uri":           `^[a-z][a-z\d+.-]*:\S+$`,
}

func (l lexicon) checkMap(where string, d *definition, value map[string]any) []string {
	kind, _ := value["$type"].(string)
	chosen := l[fullName("", kind)]
	switch {
	case d.Type == "object":
		return l.checkObject(where, d, value)
	case d.Type == "union" && slices.Contains(d.Refs, fullName("", kind)):
		return l.check(where, chosen, value)
	// Where a lexicon says "unknown", Postern only ever sends a record.
	case d.Type == "unknown" && chosen != nil && chosen.Record != nil:
		return l.check(where, chosen.Record, value)
	case d.Type == "blob" && kind == "blob":
		mimeType, _ := value["mimeType"].(string)
		if size, _ := value["size"].(float64); d.MaxSize != nil && size > *d.MaxSize || len(d.Accept) > 0 && !accepts(d.Accept, mimeType) {
			return []string{fmt.Sprintf("%s takes no %s of %.0f bytes", where, mimeType, size)}
		}
		return nil
	}
	return []string{fmt.Sprintf("%s takes no object with the $type %q", where, kind)}
}

func (l lexicon) checkObject(where string, d *definition, value map[string]any) (problems []string) {
	for _, name := range d.Required {
		if _, given := value[name]; !given {
			problems = append(problems, where+"."+name+" is missing")
		}
	}
	for _, name := range slices.Sorted(maps.Keys(value)) {
		switch property := d.Properties[name]; {
		case name == "$type" || value[name] == nil && slices.Contains(d.Nullable, name):
		case property == nil:
			problems = append(problems, where+"."+name+" is not in the schema")
		default:
			problems = append(problems, l.check(where+"."+name, property, value[name])...)
		}
	}
	return problems
}
