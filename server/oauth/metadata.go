package oauth

import (
	"cmp"
	"net/http"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/grants"
	"postern/server/httpapi"
)

var (
	grantTypes    = []string{"authorization_code", "refresh_token"}
	responseTypes = []string{"code"}
)

// serverMetadata is RFC 8414's.
func (s *Server) serverMetadata(r *http.Request, _ audit.Origin) (any, error) {
	issuer, algorithms := s.auth.Address(r), []string{grants.SigningAlgorithm}
	return struct {
		Issuer           string   `json:"issuer"`
		Authorize        string   `json:"authorization_endpoint"`
		Token            string   `json:"token_endpoint"`
		Register         string   `json:"registration_endpoint"`
		Revoke           string   `json:"revocation_endpoint"`
		Scopes           []string `json:"scopes_supported"`
		ResponseTypes    []string `json:"response_types_supported"`
		ResponseModes    []string `json:"response_modes_supported"`
		GrantTypes       []string `json:"grant_types_supported"`
		Challenges       []string `json:"code_challenge_methods_supported"`
		TokenAuth        []string `json:"token_endpoint_auth_methods_supported"`
		TokenAlgorithms  []string `json:"token_endpoint_auth_signing_alg_values_supported"`
		RevokeAuth       []string `json:"revocation_endpoint_auth_methods_supported"`
		RevokeAlgorithms []string `json:"revocation_endpoint_auth_signing_alg_values_supported"`
		NamesIssuer      bool     `json:"authorization_response_iss_parameter_supported"`
		TakesDocuments   bool     `json:"client_id_metadata_document_supported"`
	}{
		Issuer: issuer, Authorize: issuer + AuthorizePath, Token: issuer + tokenPath,
		Register: issuer + registerPath, Revoke: issuer + revokePath,
		Scopes: strings.Fields(access.Scopes), ResponseTypes: responseTypes, ResponseModes: []string{"query"}, GrantTypes: grantTypes,
		Challenges: []string{"S256"}, TokenAuth: grants.AuthMethods, TokenAlgorithms: algorithms,
		RevokeAuth: grants.AuthMethods, RevokeAlgorithms: algorithms,
		NamesIssuer: true, TakesDocuments: true,
	}, nil
}

// resourceMetadata is RFC 9728's. Its resource is the URL as the client has it, with any final slash.
func (s *Server) resourceMetadata(r *http.Request, _ audit.Origin) (any, error) {
	issuer, path := s.auth.Address(r), strings.TrimPrefix(r.URL.Path, httpapi.ResourceMetadataPath)
	name := s.resources()[resourcePath(path)]
	if name == "" {
		return nil, fault.New(fault.NotFound, "No endpoint at that path takes OAuth tokens.")
	}
	return struct {
		Resource string   `json:"resource"`
		Name     string   `json:"resource_name"`
		Servers  []string `json:"authorization_servers"`
		Scopes   []string `json:"scopes_supported"`
		Methods  []string `json:"bearer_methods_supported"`
	}{issuer + path, name, []string{issuer}, strings.Fields(access.Scopes), []string{"header"}}, nil
}

func resourcePath(path string) string {
	return cmp.Or(strings.TrimSuffix(path, "/"), access.EveryResource)
}

// resource turns the URL that a client names (RFC 8707) into an endpoint's path, or none into "".
func (s *Server) resource(issuer, given string) (string, error) {
	if given == "" {
		return "", nil
	}
	if len(given) >= len(issuer) && strings.EqualFold(given[:len(issuer)], issuer) {
		if path := resourcePath(given[len(issuer):]); s.resources()[path] != "" {
			return path, nil
		}
	}
	return "", grants.Refuse("invalid_target", "The resource %s is not an endpoint here. The scheduler is at %s%s.",
		fault.Quote(given), issuer, httpapi.MCPPath)
}
