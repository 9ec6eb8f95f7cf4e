package web_test

import (
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/test/apptest"
	"postern/web"
)

func TestMain(m *testing.M) { apptest.Main(m) }

const (
	home     = "/w/default"
	password = "a long enough password"
)

// site is an app with its pages.
type site struct {
	*apptest.App
	pages http.Handler
}

func newSite(t testing.TB) *site {
	s := &site{}
	s.App = apptest.New(t, apptest.Options{Pages: func(c *app.App) http.Handler {
		s.pages = web.New(c)
		return s.pages
	}})
	return s
}

// browser keeps cookies, and follows the redirects that stay on the site.
type browser struct {
	*site
	address string
	jar     http.CookieJar
}

func (s *site) stranger() *browser {
	jar, _ := cookiejar.New(nil)
	return &browser{s, apptest.Address, jar}
}

// join opens the link that a command prints, and sets a password.
func (s *site) join(command ...string) *browser {
	s.T.Helper()
	b := s.stranger()
	b.post(s.CLI(command...).Get("url").Str, "password", password).is(http.StatusOK, "Sign out")
	return b
}

func (s *site) operator() *browser { return s.join("users", "link") }

type page struct {
	*httptest.ResponseRecorder
	t    testing.TB
	path string
}

// send makes one request.
func (b *browser) send(method, target string, body io.Reader, headers ...string) page {
	b.T.Helper()
	if strings.HasPrefix(target, "/") {
		target = b.address + target
	}
	address, err := url.Parse(target)
	if err != nil {
		b.T.Fatal(err)
	}
	var cookies []string
	for _, cookie := range b.jar.Cookies(address) {
		cookies = append(cookies, cookie.String())
	}
	own := []string{"Cookie", strings.Join(cookies, "; ")}
	if method == http.MethodPost {
		own = append(own, "Origin", b.address, "Content-Type", "application/x-www-form-urlencoded")
	}
	answer := page{b.Request(method, target, body, append(own, headers...)...), b.T, address.RequestURI()}
	b.jar.SetCookies(address, answer.cookies())
	return answer
}

func (p page) cookies() []*http.Cookie { return (&http.Response{Header: p.Header()}).Cookies() }

func (b *browser) follow(answer page) page {
	b.T.Helper()
	if to := answer.Header().Get("Location"); strings.HasPrefix(to, "/") || strings.HasPrefix(to, b.address) {
		return b.get(to)
	}
	return answer
}

func (b *browser) get(target string) page {
	b.T.Helper()
	return b.follow(b.send(http.MethodGet, target, nil))
}

// form encodes fields given as name, value, ….
func form(fields ...string) io.Reader {
	values := url.Values{}
	for i := 0; i < len(fields); i += 2 {
		values.Add(fields[i], fields[i+1])
	}
	return strings.NewReader(values.Encode())
}

func (b *browser) post(target string, fields ...string) page {
	b.T.Helper()
	return b.follow(b.send(http.MethodPost, target, form(fields...)))
}

func (p page) text() string { return html.UnescapeString(p.Body.String()) }

func (p page) main() string {
	_, main, _ := strings.Cut(p.text(), "<main")
	return strings.Join(strings.Fields(main), " ")
}

// is fails the test unless the page has the status and says all of the words.
func (p page) is(status int, words ...string) page {
	p.t.Helper()
	if p.Code != status {
		p.t.Fatalf("%s answered %d, want %d: %s", p.path, p.Code, status, p.main())
	}
	for _, word := range words {
		if !strings.Contains(p.text(), word) {
			p.t.Fatalf("%s does not say %q: %s", p.path, word, p.main())
		}
	}
	return p
}

func (p page) lacks(words ...string) page {
	p.t.Helper()
	for _, word := range words {
		if strings.Contains(p.text(), word) {
			p.t.Fatalf("%s says %q: %s", p.path, word, p.main())
		}
	}
	return p
}

// find returns the first group of the pattern's first match, or "".
func (p page) find(pattern string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(p.text()); match != nil {
		return match[1]
	}
	return ""
}

func (p page) revision() string { return p.find(`name="revision" value="(\d+)"`) }

func (s *site) stored(id string) db.Post {
	s.T.Helper()
	post, err := s.Store.Post(db.Scope{WorkspaceID: s.Workspace().ID}, id)
	if err != nil {
		s.T.Fatal(err)
	}
	return post
}

func (s *site) allPosts() []db.PostSummary {
	s.T.Helper()
	posts, err := s.Store.Posts(db.PostFilter{Scope: db.Scope{WorkspaceID: s.Workspace().ID}, Limit: -1}, db.Statuses...)
	if err != nil {
		s.T.Fatal(err)
	}
	return posts
}

// addPost stores a post as it is given, past the validator.
func addPost(tx *db.Tx, workspaceID string, post db.Post) (string, error) {
	post.ID, post.WorkspaceID, post.Revision, post.CreatedAt = db.NewID(), workspaceID, 1, db.Now()
	if post.MediaType == "" {
		post.MediaType = "text"
	}
	switch post.Status {
	case db.Scheduled, db.Processing:
		post.NextAt = db.Now().Add(1000 * time.Hour)
	case db.Cancelled:
		post.CancelledFrom, post.StoppedAt = db.Scheduled, db.Now()
	case db.Failed:
		post.StoppedAt = db.Now()
	default:
	}
	return post.ID, tx.AddPost(&post)
}
