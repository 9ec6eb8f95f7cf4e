package contracttest

import (
	"bytes"
	"errors"
	"io"
	"mime"
	"mime/multipart"
	"net/url"

	"postern/internal/test/platformtest"
)

const (
	jsonType      = "application/json"
	formType      = "application/x-www-form-urlencoded"
	multipartType = "multipart/form-data"
	// aFile stands for the content of a file in a form. It is also valid base64.
	aFile = "FILE"
)

// mediaType is "" for a request with no body.
func mediaType(r platformtest.Request) string {
	name, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	return name
}

// formOf reads a body in either of a form's encodings.
func formOf(r platformtest.Request) (url.Values, error) {
	name, params, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	if name != multipartType {
		return url.ParseQuery(string(r.Content))
	}
	form := url.Values{}
	for parts := multipart.NewReader(bytes.NewReader(r.Content), params["boundary"]); ; {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			return form, nil
		} else if err != nil {
			return nil, err
		}
		value, err := io.ReadAll(part)
		if err != nil {
			return nil, err
		}
		if part.FileName() != "" {
			value = []byte(aFile)
		}
		form.Add(part.FormName(), string(value))
	}
}
