package oauth

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"strings"

	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/grants"
	"postern/server/httpapi"
)

// Request is a client's request for consent.
type Request struct {
	grants.Request
	// Level is the most that the client asked for.
	Level access.Level
	// ResourceName says for a person what the client would reach.
	ResourceName string
	// Redirect is nil until it is known to be the client's own.
	Redirect *url.URL

	issuer, state string
}

// ReadRequest checks the query of the consent page. It may fetch the client's document,
// so call it only for someone who has signed in. An error is for the client, through
// Refused, if the request TakesErrors; otherwise it is for the person.
func (s *Server) ReadRequest(r *http.Request, origin audit.Origin) (request Request, err error) {
	query := r.URL.Query()
	request.issuer, request.state = s.auth.Address(r), query.Get("state")
	if err := checkSingle(query); err != nil {
		return request, err
	}
	if err := s.limitNewClient(query.Get("client_id"), origin); err != nil {
		return request, err
	}
	if request.Client, err = s.grants.Client(r.Context(), query.Get("client_id")); err != nil {
		return request, err
	}
	if request.Redirect, err = grants.Redirect(request.Client, query.Get("redirect_uri")); err != nil {
		return request, err
	}
	request.RedirectURI = cmp.Or(query.Get("redirect_uri"), request.Client.RedirectURIs[0])
	request.Challenge = query.Get("code_challenge")
	if query.Get("response_type") != "code" {
		return request, grants.Refuse("unsupported_response_type", "response_type must be code.")
	}
	sum, err := base64.RawURLEncoding.DecodeString(request.Challenge)
	if err != nil || len(sum) != sha256.Size || query.Get("code_challenge_method") != "S256" {
		return request, grants.Refuse("invalid_request", "PKCE is required: send a code_challenge, with the code_challenge_method S256.")
	}
	if request.Resource, err = s.resource(request.issuer, query.Get("resource")); err != nil {
		return request, err
	}
	// Codex sometimes names none.
	request.Resource = cmp.Or(request.Resource, httpapi.MCPPath)
	request.ResourceName = s.resources()[request.Resource]
	// Clients add scopes of their own habit, such as offline_access. Those grant nothing.
	for scope := range strings.FieldsSeq(query.Get("scope")) {
		level, _ := access.ParseLevel(scope)
		request.Level = max(request.Level, level)
	}
	request.Level = cmp.Or(request.Level, access.Publish)
	return request, nil
}

// TakesErrors reports whether the browser may be sent to the client with no page between.
// Anyone can register any site, and would have a link of ours that leads there (RFC 9700, 4.11.2).
func (r Request) TakesErrors() bool {
	return r.Redirect != nil && (r.Client.SeenAt != 0 || grants.IsLoopback(r.Redirect))
}

// ErrDeclined is the person's no.
var ErrDeclined = grants.Refuse("access_denied", "The person did not allow it.")

// Approved is where the browser takes a code.
func (r Request) Approved(code string) string { return r.answer(url.Values{"code": {code}}) }

// Refused is where the browser takes ErrDeclined, or an error of ReadRequest.
func (r Request) Refused(err error) string {
	values := url.Values{"error": {"server_error"}}
	if refusal, coded := errors.AsType[*grants.Refusal](err); coded {
		values = url.Values{"error": {refusal.Code}, "error_description": {description(err.Error())}}
	}
	return r.answer(values)
}

func (r Request) answer(values url.Values) string {
	values.Set("iss", r.issuer)
	if r.state != "" {
		values.Set("state", r.state)
	}
	if strings.Contains(r.RedirectURI, "?") {
		return r.RedirectURI + "&" + values.Encode()
	}
	return r.RedirectURI + "?" + values.Encode()
}
