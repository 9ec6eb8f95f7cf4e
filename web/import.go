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
	"postern/internal/service/media"
	"postern/internal/service/posts"
	"postern/server/httpapi"
)

func (s *site) routeImport() {
	s.page(inWorkspace+"/import", people, s.showImport)
	s.form(inWorkspace+"/import", people, s.importSheet, s.showImport)
	s.page(inWorkspace+"/export.csv", people, s.exportSheet)
}

const (
	previewRows = 200
	// A file up to this size travels with its preview. A larger one must be chosen again.
	carriedBytes = 2 << 20
)

type importPage struct {
	Accounts        []accountView
	Report          *importexport.Report
	Rows            []importRow
	Problems, Notes []string
}

type importRow struct {
	importexport.Post
	Account string
}

func (s *site) showImport(v *visit) error { return v.renderImport(importPage{}) }

func (v *visit) renderImport(page importPage) (err error) {
	if page.Accounts, err = v.postableAccounts(); err != nil {
		return err
	}
	return v.render("import", page)
}

// readSheet returns the file that was chosen, or else the one that the preview carried.
func (v *visit) readSheet() ([]byte, error) {
	const limit = sheet.MaxBytes + httpapi.MaxBodyBytes
	connection := http.NewResponseController(v.w)
	v.r.Body = http.MaxBytesReader(v.w, io.NopCloser(media.Paced(v.r.Body, func(deadline time.Time) { _ = connection.SetReadDeadline(deadline) })), limit)
	if v.r.ParseMultipartForm(limit) != nil {
		return nil, fault.New(fault.Invalid, "The form broke off, or its file is over %d MiB. Nothing was imported.", sheet.MaxBytes>>20)
	}
	// The checks may take longer than the upload was given.
	_ = connection.SetReadDeadline(time.Time{})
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
	report, err := operation.Do(v.r.Context(), v.call, request)
	if report == nil {
		return err
	}
	if report.Stored && len(report.Problems) == 0 {
		return v.done(v.Base()+"/posts", report.Summary())
	}
	page := importPage{Report: report, Problems: firstRemarks(report.Problems), Notes: firstRemarks(report.Notes)}
	for _, post := range report.Posts[:min(len(report.Posts), previewRows)] {
		account, _ := v.account(post.AccountID) // a row with a problem may have none
		page.Rows = append(page.Rows, importRow{post, account.Title})
	}
	return v.renderImport(page)
}

func firstRemarks(all []importexport.Remark) []string {
	var lines []string
	for i, remark := range all {
		if i == previewRows {
			return append(lines, "There are more. Mend these, and preview the file again.")
		}
		lines = append(lines, remark.String())
	}
	return lines
}

func (s *site) exportSheet(v *visit) error {
	page, err := app.ListPosts.Do(v.r.Context(), v.call, posts.Query{})
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if _, err := s.App.Sheets.Export(v.Caller, page, &text); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="posts.csv"`)
	_, _ = text.WriteTo(v.w) // the browser has gone
	return nil
}
