package connect_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"postern/db"
	"postern/internal/cli"
	"postern/internal/service/folder"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
	"postern/web"
)

type site struct {
	*apptest.App
	fake platformtest.Fake
	wire *apptest.Wire
}

// newSite has a network's fake and its app, and no account there.
func newSite(t *testing.T, fixture platformtest.Fixture) *site {
	app := apptest.New(t, apptest.Options{Pages: web.New})
	for name, value := range fixture.Settings {
		app.Set(name, value)
	}
	fake := fixture.Fake()
	return &site{App: app, fake: fake, wire: app.Tap(fake)}
}

func onSite(t *testing.T, name string, fixture platformtest.Fixture, test func(*testing.T, *site)) {
	t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, newSite(t, fixture)) }) })
}

// announce lets commands see that serve runs.
func (s *site) announce() {
	lock := s.FileLock(folder.ServeLock)
	if err := lock.Lock(); err != nil {
		s.T.Fatal(err)
	}
	s.T.Cleanup(func() { lock.Close() })
}

// allow consents, and returns the address that the network sends the browser to.
func (s *site) allow(consentURL string) string {
	w := httptest.NewRecorder()
	s.fake.ServeHTTP(w, httptest.NewRequest(http.MethodGet, consentURL, nil))
	if to := w.Header().Get("Location"); to != "" {
		return to
	}
	// The fake has no consent page.
	_, query, _ := strings.Cut(consentURL, "?")
	asked, _ := url.ParseQuery(query)
	return asked.Get("redirect_uri") + "?code=" + platformtest.IssuedCode + "&state=" + asked.Get("state")
}

func (s *site) visit(address string, status int, words ...string) *httptest.ResponseRecorder {
	s.T.Helper()
	return s.expect(s.Request(http.MethodGet, address, nil), status, words)
}

func (s *site) submit(address, form string, status int, words ...string) *httptest.ResponseRecorder {
	s.T.Helper()
	return s.expect(s.Request(http.MethodPost, address, strings.NewReader(form), "Content-Type", "application/x-www-form-urlencoded", "Origin", apptest.Address), status, words)
}

func (s *site) expect(w *httptest.ResponseRecorder, status int, words []string) *httptest.ResponseRecorder {
	s.T.Helper()
	if w.Code != status {
		s.T.Fatalf("status %d, want %d: %s", w.Code, status, w.Body)
	}
	s.Contains(w.Body.String(), words...)
	return w
}

func (s *site) refused(args []string, words ...string) {
	s.T.Helper()
	output := s.Try("", append([]string{"accounts", "add"}, args...)...)
	if output.Status != 1 {
		s.T.Fatalf("it succeeded: %s", output.Out)
	}
	s.Contains(output.Err, words...)
}

// connected lists the accounts but the practice one.
func (s *site) connected() []db.Account {
	all, err := s.Store.Accounts(db.Scope{WorkspaceID: s.Workspace().ID})
	if err != nil {
		s.T.Fatal(err)
	}
	return all[1:]
}

// adding is an "accounts add" that waits for a browser.
type adding struct {
	consentURL string
	input      io.Writer
	out        strings.Builder
	notes      lines
}

type lines chan string

func (l lines) Write(p []byte) (int, error) {
	l <- string(p)
	return len(p), nil
}

func (s *site) add(args ...string) *adding {
	s.T.Helper()
	in, input := io.Pipe()
	a := &adding{input: input, notes: make(lines, 20)}
	go func() {
		defer close(a.notes)
		cli.Process{In: in, Out: &a.out, Err: a.notes, Config: s.Config}.Run(s.T.Context(), append([]string{"--data", s.Dir, "accounts", "add"}, args...))
	}()
	var note string
	for note = range a.notes {
		if a.consentURL = regexp.MustCompile(`https://\S+state=\S+`).FindString(note); a.consentURL != "" {
			return a
		}
	}
	s.T.Fatalf("no consent URL was printed: %s", note)
	return nil
}

// end waits for the command, and returns what else it printed.
func (a *adding) end() string {
	var said strings.Builder
	for note := range a.notes {
		said.WriteString(note)
	}
	return said.String() + a.out.String()
}
