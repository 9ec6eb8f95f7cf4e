// Package openapi writes a tenant's manifest from an OpenAPI document. [Read]
// lists what the API offers; [Document.Manifest] exposes only what is named.
package openapi

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/getkin/kin-openapi/openapi2"
	"github.com/getkin/kin-openapi/openapi2conv"
	"github.com/getkin/kin-openapi/openapi3"
	"github.com/tidwall/gjson"
	"go.yaml.in/yaml/v4"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"postern/internal/lib/fault"
)

const maxBytes = 32 << 20

// Read takes Swagger 2.0 or OpenAPI 3, as JSON or YAML, of at most 32 MiB. It
// opens no other file and makes no request. A bad document is an Invalid or a
// TooLarge fault.
func Read(r io.Reader) (doc *Document, err error) {
	data, err := io.ReadAll(io.LimitReader(r, maxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxBytes {
		return nil, fault.New(fault.TooLarge, "The OpenAPI document is larger than 32 MiB. Remove the paths that you do not need.")
	}
	// kin-openapi dereferences some of the nulls that a document can hold.
	defer func() {
		if recover() != nil {
			doc, err = nil, fault.New(fault.Invalid, "The OpenAPI document is malformed: look for a null or empty entry where an object belongs.")
		}
	}()
	api, err := load(data)
	if external, ok := errors.AsType[*openapi3.DisallowedExternalRefError](err); ok {
		return nil, fault.New(fault.Invalid, "The OpenAPI document refers to %s, and other files are never opened. Bundle it into one file.",
			fault.Quote(external.Ref))
	}
	if err != nil {
		return nil, fault.New(fault.Invalid, "The OpenAPI document cannot be read: %s.",
			fault.Clip(strings.Join(strings.Fields(err.Error()), " "), 400))
	}
	return describe(api), nil
}

func load(data []byte) (*openapi3.T, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	if err != nil {
		return nil, err
	}
	swagger, openapi, err := versions(data)
	switch {
	case err != nil:
		return nil, err
	case strings.HasPrefix(openapi, "3"):
		return openapi3.NewLoader().LoadFromData(data)
	case strings.HasPrefix(swagger, "2"):
		// Swagger allows a list as items, which kin-openapi cannot read. As an extension it is ignored.
		data = regexp.MustCompile(`"items"\s*:\s*\[`).ReplaceAll(data, []byte(`"x-items":[`))
		var old openapi2.T
		if err := openapi2.UnmarshalFromData(data, &old); err != nil {
			return nil, err
		}
		return openapi2conv.ToV3(&old)
	}
	return nil, errors.New(`it has neither "openapi: 3.x" nor "swagger: 2.0" at its top level`)
}

func versions(data []byte) (swagger, openapi string, err error) {
	if json.Valid(data) {
		return gjson.GetBytes(data, "swagger").String(), gjson.GetBytes(data, "openapi").String(), nil
	}
	// Decoding all of it in one go lets the YAML library refuse aliases that
	// multiply, which kin-openapi's piecemeal decoding would expand without end.
	var top map[string]any
	err = yaml.Unmarshal(data, &top)
	return fmt.Sprint(top["swagger"]), fmt.Sprint(top["openapi"]), err
}
