// Package grants is the rules of the built-in OAuth server: which clients
// there are, what people have let them do, and the tokens that prove it.
package grants

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/internal/lib/secret"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/posts"
)

const (
	codeLifetime = 5 * time.Minute
	// AccessLifetime is how long an access token works.
	AccessLifetime = time.Hour
	// A client that does not refresh for this long must ask again.
	refreshLifetime = 90 * duration.Day
	// RefreshGrace is how long a refresh token still works after its first use.
	// A client's parallel processes replay one, and have been seen to after 8 minutes.
	RefreshGrace = 10 * time.Minute

	registrationLifetime = 7 * duration.Day
	maxRegistrations     = 1000
	// Of each kind, for one grant: six weeks of hourly refreshes.
	maxTokens = 1000
	// Up to this many of the clients that one person lets in are verified by that alone.
	maxVerifiedAtConsent = 5
)

// Grants holds the rules that reach the network or the folder's key.
type Grants struct {
	Store *db.Store
	Key   *secret.Key
	Audit *audit.Log
	Posts *posts.Posts
	// Guard and HTTP fetch what a client publishes about itself.
	Guard safehttp.Guard
	HTTP  *http.Client

	mu        sync.Mutex
	documents map[string]document
}

// Refusal is a fault with its OAuth error code.
type Refusal struct {
	Code string
	error
}

func (r *Refusal) Unwrap() error { return r.error }

// Refuse makes a Refusal.
func Refuse(code, format string, args ...any) error {
	return &Refusal{code, fault.New(fault.Invalid, format, args...)}
}

// Request is what a client asks a person to allow.
type Request struct {
	Client db.Client
	// Resource is the path of an endpoint, or access.EveryResource.
	Resource, RedirectURI, Challenge string
}

// Consent is what a person allows.
type Consent struct {
	Request
	access.Limits
	User      db.User
	Workspace db.Workspace
}

// Approve stores a grant, and returns the code that the client exchanges for its tokens.
func Approve(tx *db.Tx, consent Consent) (code string, err error) {
	// The plan is read again, since it may have changed while the page was open.
	workspace, err := access.FindWorkspace(tx.Reader, consent.Workspace.ID)
	if err != nil {
		return "", err
	}
	if err := access.CheckAgents(workspace); err != nil {
		return "", fault.New(fault.Denied, "%v", err)
	}
	client, err := withVerdict(tx.Reader, consent.Client)
	if err != nil {
		return "", err
	}
	// The first consent sets the client's trust.
	if client.UserID == "" {
		verified, err := tx.CountVerified(consent.User.ID)
		if err != nil {
			return "", err
		}
		if verified < maxVerifiedAtConsent {
			client.Trust = db.Verified
		}
		client.UserID = consent.User.ID
		client.WorkspaceID = consent.Workspace.ID
	}
	client.SeenAt = db.Now()
	if err := db.Put(tx, client); err != nil {
		return "", err
	}
	grant := db.Grant{
		Key: db.Key{
			ID: db.NewID(), WorkspaceID: consent.Workspace.ID, Name: consent.Client.Name,
			Access: consent.Level.String(), Accounts: consent.Accounts, CreatedAt: db.Now(),
		},
		ClientID: consent.Client.ID, UserID: consent.User.ID,
		Resource: consent.Resource, RedirectURI: consent.RedirectURI, Challenge: consent.Challenge,
	}
	if err := db.Add(tx, grant); err != nil {
		return "", err
	}
	code = newToken(db.CodeToken)
	return code, addToken(tx, code, db.CodeToken, grant.ID, codeLifetime)
}

// Ended is a grant that has been revoked, and what became of its work.
type Ended struct {
	db.Grant
	posts.Withdrawal
}

// Disconnect ends one of a workspace's live grants, by its id.
func Disconnect(tx *db.Tx, queue *posts.Posts, workspaceID, id string) (Ended, error) {
	grant, err := db.Find[db.Grant](tx.Reader, id)
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return Ended{}, err
	}
	if grant.WorkspaceID != workspaceID || !grant.Live() {
		return Ended{}, fault.New(fault.NotFound, "The workspace has no live connection of that id.").Then(advice.SeeGrants)
	}
	return End(tx, queue, grant)
}

// End revokes a grant, and withdraws its work.
func End(tx *db.Tx, queue *posts.Posts, grant db.Grant) (Ended, error) {
	if err := db.Revoke[db.Grant](tx, grant.ID); err != nil {
		return Ended{}, err
	}
	grant.RevokedAt = db.Now()
	withdrawal, err := queue.Withdraw(tx, grant.WorkspaceID, grant.ID)
	return Ended{grant, withdrawal}, err
}

// Live lists a workspace's grants that have not ended, oldest first.
func Live(r db.Reader, workspaceID string) ([]db.Grant, error) {
	all, err := db.List[db.Grant](r, workspaceID)
	return slices.DeleteFunc(all, func(g db.Grant) bool { return !g.Live() }), err
}

// Sweep deletes dead tokens and unclaimed registrations, and then the grants and clients that the audit log no longer names.
func Sweep(ctx context.Context, store *db.Store) error {
	now := db.Now()
	return errors.Join(
		store.SweepOld(ctx, db.OldTokens, now.Add(-duration.Day)),
		store.SweepOld(ctx, db.OldRegistrations, now.Add(-registrationLifetime)),
		store.SweepOld(ctx, db.OldGrants, now.Add(-audit.Retention)),
		store.SweepOld(ctx, db.OldClients, now.Add(-audit.Retention)),
	)
}

func newToken(kind string) string { return access.TokenPrefix + kind + "_" + secret.RandomHex(32) }

func addToken(tx *db.Tx, token, kind, grantID string, lifetime time.Duration) error {
	return tx.AddToken(secret.Hash(token), kind, grantID, db.Now().Add(lifetime), maxTokens)
}
