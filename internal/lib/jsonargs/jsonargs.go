// Package jsonargs checks the JSON that a caller sends against a schema: a tool's
// arguments, a tenant tool's arguments and a network's options.
package jsonargs

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsondepth"
)

// Bind checks a tool's arguments and fills target, a pointer to the struct that the schema was made from.
func (s *Schema) Bind(tool string, arguments []byte, target any) error {
	given, err := parse(arguments)
	if err != nil {
		return err
	}
	b := binder{tool: tool}
	b.value("", s, given, reflect.ValueOf(target).Elem())
	return fault.List(b.problems)
}

var goTypes = map[string]reflect.Type{
	"string": reflect.TypeFor[string](), "boolean": reflect.TypeFor[bool](),
	"integer": reflect.TypeFor[int64](), "array": reflect.TypeFor[[]string](),
}

// Check lists the problems of a string, a boolean, a whole number or an array of strings
// that is stored as written. Unlike Bind it converts nothing, so "3" and 3.0 are not integers.
func (s *Schema) Check(name string, value []byte) []string {
	given, _ := parse(value) // what is not JSON has no type, and is refused below
	b := binder{exact: true}
	b.value(name, s, given, reflect.New(goTypes[s.Type]).Elem())
	return b.problems
}

// Members returns the unchecked value of each property, or false if the arguments are not an object.
// It ignores other members, and takes the last of a member that is given twice.
func (s *Schema) Members(arguments []byte) ([]gjson.Result, bool) {
	given, err := parse(arguments)
	if err != nil || !given.IsObject() {
		return nil, false
	}
	values := make([]gjson.Result, len(s.Properties))
	for name, value := range given.ForEach {
		if at := s.Index(name.Str); at >= 0 {
			values[at] = value
		}
	}
	return values, true
}

// Index returns the position of the named property, or -1.
func (s *Schema) Index(name string) int {
	return slices.IndexFunc(s.Properties, func(p Property) bool { return p.Name == name })
}

// Fits reports whether a value has the schema's type.
func (s *Schema) Fits(value gjson.Result) bool {
	switch s.Type {
	case "string":
		return value.Type == gjson.String
	case "boolean":
		return value.IsBool()
	case "integer":
		return value.Type == gjson.Number && value.Num == math.Trunc(value.Num) && math.Abs(value.Num) < 1<<53
	case "array":
		return value.IsArray()
	}
	return value.IsObject()
}

// parse reads no arguments, and null, as an empty object.
func parse(arguments []byte) (gjson.Result, error) {
	text := strings.TrimSpace(string(arguments))
	if text == "" || text == "null" {
		text = "{}"
	}
	if !jsondepth.Valid(text, jsondepth.Max) {
		const advice = `The arguments are not valid JSON. Give an object, such as {"name": "value"}.`
		return gjson.Result{}, cmp.Or[error](jsondepth.Check(arguments), fault.New(fault.Invalid, advice))
	}
	return gjson.Parse(text), nil
}
