package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/platforms/networks"
	"postern/server/httpapi"
)

//go:embed templates static
var files embed.FS

// staticVersion is in every static file's address, so that browsers can keep them for good.
var staticVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	names, _ := fs.Glob(files, "static/*") // the pattern is sound
	for _, name := range names {
		content, _ := staticFile(name) // it was just listed
		sum.Write(content)
	}
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

func serveStatic(w http.ResponseWriter, r *http.Request) {
	content, err := staticFile("static/" + r.PathValue("file"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	http.ServeContent(w, r, r.PathValue("file"), time.Time{}, bytes.NewReader(content))
}

// template parses a page on its first use, to keep that out of the start.
func (s *site) template(name string) (*template.Template, error) {
	if parsed, found := s.templates.Load(name); found {
		return parsed.(*template.Template), nil
	}
	parsed, err := template.New(name).Funcs(templateFuncs()).
		ParseFS(files, "templates/layout.html", "templates/parts.html", "templates/published.html", "templates/feeds.html",
			"templates/"+name+".html")
	if err == nil {
		s.templates.Store(name, parsed)
	}
	return parsed, err
}

// render shows templates/NAME.html beside the navigation.
func (v *visit) render(name string, page any) error { return v.execute(name, "layout", page) }

// renderAlone shows it as one card with no navigation.
func (v *visit) renderAlone(name string, page any) error { return v.execute(name, "alone", page) }

// pageBuffers saves growing a buffer for each page.
var pageBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// execute answers with one of the templates that a page defines, or with nothing if that fails.
func (v *visit) execute(name, entry string, page any) error {
	parsed, err := v.site.template(name)
	if err != nil {
		return err
	}
	v.Page = page
	if v.r.Method == http.MethodGet {
		v.takeNotice()
	}
	body := pageBuffers.Get().(*bytes.Buffer)
	defer pageBuffers.Put(body)
	body.Reset()
	if err := parsed.ExecuteTemplate(body, entry, v); err != nil {
		return err
	}
	html := withTokens(body.Bytes())
	if v.followsRepeat() {
		html = withRepeatNote(html)
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(v.status)
	_, _ = v.w.Write(html) // the browser has gone
	return nil
}

// allowOffsiteForms lets this page's forms be answered by a redirect to another site.
func (v *visit) allowOffsiteForms() { v.w.Header().Set("Content-Security-Policy", offsitePolicy) }

// refuse has the page that is rendered next show an error, under its status.
func (v *visit) refuse(err error) {
	reader := phrase.Audience{Kind: phrase.Page}
	v.status = httpapi.Status(err)
	v.Problems = []string{app.Explain(err, reader, v.origin.RequestID)}
	known := fault.As(err)
	if known == nil {
		// The pattern, since some paths hold a token.
		v.site.Logger.Error("page failed", "request_id", v.origin.RequestID, "route", v.r.Pattern, "error", err)
		return
	}
	v.Problems = known.Each(reader)
	// Some proxies put a page of their own in place of a 502.
	if known.Code == fault.Upstream {
		v.status = http.StatusBadRequest
	}
	if known.RetryAfter > 0 {
		v.w.Header().Set("Retry-After", strconv.Itoa(duration.WholeSeconds(known.RetryAfter)))
	}
}

func (v *visit) fail(err error) {
	if errors.Is(err, errSignedOut) {
		target := "/signin"
		if v.r.Method == http.MethodGet && v.r.URL.Path != "/" {
			target += "?next=" + url.QueryEscape(v.r.URL.RequestURI())
		}
		http.Redirect(v.w, v.r, target, http.StatusSeeOther)
		return
	}
	title := "Done"
	if v.usedUpHere(err) {
		v.Notice.Text = "What you last sent from this page was done. The page itself is used up or gone."
	} else {
		v.refuse(err)
		title = http.StatusText(v.status)
	}
	if err := v.renderAlone("error", title); err != nil {
		v.refuse(err)
		http.Error(v.w, v.Problems[0], v.status)
	}
}

// staticFile adds the networks' colours to the style sheet, since the pages allow no inline style.
func staticFile(path string) ([]byte, error) {
	content, err := files.ReadFile(path)
	if path == "static/style.css" {
		for _, network := range networks.All {
			content = fmt.Appendf(content, ".on-%s { --brand: %s; }\n", network.Name, network.Color)
		}
	}
	return content, err
}

const csvType = "text/csv; charset=utf-8"

// offerFile makes the answer a download.
func (v *visit) offerFile(name, contentType string) {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", `attachment; filename="`+name+`"`)
}
