package web

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"strings"
	"time"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/importexport"
	"postern/internal/service/importexport/sheet"
	"postern/internal/service/posts"
	"postern/server/httpapi"
)

func (s *site) routeImport() {
	s.page(inWorkspace+"/import", people, func(v *visit) error { return v.render("import", nil) }).form("", s.importSheet)
	s.page(inWorkspace+"/export.csv", people, calls(app.ListPosts, func(*visit) posts.Query { return posts.Query{} }, exportSheet))
}

const (
	previewRows = 200
	// A file up to this size travels with its preview. A larger one must be chosen again.
	carriedBytes = 2 << 20
)

// readSheet returns the file that was chosen, or else the one that the preview carried.
func (v *visit) readSheet() ([]byte, error) {
	const limit = sheet.MaxBytes + httpapi.MaxBodyBytes
	v.r.Body = http.MaxBytesReader(v.w, v.pacedBody(), limit)
	if v.r.ParseMultipartForm(limit) != nil {
		return nil, fault.New(fault.Invalid, "The form broke off, or its file is over %d MiB. Nothing was imported.", sheet.MaxBytes>>20)
	}
	// The checks may take longer than the upload was given.
	v.readUntil(time.Time{})
	file, header, err := v.r.FormFile("file")
	if err != nil {
		content, err := base64.RawURLEncoding.DecodeString(v.Field("carried"))
		if err != nil || len(content) == 0 {
			return nil, fault.New(fault.Invalid, "Choose a file.")
		}
		return content, nil
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	v.r.Form.Set("name", header.Filename)
	if v.r.Form.Del("carried"); len(content) <= carriedBytes {
		v.r.Form.Set("carried", base64.RawURLEncoding.EncodeToString(content))
	}
	return content, err
}

func (s *site) importSheet(v *visit) error {
	content, err := v.readSheet()
	if err != nil {
		return err
	}
	request := importexport.Request{
		File: bytes.NewReader(content), Name: v.Field("name"), To: v.r.Form["account"], Timezone: strings.TrimSpace(v.Field("timezone")),
		DateOrder: v.Field("order"), SkipInvalid: v.Chose("skip", "on"),
	}
	for line := range strings.Lines(v.Field("ignore")) {
		request.Ignore = append(request.Ignore, strings.Trim(line, "\" \n"))
	}
	operation := app.PreviewImport
	if v.Chose("do", "import") {
		operation = app.ImportPosts
	}
	report, err := do(v, operation, request)
	if report == nil {
		return err
	}
	if report.Stored && len(report.Problems) == 0 {
		return v.done(v.Base()+"/posts", report.Summary())
	}
	return v.render("import", report)
}

func exportSheet(v *visit, page *posts.Page) error {
	var text bytes.Buffer
	if _, err := v.site.Sheets.Export(v.Caller, page, &text); err != nil {
		return err
	}
	v.offerCSV("posts")
	_, _ = text.WriteTo(v.w) // the browser has gone
	return nil
}
