package oauth

import (
	"encoding/json"
	"net/http"

	"postern/internal/service/audit"
	"postern/internal/service/grants"
)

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
	if err := s.take(&s.limits.registrations, maxRegistrations, origin, "registrations"); err != nil {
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
