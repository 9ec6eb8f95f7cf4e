package oauth_test

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/lib/secret"
	"postern/internal/service/users"
	"postern/internal/test/apptest"
	"postern/server"
	"postern/server/oauth"
	"postern/web"
)

const (
	callback = "https://agent.example/callback"
	verifier = "a-verifier-of-at-least-forty-three-characters"
)

type args = apptest.Args

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// site is an app with its pages, and someone who has signed in.
type site struct {
	*apptest.App
	cookie string
}

func newSite(t *testing.T) site {
	t.Helper()
	return site{App: apptest.New(t, apptest.Options{Pages: web.New})}.as("users", "link")
}

// as signs in the person whose link a command prints. It skips the password, whose hash is slow.
func (s site) as(command ...string) site {
	s.T.Helper()
	user, err := users.ByLink(s.Store.Reader, path.Base(s.CLI(command...).Get("url").Str))
	if err != nil {
		s.T.Fatal(err)
	}
	token := secret.RandomHex(16)
	s.Write(func(tx *db.Tx) error {
		return tx.AddLogin(db.Login{ID: db.NewID(), UserID: user.ID, CreatedAt: db.Now()}, secret.Hash(token), 10)
	})
	s.cookie = "postern_" + s.Key.Sign("cookie")[:8] + "=" + token
	return s
}

// with returns values changed by name, value, …. An empty value removes its name.
func with(values url.Values, pairs ...string) url.Values {
	changed := url.Values{}
	maps.Copy(changed, values)
	for i := 0; i < len(pairs); i += 2 {
		if changed.Set(pairs[i], pairs[i+1]); pairs[i+1] == "" {
			changed.Del(pairs[i])
		}
	}
	return changed
}

type answer struct {
	*httptest.ResponseRecorder
	gjson.Result
	t testing.TB
}

func (s site) send(method, target, body string, headers ...string) answer {
	w := s.Request(method, target, strings.NewReader(body), append([]string{"Content-Type", "application/x-www-form-urlencoded"}, headers...)...)
	return answer{w, gjson.Parse(w.Body.String()), s.T}
}

func (s site) get(target string) answer {
	return s.send(http.MethodGet, target, "", "Cookie", s.cookie)
}

func (s site) post(target string, form url.Values) answer {
	return s.send(http.MethodPost, target, form.Encode(), "Cookie", s.cookie)
}

func (a answer) is(status int, words ...string) answer {
	a.t.Helper()
	if a.Code != status {
		a.t.Fatalf("answered %d, want %d: %s %s", a.Code, status, a.Header().Get("Location"), a.Body)
	}
	for _, word := range words {
		if !strings.Contains(a.Body.String(), word) {
			a.t.Fatalf("%q is missing from: %s", word, a.Body)
		}
	}
	return a
}

func (a answer) refused(code string) {
	a.t.Helper()
	status := http.StatusBadRequest
	if code == "invalid_client" {
		status = http.StatusUnauthorized
	}
	equal(a.t, "the error", a.is(status).Get("error").Str, code)
}

// sentBack is the query with which the browser returns to the client.
func (a answer) sentBack() url.Values {
	a.t.Helper()
	to, err := url.Parse(a.is(http.StatusSeeOther).Header().Get("Location"))
	if err != nil || to.Host == "" {
		a.t.Fatalf("not sent to the client: %v %v", to, err)
	}
	return to.Query()
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value)
	return string(encoded)
}

func (s site) register(metadata args) answer {
	return s.send(http.MethodPost, "/oauth/register", asJSON(args{"client_name": "Agent", "redirect_uris": []string{callback}}.With(metadata)))
}

// client is one that asks for consent with query.
type client struct {
	site
	id    string
	query url.Values
}

func (s site) client() client {
	s.T.Helper()
	return s.clientWithID(s.register(nil).is(http.StatusCreated).Get("client_id").Str)
}

func (s site) clientWithID(id string) client {
	sum := sha256.Sum256([]byte(verifier))
	return client{s, id, with(nil, "client_id", id, "response_type", "code", "redirect_uri", callback, "state", "a b&c", "resource", apptest.Address+server.MCPPath,
		"code_challenge", base64.RawURLEncoding.EncodeToString(sum[:]), "code_challenge_method", "S256")}
}

func (c client) asking(pairs ...string) client {
	c.query = with(c.query, pairs...)
	return c
}

func (c client) page() string { return oauth.AuthorizePath + "?" + c.query.Encode() }

func (c client) consent(choices ...string) answer {
	return c.post(c.page(), with(with(nil, "decision", "allow", "workspace", "default", "access", "publish"), choices...))
}

func (c client) code(choices ...string) string {
	c.T.Helper()
	return c.consent(choices...).sentBack().Get("code")
}

func (c client) token(form url.Values, changes ...string) answer {
	return c.send(http.MethodPost, "/oauth/token", with(with(form, "client_id", c.id), changes...).Encode())
}

func (c client) exchange(code string, changes ...string) answer {
	return c.token(with(nil, "grant_type", "authorization_code", "code", code, "code_verifier", verifier, "redirect_uri", c.query.Get("redirect_uri")), changes...)
}

func (c client) refresh(tokens answer) answer {
	return c.token(with(nil, "grant_type", "refresh_token", "refresh_token", tokens.Get("refresh_token").Str))
}

func (c client) connect(choices ...string) answer {
	c.T.Helper()
	return c.exchange(c.code(choices...)).is(http.StatusOK)
}

func (s site) agent(tokens answer) *apptest.Agent {
	return &apptest.Agent{App: s.App, Key: tokens.Get("access_token").Str, Path: server.MCPPath}
}

// status is how an endpoint answers the access token.
func (s site) status(tokens answer, endpoint string) int {
	agent := s.agent(tokens)
	agent.Path = endpoint
	return agent.Post(apptest.Message("tools/list", args{})).Code
}

func (s site) works(tokens answer) bool { return s.status(tokens, server.MCPPath) == http.StatusOK }
