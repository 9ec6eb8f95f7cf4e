// Package googletest is what the fakes of Google's products share: the
// consent page, the token endpoint, the check of a token, and errors.
package googletest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"net/url"
	"strconv"
	"sync"

	"postern/internal/test/platformtest"
	"postern/platforms"
)

// The app and the grant that every fake knows.
const (
	ClientID     = "1234-postern.apps.googleusercontent.com"
	ClientSecret = "GOCSPX-app-secret"
	Token        = "ya29.access-0"
	RefreshToken = "1//refresh-token"
)

// Fixture connects a network to its fake through the shared Google app.
func Fixture(network *platforms.Network, fake func() platformtest.Fake) platformtest.Fixture {
	return platformtest.Fixture{
		Network: network, Fake: fake,
		Login:    platforms.Identity{Credential: platforms.Credential{Token: Token, RefreshToken: RefreshToken}},
		Settings: map[string]string{"google_client_id": ClientID, "google_client_secret": ClientSecret},
	}
}

// Server answers OAuth itself, and passes calls with a live token to API, one at a time.
type Server struct {
	// API's patterns start with a host.
	API http.ServeMux
	// Mutex is held while API's handlers run.
	sync.Mutex
	// Granted replaces the scopes asked for, as when a person unticks some.
	Granted string
	// Revoked ends the refresh token.
	Revoked bool

	generation int
	consent    url.Values
}

func (s *Server) token() string { return "ya29.access-" + strconv.Itoa(s.generation) }

// ExpireToken rejects the access tokens issued so far.
func (s *Server) ExpireToken() {
	s.Lock()
	defer s.Unlock()
	s.generation++
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.Lock()
	defer s.Unlock()
	switch route := r.Method + " " + r.Host + r.URL.Path; {
	case route == "GET accounts.google.com/o/oauth2/v2/auth":
		s.authorize(w, r)
	case route == "POST oauth2.googleapis.com/token":
		s.grant(w, r)
	case r.Header.Get("Authorization") != "Bearer "+s.token():
		Error(w, http.StatusUnauthorized, "authError", "Request had invalid authentication credentials.")
	default:
		s.API.ServeHTTP(w, r)
	}
}

const code = "4/consent-code"

func (s *Server) authorize(w http.ResponseWriter, r *http.Request) {
	q := r.URL.Query()
	if q.Get("client_id") != ClientID || q.Get("response_type") != "code" || q.Get("scope") == "" || q.Get("code_challenge_method") != "S256" {
		http.Error(w, "invalid_request", http.StatusBadRequest)
		return
	}
	s.consent = q
	http.Redirect(w, r, q.Get("redirect_uri")+"?"+platforms.Values("code", code, "state", q.Get("state")).Encode(), http.StatusFound)
}

func (s *Server) grant(w http.ResponseWriter, r *http.Request) {
	var reply struct {
		Token   string `json:"access_token,omitempty"`
		Refresh string `json:"refresh_token,omitempty"`
		Expires int    `json:"expires_in,omitempty"`
		Scope   string `json:"scope,omitempty"`
		Error   string `json:"error,omitempty"`
	}
	form, status := r.PostFormValue, http.StatusOK
	switch {
	case form("client_id") != ClientID || form("client_secret") != ClientSecret:
		status, reply.Error = http.StatusUnauthorized, "invalid_client"
	case form("grant_type") == "refresh_token" && form("refresh_token") == RefreshToken && !s.Revoked:
		reply.Token, reply.Expires = s.token(), 3599
	case platformtest.Redeems(r, code, s.consent):
		reply.Token, reply.Expires, reply.Scope = s.token(), 3599, cmp.Or(s.Granted, s.consent.Get("scope"))
		if s.consent.Get("access_type") == "offline" && s.consent.Get("prompt") == "consent" {
			reply.Refresh = RefreshToken
		}
		s.consent = nil
	default:
		status, reply.Error = http.StatusBadRequest, "invalid_grant"
	}
	Reply(w, status, reply)
}

// Reply writes body as JSON.
func Reply(w http.ResponseWriter, status int, body any) { platformtest.Answer(w, status, "%s", body) }

// Error writes Google's error, with the reason where YouTube puts it.
func Error(w http.ResponseWriter, status int, reason, message string) {
	platformtest.Answer(w, status, `{"error":{"code":%s,"message":%s,"errors":[{"reason":%s}]}}`, status, message, reason)
}

// Read decodes a JSON body. Like Google, it answers 400 to a field that it does not know.
func Read(w http.ResponseWriter, r *http.Request, out any) bool {
	if !platformtest.ReadStrictly(r, out) {
		Error(w, http.StatusBadRequest, "parseError", "Invalid JSON payload received.")
		return false
	}
	return true
}

// Page answers with one page of items under field, and refuses a pageSize over most.
func Page[T any](w http.ResponseWriter, r *http.Request, field string, items []T, most int) {
	size, _ := strconv.Atoi(cmp.Or(r.FormValue("pageSize"), "10"))
	from, _ := strconv.Atoi(r.FormValue("pageToken"))
	if size < 1 || size > most || from > len(items) {
		Error(w, http.StatusBadRequest, "badRequest", "Request contains an invalid argument.")
		return
	}
	page, to := map[string]json.RawMessage{}, min(from+size, len(items))
	if to > from {
		page[field] = platforms.MustJSON(items[from:to])
	}
	if to < len(items) {
		page["nextPageToken"] = platforms.MustJSON(strconv.Itoa(to))
	}
	Reply(w, http.StatusOK, page)
}
