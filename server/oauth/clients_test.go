package oauth_test

import (
	"crypto/rand"
	"crypto/rsa"
	"encoding/base64"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"postern/db"
	"postern/internal/service/grants"
	"postern/internal/test/apptest"
	"postern/web"
)

func TestFiveOfAPersonsClientsAreVerifiedOnSight(t *testing.T) {
	s := newSite(t)
	trustOf := func(c client) string {
		equal(t, "let in", c.works(c.connect()), true)
		return s.CLI("clients", "list").Get(`#(client_id=="` + c.id + `").trust_level`).Str
	}
	for range 5 {
		equal(t, "an early one", trustOf(s.client()), db.Verified)
	}
	equal(t, "the sixth", trustOf(s.client()), db.Unverified)
	equal(t, "another person's", trustOf(s.as("users", "invite", "baker").client()), db.Verified)
}

func TestABlockedOrRevokedClientIsShutOutAtOnce(t *testing.T) {
	c := newSite(t).client()
	tokens, code := c.connect(), c.code()
	c.register(nil) // a stranger with the same name
	verdict := func(name string) string {
		return "/server/clients?" + with(nil, "client", c.id, "verdict", name).Encode()
	}
	c.as("users", "invite", "baker").post(verdict("block"), nil).is(http.StatusForbidden)

	c.CLI("clients", "block", "agent")
	equal(t, "blocked", c.works(tokens), false)
	c.refresh(tokens).refused("invalid_grant")
	c.exchange(code).refused("invalid_grant")
	c.consent().is(http.StatusForbidden)
	c.get("/server/clients").is(http.StatusOK, "Blocked", c.id)

	c.post(verdict("verify"), nil).is(http.StatusSeeOther)
	equal(t, "verified", c.works(tokens), true)

	c.CLI("clients", "revoke", c.id)
	c.post(verdict("verify"), nil).is(http.StatusConflict)
	equal(t, "revoked", c.works(tokens), false)
	c.consent().is(http.StatusForbidden)
}

func TestRegistrationIsCheckedAndBounded(t *testing.T) {
	s := newSite(t)
	s.register(args{"redirect_uris": nil}).refused("invalid_redirect_uri")
	s.register(args{"redirect_uris": []string{callback, "http://agent.example/"}}).refused("invalid_redirect_uri")
	s.register(args{"token_endpoint_auth_method": "tls_client_auth"}).refused("invalid_client_metadata")
	s.register(args{"logo_uri": strings.Repeat("x", 17<<10)}).refused("invalid_client_metadata")
	named := s.register(args{"client_id": "https://agent.example/client", "client_name": " A\u202e\ngent\u200b ", "application_type": "web"}).is(http.StatusCreated)
	equal(t, "the name", named.Get("client_name").Str, "A gent")
	equal(t, "it chose its id", grants.HasDocument(named.Get("client_id").Str), false)

	kept := s.client()
	tokens := kept.connect()
	for range 1000 {
		if _, _, err := s.Grants.Register(grants.Metadata{RedirectURIs: []string{callback}}); err != nil {
			t.Fatal(err)
		}
	}
	s.client().connect()
	equal(t, "clients", s.CLI("clients", "list", "--all").Get("#").Int(), 1001)
	kept.refresh(tokens).is(http.StatusOK)

	for range 100 {
		s.register(args{"redirect_uris": nil})
	}
	equal(t, "told to wait", s.register(nil).is(http.StatusTooManyRequests).Header().Get("Retry-After") != "", true)
}

func TestAClientWithASecretMustShowIt(t *testing.T) {
	s := newSite(t)
	registered := s.register(args{"token_endpoint_auth_method": "client_secret_post"}).is(http.StatusCreated, `"client_secret_expires_at":0`)
	c, secret := s.clientWithID(registered.Get("client_id").Str), registered.Get("client_secret").Str
	code := c.code()
	c.exchange(code).refused("invalid_client")
	c.exchange(code, "client_secret", secret+"0").refused("invalid_client")
	tokens := c.exchange(code, "client_secret", secret).is(http.StatusOK)
	c.send(http.MethodPost, "/oauth/token", "grant_type=refresh_token&refresh_token="+tokens.Get("refresh_token").Str,
		"Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte(c.id+":"+secret))).is(http.StatusOK)
}

// publish puts documents on https://agent.example, by path. It counts the requests for them.
func (s site) publish(documents map[string]args) *atomic.Int32 {
	var fetches atomic.Int32
	s.Internet.Serve(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fetches.Add(1)
		if document, found := documents[r.URL.Path]; found {
			_, _ = io.WriteString(w, asJSON(args{"client_id": r.URL.String(), "client_name": "Described", "redirect_uris": []string{"other://app/", callback}}.With(document)))
		} else {
			http.Redirect(w, r, "/good", http.StatusFound)
		}
	}))
	return &fetches
}

func TestAClientMayBeTheURLOfItsDocument(t *testing.T) {
	s := newSite(t)
	fetches := s.publish(map[string]args{
		"/good": {}, "/another": {"client_id": "https://agent.example/good"}, "/large": {"logo_uri": strings.Repeat("x", 33<<10)},
		"/secret": {"token_endpoint_auth_method": "client_secret_basic"}, "/elsewhere": {"redirect_uris": []string{callback + "2"}}, "/": {},
	})
	c := s.clientWithID("https://agent.example/good")
	c.send(http.MethodGet, c.page(), "").is(http.StatusSeeOther)
	equal(t, "fetches for a stranger", fetches.Load(), 0)
	c.get(c.page()).is(http.StatusOK, "Described", "described by <strong>agent.example")
	tokens := c.refresh(c.connect())
	equal(t, "it works", c.works(tokens), true)
	equal(t, "fetches", fetches.Load(), 1)

	s.CLI("clients", "revoke", c.id)
	c.consent().is(http.StatusForbidden)
	s.CLI("clients", "verify", c.id)
	equal(t, "the old grant", c.works(tokens), false)
	equal(t, "a new one", c.works(c.connect()), true)

	for path, want := range map[string]string{
		"/another": "another client_id", "/large": "32 KiB", "/secret": "token_endpoint_auth_method", "/elsewhere": "not an address that it listed",
		"/moved": "could not be read", "/": "with a path", "/x/../good": "with a path", "/good#x": "with a path",
	} {
		s.Contains(s.clientWithID("https://agent.example"+path).consent().Body.String(), want)
	}
}

func TestADocumentOnAPrivateAddressIsNotFetched(t *testing.T) {
	var fetches atomic.Int32
	private := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fetches.Add(1)
		_, _ = io.WriteString(w, asJSON(args{"client_id": "http://" + r.Host + r.URL.Path, "redirect_uris": []string{callback}}))
	}))
	defer private.Close()
	s := site{App: apptest.New(t, apptest.Options{Pages: web.New, RealClients: true})}.as("users", "link")
	for _, scheme := range []string{"http://", "https://"} {
		s.clientWithID(scheme+private.Listener.Addr().String()+"/client").consent().is(http.StatusForbidden, "private address")
	}
	equal(t, "fetches", fetches.Load(), 0)
	s.Set("private_hosts", private.Listener.Addr().String())
	s.clientWithID(private.URL + "/client").connect()
}

func TestAClientMaySignItsRequests(t *testing.T) {
	s := newSite(t)
	own, _ := rsa.GenerateKey(rand.Reader, 1024)
	other, _ := rsa.GenerateKey(rand.Reader, 1024)
	signs := args{"token_endpoint_auth_method": "private_key_jwt", "jwks_uri": "https://agent.example/keys"}
	s.publish(map[string]args{
		"/signs": signs, "/either": signs.With(args{"token_endpoint_auth_methods_supported": []string{"none", "private_key_jwt"}}),
		"/keys": {"keys": []args{{"kty": "EC"}, {"kty": "RSA", "e": "AQAB", "n": base64.RawURLEncoding.EncodeToString(own.N.Bytes())}}},
	})
	for path, unsigned := range map[string]int{"/signs": http.StatusUnauthorized, "/either": http.StatusOK} {
		c := s.clientWithID("https://agent.example" + path)
		exchange := func(key *rsa.PrivateKey, claims args) answer {
			claims = args{"iss": c.id, "sub": c.id, "aud": apptest.Address + "/oauth/token", "exp": time.Now().Add(time.Minute).Unix()}.With(claims)
			assertion, _ := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.MapClaims(claims)).SignedString(key)
			return c.exchange(c.code(), "client_id", "", "client_assertion", assertion)
		}
		exchange(own, nil).is(http.StatusOK)
		exchange(own, args{"aud": apptest.Address}).is(http.StatusOK)
		exchange(other, nil).refused("invalid_client")
		exchange(own, args{"aud": "https://elsewhere.example"}).refused("invalid_client")
		exchange(own, args{"exp": time.Now().Add(-time.Hour).Unix()}).refused("invalid_client")
		c.exchange(c.code()).is(unsigned)
	}
}
