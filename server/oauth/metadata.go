package oauth

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/mark3labs/mcp-go/client/transport"
	"github.com/mark3labs/mcp-go/server"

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
		transport.AuthServerMetadata
		TakesDocuments bool `json:"client_id_metadata_document_supported"`
	}{TakesDocuments: true, AuthServerMetadata: transport.AuthServerMetadata{
		Issuer: issuer, AuthorizationEndpoint: issuer + AuthorizePath, TokenEndpoint: issuer + tokenPath,
		RegistrationEndpoint: issuer + registerPath, RevocationEndpoint: issuer + revokePath,
		ScopesSupported: strings.Fields(access.Scopes), GrantTypesSupported: grantTypes,
		ResponseTypesSupported: responseTypes, ResponseModesSupported: []string{"query"},
		CodeChallengeMethodsSupported: []string{"S256"}, AuthorizationResponseIssParameterSupported: true,
		TokenEndpointAuthMethodsSupported: grants.AuthMethods, TokenEndpointAuthSigningAlgValuesSupported: algorithms,
		RevocationEndpointAuthMethodsSupported: grants.AuthMethods, RevocationEndpointAuthSigningAlgValuesSupported: algorithms,
	}}, nil
}

// resourceMetadata is RFC 9728's. Its resource is the URL as the client has it, with any final slash.
func (s *Server) resourceMetadata(r *http.Request, _ audit.Origin) (any, error) {
	issuer, path := s.auth.Address(r), strings.TrimPrefix(r.URL.Path, httpapi.ResourceMetadataPath)
	name := s.resources()[resourcePath(path)]
	if name == "" {
		return nil, fault.New(fault.NotFound, "No endpoint at that path takes OAuth tokens.")
	}
	return server.ProtectedResourceMetadataConfig{
		Resource: issuer + path, ResourceName: name, AuthorizationServers: []string{issuer},
		ScopesSupported: strings.Fields(access.Scopes), BearerMethodsSupported: []string{"header"},
	}, nil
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
