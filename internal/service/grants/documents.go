package grants

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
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

// HasDocument reports a client id that is the URL of a Client ID Metadata Document.
func HasDocument(id string) bool {
	return strings.HasPrefix(id, "https://") || strings.HasPrefix(id, "http://")
}

// described reads a client's document.
func (g *Grants) described(ctx context.Context, id string) (db.Client, error) {
	u, ok := parseURL(id)
	if !ok || len(u.Path) < 2 || slices.ContainsFunc(strings.Split(u.Path, "/"), func(s string) bool { return s == "." || s == ".." }) {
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

// documents remembers what was fetched lately. Its zero value is ready.
type documents struct {
	mu    sync.Mutex
	byURL map[string]document
}

type document struct {
	body  []byte
	err   error
	until time.Time
}

func (d *documents) get(address string, download func() ([]byte, error)) ([]byte, error) {
	d.mu.Lock()
	known := d.byURL[address]
	d.mu.Unlock()
	if time.Now().Before(known.until) {
		return known.body, known.err
	}
	known.body, known.err = download()
	known.until = time.Now().Add(documentMemory)
	if known.err != nil {
		known.until = time.Now().Add(failureMemory)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.byURL == nil || len(d.byURL) >= maxDocuments {
		d.byURL = map[string]document{}
	}
	d.byURL[address] = known
	return known.body, known.err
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
	body, err := g.documents.get(address, func() ([]byte, error) { return g.download(request) })
	if err == nil && json.Unmarshal(body, value) != nil {
		return Refuse("invalid_client", "The client's document at %s is not JSON of the expected shape.", fault.Quote(address))
	}
	return err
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
