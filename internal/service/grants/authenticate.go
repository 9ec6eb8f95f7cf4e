package grants

import (
	"context"
	"crypto/rsa"
	"encoding/base64"
	"errors"
	"math/big"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"postern/db"
	"postern/internal/lib/secret"
)

// SigningAlgorithm is the one in which a client's assertion is taken.
const SigningAlgorithm = "RS256"

// Proof is how a client names itself when it asks for tokens or gives one up.
type Proof struct {
	ID, Secret, Assertion string
	// Audiences are the names for this server that an assertion may use.
	Audiences []string
}

// Authenticate returns the id of the client that the proof is good for.
func (g *Grants) Authenticate(ctx context.Context, proof Proof) (string, error) {
	if proof.ID == "" {
		// With an assertion, RFC 7521 lets its subject stand for client_id.
		var claims jwt.RegisteredClaims
		_, _, _ = jwt.NewParser().ParseUnverified(proof.Assertion, &claims) // no subject finds no client
		proof.ID = claims.Subject
	}
	client, err := g.Store.Client(proof.ID)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return "", errUnknownClient
	case err != nil:
		return "", err
	case client.SecretHash != "" && client.SecretHash != secret.Hash(proof.Secret):
		return "", Refuse("invalid_client", "The client's secret is missing or wrong.")
	case proof.Assertion != "" || client.AuthMethod == authSignedJWT:
		err = g.checkAssertion(ctx, client, proof)
	}
	return client.ID, err
}

// keySet is RFC 7517's, as far as RSA needs.
type keySet struct {
	Keys []struct{ Kty, N, E string }
}

func (s keySet) rsaKeys() (keys jwt.VerificationKeySet) {
	number := func(text string) *big.Int {
		raw, _ := base64.RawURLEncoding.DecodeString(text) // a damaged key verifies nothing
		return new(big.Int).SetBytes(raw)
	}
	for _, key := range s.Keys {
		if key.Kty == "RSA" {
			keys.Keys = append(keys.Keys, &rsa.PublicKey{N: number(key.N), E: int(number(key.E).Int64())})
		}
	}
	return keys
}

func (g *Grants) checkAssertion(ctx context.Context, client db.Client, proof Proof) error {
	if client.JWKSURI == "" || proof.Assertion == "" {
		return Refuse("invalid_client", "A client_assertion and a jwks_uri in the client's document go together, and one is missing.")
	}
	var set keySet
	if err := g.fetch(ctx, client.JWKSURI, &set); err != nil {
		return err
	}
	_, err := jwt.Parse(proof.Assertion, func(*jwt.Token) (any, error) { return set.rsaKeys(), nil },
		jwt.WithValidMethods([]string{SigningAlgorithm}), jwt.WithIssuer(client.ID), jwt.WithSubject(client.ID),
		jwt.WithAudience(proof.Audiences...), jwt.WithExpirationRequired(), jwt.WithLeeway(time.Minute))
	if err != nil {
		return Refuse("invalid_client", "client_assertion is refused: %v.", err)
	}
	return nil
}
