package oauth

import (
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/grants"
)

func (s *Server) token(r *http.Request, origin audit.Origin) (any, error) {
	clientID, err := s.authenticate(r)
	if err != nil {
		return nil, err
	}
	form := r.PostForm
	x := grants.Exchange{ClientID: clientID, Origin: origin, Verifier: form.Get("code_verifier"), RedirectURI: form.Get("redirect_uri")}
	switch form.Get("grant_type") {
	case "authorization_code":
		x.Kind, x.Token = db.CodeToken, form.Get("code")
	case "refresh_token":
		x.Kind, x.Token = db.RefreshToken, form.Get("refresh_token")
	default:
		return nil, grants.Refuse("unsupported_grant_type", "grant_type must be %s.", strings.Join(grantTypes, " or "))
	}
	if x.Token == "" {
		return nil, grants.Refuse("invalid_request", "The code or refresh_token is missing.")
	}
	if x.Resource, err = s.resource(s.auth.Address(r), form.Get("resource")); err != nil {
		return nil, err
	}
	tokens, err := s.grants.Exchange(x)
	// Each level includes those before it.
	lesser, _, _ := strings.Cut(access.Scopes, tokens.Level)
	return struct {
		Access    string `json:"access_token"`
		Type      string `json:"token_type"`
		ExpiresIn int    `json:"expires_in"`
		Refresh   string `json:"refresh_token"`
		Scope     string `json:"scope"`
	}{tokens.Access, "Bearer", int(grants.AccessLifetime.Seconds()), tokens.Refresh, lesser + tokens.Level}, err
}

func (s *Server) revoke(r *http.Request, origin audit.Origin) (any, error) {
	clientID, err := s.authenticate(r)
	if err != nil {
		return nil, err
	}
	if r.PostForm.Get("token") == "" {
		return nil, grants.Refuse("invalid_request", "The token is missing.")
	}
	return struct{}{}, s.grants.Revoke(clientID, r.PostForm.Get("token"), origin)
}

// authenticate reads the form, and returns the id of the client that sent it.
func (s *Server) authenticate(r *http.Request) (string, error) {
	if r.ParseForm() != nil || len(r.PostForm) == 0 {
		return "", grants.Refuse("invalid_request", "Send the parameters in the body, as application/x-www-form-urlencoded of at most 16 KiB.")
	}
	if err := checkSingle(r.PostForm); err != nil {
		return "", err
	}
	form, issuer := r.PostForm, s.auth.Address(r)
	proof := grants.Proof{
		ID: form.Get("client_id"), Secret: form.Get("client_secret"), Assertion: form.Get("client_assertion"),
		Audiences: []string{issuer, issuer + tokenPath, issuer + r.URL.Path},
	}
	if id, secret, basic := r.BasicAuth(); basic {
		// RFC 6749 has both encoded as in a form. What cannot be decoded matches no client.
		proof.ID, _ = url.QueryUnescape(id)
		proof.Secret, _ = url.QueryUnescape(secret)
	}
	return s.grants.Authenticate(r.Context(), proof)
}

// checkSingle refuses a parameter that has two values. Some clients repeat resource with the same one.
func checkSingle(parameters url.Values) error {
	for name, values := range parameters {
		if slices.ContainsFunc(values, func(value string) bool { return value != values[0] }) {
			return grants.Refuse("invalid_request", "The parameter %s has more than one value.", fault.Quote(name))
		}
	}
	return nil
}

// registered is RFC 7591's answer.
type registered struct {
	grants.Metadata
	IssuedAt      int64    `json:"client_id_issued_at"`
	Secret        string   `json:"client_secret,omitempty"`
	SecretExpires *int64   `json:"client_secret_expires_at,omitempty"`
	GrantTypes    []string `json:"grant_types"`
	ResponseTypes []string `json:"response_types"`
}

func (s *Server) register(r *http.Request, origin audit.Origin) (any, error) {
	if err := s.take(&s.registrations, maxRegistrations, origin, "registrations"); err != nil {
		return nil, err
	}
	var asked grants.Metadata
	if json.NewDecoder(r.Body).Decode(&asked) != nil {
		return nil, grants.Refuse("invalid_client_metadata", "Send the client's metadata as a JSON object of at most 16 KiB.")
	}
	client, secret, err := s.grants.Register(asked)
	answer := registered{
		Metadata: grants.Metadata{ID: client.ID, Name: client.Name, RedirectURIs: client.RedirectURIs, AuthMethod: client.AuthMethod},
		IssuedAt: client.CreatedAt.UTC().Unix(), Secret: secret, GrantTypes: grantTypes, ResponseTypes: responseTypes,
	}
	if answer.Secret != "" {
		answer.SecretExpires = new(int64) // zero means never
	}
	return answer, err
}
