package access

import (
	"errors"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
)

const (
	// TokenPrefix starts every OAuth token, code and client secret.
	TokenPrefix = "stp_oauth_"
	// EveryResource is the resource of a grant for all the endpoints that take tokens.
	EveryResource = "/"
	// Scopes are the levels that a client can be granted, as OAuth writes them.
	Scopes = "read draft publish"
)

// ByToken is the agent that holds an access token, at the endpoint whose path is resource.
// With an error the caller has no level, but names the grant if it is a known one.
func (c Callers) ByToken(token, resource string) (Caller, error) {
	holder, err := c.Store.TokenByHash(secret.Hash(token))
	otherKind := err == nil && holder.Kind != db.AccessToken
	if errors.Is(err, db.ErrNotFound) || otherKind {
		return Caller{}, fault.New(fault.Unauthenticated, "The access token is unknown or has expired. Refresh it, or connect again.")
	} else if err != nil {
		return Caller{}, err
	}
	caller := HolderOf(holder)
	if err := CheckToken(holder); err != nil {
		return caller, err
	}
	if granted := holder.Grant.Resource; granted != resource && granted != EveryResource {
		return caller, fault.New(fault.Unauthenticated, "The access token is for %s only. Connect to this endpoint separately.", granted)
	}
	if caller.Level, err = ParseLevel(holder.Grant.Access); err != nil {
		return caller, err
	}
	return c.complete(c.Store.Reader, caller)
}

// HolderOf names a token's grant for the audit log. It has no level.
func HolderOf(token db.TokenHolder) Caller {
	return Caller{Workspace: token.Workspace, Key: token.Grant.Key, ClientID: token.Grant.ClientID}
}

// ErrBarred refuses a client that is blocked or revoked.
var ErrBarred = fault.New(fault.Unauthenticated, "The operator has blocked or revoked this client.").Then(advice.SeeClients)

// CheckToken says why a token of any kind no longer works, if it does not.
func CheckToken(token db.TokenHolder) error {
	switch {
	case token.Barred:
		return ErrBarred
	case token.Grant.RevokedAt != 0:
		return fault.New(fault.Unauthenticated, "This connection was ended. Connect again.")
	case token.ExpiresAt <= db.Now():
		return fault.New(fault.Unauthenticated, "The token has expired. Get another, or connect again.")
	}
	return CheckAgents(token.Workspace)
}

// Withdrawn reports whether an agent has been shut out since it showed its key or token.
// A token that has only expired is not withdrawn, since its grant goes on.
func (c Callers) Withdrawn(caller Caller, credential string) bool {
	if caller.ClientID == "" {
		_, err := c.ByKey(credential)
		return err != nil
	}
	grant, grantErr := c.Store.Grant(caller.Key.ID)
	client, clientErr := c.Store.Client(caller.ClientID)
	return grantErr != nil || clientErr != nil || !grant.Live() || client.Barred()
}
