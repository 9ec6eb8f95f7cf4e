package grants

import (
	"context"
	"crypto/rsa"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
)

const (
	// Claude gives a whole token request ten seconds.
	fetchTimeout   = 5 * time.Second
	maxDocument    = 32 << 10
	maxDocuments   = 100
	documentMemory = 5 * time.Minute
	// Long enough that strangers cannot have us hammer a host that is down.
	failureMemory = 5 * time.Second
)

// This file checks who a client is, by its secret or by what it publishes about itself.

// HasDocument reports a client id that is the URL of a Client ID Metadata Document.
func HasDocument(id string) bool {
	return strings.HasPrefix(id, "https://") || strings.HasPrefix(id, "http://")
}

// described reads a client's document.
func (g *Grants) described(ctx context.Context, id string) (db.Client, error) {
	u, ok := parseURL(id)
	isDots := func(segment string) bool { return segment == "." || segment == ".." }
	if !ok || len(u.Path) < 2 || slices.ContainsFunc(strings.Split(u.Path, "/"), isDots) {
		return db.Client{}, Refuse("invalid_client", "The client's id must be a URL with a path, and with no user, fragment or dot segment.")
	}
	var m Metadata
	if err := g.fetch(ctx, id, &m); err != nil {
		return db.Client{}, err
	}
	if m.ID != id {
		return db.Client{}, Refuse("invalid_client", "The document at %s names another client_id than its own address.", fault.Quote(id))
	}
	// ChatGPT names a signed assertion, lists none as well, and may use either.
	if slices.Contains(m.AuthMethods, authNone) {
		m.AuthMethod = authNone
	}
	// One document serves every server, so it may list addresses that are of no use here.
	m.RedirectURIs = slices.DeleteFunc(m.RedirectURIs, func(uri string) bool { return checkRedirect(uri) != nil })
	client, err := m.client()
	signs := client.AuthMethod == authSignedJWT && m.JWKSURI != ""
	if err == nil && client.AuthMethod != authNone && !signs {
		err = Refuse("invalid_client", "The client's document must name the token_endpoint_auth_method %s, or %s with a jwks_uri.",
			authNone, authSignedJWT)
	}
	client.JWKSURI = m.JWKSURI
	return client, err
}

// document is an answer that was fetched lately.
type document struct {
	body  []byte
	err   error
	until time.Time
}

// fetch reads JSON from an address that a client chose, through the guard.
func (g *Grants) fetch(ctx context.Context, address string, value any) error {
	// The answer is shared, so one caller's leaving must not spoil it.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), fetchTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return Refuse("invalid_client", "%s is not a URL.", fault.Quote(address))
	}
	if err := g.Guard.Check(request.URL); err != nil {
		return err
	}
	g.mu.Lock()
	known := g.documents[address]
	g.mu.Unlock()
	if !time.Now().Before(known.until) {
		known.body, known.err = g.download(request)
		known.until = time.Now().Add(documentMemory)
		if known.err != nil {
			known.until = time.Now().Add(failureMemory)
		}
		g.mu.Lock()
		if g.documents == nil || len(g.documents) >= maxDocuments {
			g.documents = map[string]document{}
		}
		g.documents[address] = known
		g.mu.Unlock()
	}
	if known.err == nil && json.Unmarshal(known.body, value) != nil {
		return Refuse("invalid_client", "The client's document at %s is not JSON of the expected shape.", fault.Quote(address))
	}
	return known.err
}

func (g *Grants) download(request *http.Request) ([]byte, error) {
	unread := func(why string) error {
		return fault.New(fault.Upstream, "The client's document at %s could not be read: %s.", fault.Quote(request.URL.String()), why)
	}
	request.Header.Set("Accept", "application/json")
	response, err := g.HTTP.Do(request)
	if refusal := fault.As(err); refusal != nil {
		return nil, refusal
	} else if err != nil {
		return nil, unread("its host did not answer. Try again")
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, unread("the answer was " + http.StatusText(response.StatusCode))
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxDocument+1))
	if err != nil || len(body) > maxDocument {
		return nil, unread("it broke off, or is over 32 KiB")
	}
	return body, nil
}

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
	client, err := db.Find[db.Client](g.Store.Reader, proof.ID)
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

func (g *Grants) checkAssertion(ctx context.Context, client db.Client, proof Proof) error {
	if client.JWKSURI == "" || proof.Assertion == "" {
		return Refuse("invalid_client", "A client_assertion and a jwks_uri in the client's document go together, and one is missing.")
	}
	// This is RFC 7517's key set, as far as RSA needs.
	var set struct{ Keys []struct{ Kty, N, E string } }
	if err := g.fetch(ctx, client.JWKSURI, &set); err != nil {
		return err
	}
	number := func(text string) *big.Int {
		raw, _ := base64.RawURLEncoding.DecodeString(text) // a damaged key verifies nothing
		return new(big.Int).SetBytes(raw)
	}
	var keys jwt.VerificationKeySet
	for _, key := range set.Keys {
		if key.Kty == "RSA" {
			keys.Keys = append(keys.Keys, &rsa.PublicKey{N: number(key.N), E: int(number(key.E).Int64())})
		}
	}
	_, err := jwt.Parse(proof.Assertion, func(*jwt.Token) (any, error) { return keys, nil },
		jwt.WithValidMethods([]string{SigningAlgorithm}), jwt.WithIssuer(client.ID), jwt.WithSubject(client.ID),
		jwt.WithAudience(proof.Audiences...), jwt.WithExpirationRequired(), jwt.WithLeeway(time.Minute))
	if err != nil {
		return Refuse("invalid_client", "client_assertion is refused: %v.", err)
	}
	return nil
}
