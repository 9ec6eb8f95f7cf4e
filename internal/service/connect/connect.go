// Package connect takes a person from signing in at a network to connected
// accounts. An attempt begins with Start (OAuth) or LogIn (a password or token).
// OAuth's answer goes to Land. Open then gives the choices, and Finish connects some.
package connect

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
	"postern/internal/service/settings"
	"postern/platforms"
)

// Lifetime is how long an attempt lasts.
const Lifetime = 15 * time.Minute

// Flow is the service.
type Flow struct {
	Store    *db.Store
	Key      *secret.Key
	Networks platforms.Networks
	Settings *settings.Settings
	Accounts *accounts.Accounts
	Posts    *posts.Posts
}

// Request says what is to be connected.
type Request struct {
	WorkspaceID, Network string
	// AccountID, if set, allows only that account to be connected again, on the server that it has.
	AccountID      string
	Server, Handle string
	// Via names the interface, for the event.
	Via string
	// LinkMakerID is the caller whose link began the attempt, if one did.
	LinkMakerID string

	// The rest are for Start alone.

	// Return is a path on our own site. The browser is sent there after consent, with the parameter attempt.
	Return string
	// Host is that of the page that asked, since a sign-in at 127.0.0.1 does not hold at localhost.
	Host string
	// Port is that of the caller's own listener. Without it, serve's is used.
	Port string
	// Redirect replaces the callback's address, for a person who will paste the answer.
	Redirect string
}

// Attempt is what may be shown of a sign-in.
type Attempt struct {
	ID, WorkspaceID string
	Network         *platforms.Network
	// AccountID is set if only that account may be connected.
	AccountID string
	// Return is where to send the browser that landed, if anywhere.
	Return string
	// Choices are the accounts that the login reaches. There are none until the person has consented.
	Choices []platforms.Account
}

// record is all that is known of an attempt. It is stored sealed.
type record struct {
	id        string
	expiresAt db.Time

	Request
	// Login is the server and handle to sign in with, or the account to reconnect.
	Login                            platforms.Account
	Verifier, ClientID, ClientSecret string
	// Answered is set once the network's answer is taken, so that it works once.
	Answered   bool
	Identities []platforms.Identity
	Failure    string
}

func errGone() error {
	return fault.New(fault.Gone, "This sign-in has expired or was used already. Nothing was connected. Start again.")
}

func (f Flow) begin(request Request) (*record, *platforms.Network, error) {
	r := &record{Request: request, expiresAt: db.Now().Add(Lifetime)}
	r.Login = platforms.Account{Server: strings.TrimSpace(request.Server), Handle: strings.TrimSpace(request.Handle)}
	if request.AccountID != "" {
		account, err := accounts.Get(f.Store.Reader, db.Scope{WorkspaceID: request.WorkspaceID}, request.AccountID)
		if err != nil {
			return nil, nil, err
		}
		handle := r.Login.Handle
		r.Network, r.AccountID, r.Login = account.Network, account.ID, accounts.Profile(account)
		if handle != "" {
			r.Login.Handle = handle
		}
	}
	network, err := f.Accounts.Network(r.Network)
	if err != nil {
		return nil, nil, err
	}
	r.Network = network.Name
	if r.AccountID != "" && !NeedsLogin(network) {
		return nil, nil, fault.New(fault.Invalid, "A %s account never needs to be connected again.", network.Label)
	}
	return r, network, nil
}

// NeedsLogin reports whether the network's accounts have a credential that could end.
func NeedsLogin(network *platforms.Network) bool {
	return network.OAuth != nil || len(network.Asks) > 0
}

// LogIn checks a password or token, and returns an attempt that has its choices.
func (f Flow) LogIn(ctx context.Context, request Request, credential platforms.Credential) (Attempt, error) {
	r, network, err := f.begin(request)
	if err != nil {
		return Attempt{}, err
	}
	if r.Identities, err = f.identify(ctx, network, r, credential); err != nil {
		return Attempt{}, err
	}
	r.id, r.Answered, r.Return = secret.RandomHex(32), true, ""
	return f.show(r), f.Store.Write(func(tx *db.Tx) error { return f.put(tx, r) })
}

func (f Flow) identify(ctx context.Context, network *platforms.Network, r *record, credential platforms.Credential) ([]platforms.Identity, error) {
	identities, err := f.Accounts.Identify(ctx, network, platforms.Identity{Account: r.Login, Credential: credential})
	if err != nil || r.AccountID == "" {
		return identities, err
	}
	same := slices.IndexFunc(identities, func(identity platforms.Identity) bool { return identity.Account.RemoteID == r.Login.RemoteID })
	if same < 0 {
		return nil, fault.New(fault.Denied, "That is another %s account, so nothing was changed. Sign in with the one that is being connected again.", network.Label)
	}
	return identities[same : same+1], nil
}

// Open returns a workspace's attempt, or the reason that it failed.
func (f Flow) Open(workspaceID, id string) (Attempt, error) {
	r, err := f.owned(f.Store.Reader, workspaceID, id)
	if err != nil {
		return Attempt{}, err
	}
	return f.show(r), nil
}

const pollInterval = 100 * time.Millisecond

// Await is Open that waits for the person's consent, whichever process it lands in.
func (f Flow) Await(ctx context.Context, workspaceID, id string) (Attempt, error) {
	for {
		attempt, err := f.Open(workspaceID, id)
		if err != nil || len(attempt.Choices) > 0 {
			return attempt, err
		}
		if !duration.Sleep(ctx, pollInterval) {
			return attempt, fault.New(fault.Gone, "Stopped. Nothing was connected.")
		}
	}
}

// Finish connects the choices that have these RemoteIDs, all or none, and ends
// the attempt. Options become defaults for their posts.
func (f Flow) Finish(workspaceID, id string, remoteIDs []string, options platforms.Options) (connected []db.Account, err error) {
	if len(remoteIDs) == 0 {
		return nil, fault.New(fault.Invalid, "No account was chosen. Choose at least one.")
	}
	err = f.Store.Write(func(tx *db.Tx) error {
		connected = nil
		r, err := f.owned(tx.Reader, workspaceID, id)
		if err != nil {
			return err
		}
		if err := checkLinkMaker(tx.Reader, workspaceID, r.LinkMakerID); err != nil {
			return err
		}
		for _, remoteID := range slices.Compact(slices.Sorted(slices.Values(remoteIDs))) {
			account, err := f.connect(tx, r, remoteID, options)
			if err != nil {
				return err
			}
			connected = append(connected, account)
		}
		return tx.DeleteAttempt(id)
	})
	if err != nil {
		return nil, err
	}
	f.Posts.Wake()
	return connected, nil
}

func (f Flow) connect(tx *db.Tx, r *record, remoteID string, options platforms.Options) (db.Account, error) {
	at := slices.IndexFunc(r.Identities, func(identity platforms.Identity) bool { return identity.Account.RemoteID == remoteID })
	if at < 0 {
		return db.Account{}, fault.New(fault.Invalid, "This sign-in does not reach the account %s. Nothing was connected.", fault.Quote(remoteID))
	}
	scope := db.Scope{WorkspaceID: r.WorkspaceID}
	// A reconnect must not bring back an account that was removed meanwhile.
	if r.AccountID != "" {
		if _, err := accounts.Get(tx.Reader, scope, r.AccountID); err != nil {
			return db.Account{}, err
		}
	}
	workspace, err := tx.Workspace(r.WorkspaceID)
	if err != nil {
		return db.Account{}, err
	}
	account, err := f.Accounts.Connect(tx, workspace, f.Networks.Find(r.Network), r.Identities[at], r.Via)
	if err != nil || len(options) == 0 {
		return account, err
	}
	return f.Accounts.SetOptions(tx, scope, account.ID, options)
}

// Matching returns the choices that a person could mean by a handle, name or network id.
func (a Attempt) Matching(name string) []platforms.Account {
	return slices.DeleteFunc(slices.Clone(a.Choices), func(account platforms.Account) bool { return !isCalled(account, name) })
}

func isCalled(account platforms.Account, name string) bool {
	return name != "" && slices.ContainsFunc([]string{account.Handle, account.Name, account.RemoteID}, func(known string) bool {
		return strings.EqualFold(strings.TrimPrefix(known, "@"), strings.TrimPrefix(name, "@"))
	})
}

func (f Flow) show(r *record) Attempt {
	attempt := Attempt{ID: r.id, WorkspaceID: r.WorkspaceID, Network: f.Networks.Find(r.Network), AccountID: r.AccountID}
	for _, identity := range r.Identities {
		attempt.Choices = append(attempt.Choices, identity.Account)
	}
	return attempt
}

func (f Flow) owned(reader db.Reader, workspaceID, id string) (*record, error) {
	r, err := f.load(reader, id)
	switch {
	case err != nil:
		return nil, err
	case r.WorkspaceID != workspaceID:
		return nil, errGone()
	case r.Failure != "":
		return nil, fault.New(fault.Upstream, "%s", r.Failure)
	}
	return r, nil
}

func (f Flow) load(reader db.Reader, id string) (*record, error) {
	row, err := reader.Attempt(id)
	if errors.Is(err, db.ErrNotFound) {
		return nil, errGone()
	} else if err != nil {
		return nil, err
	}
	r := &record{id: id, expiresAt: row.ExpiresAt}
	return r, f.Key.Open(id, row.Sealed, r)
}

func (f Flow) put(tx *db.Tx, r *record) error {
	sealed, err := f.Key.Seal(r.id, r)
	if err != nil {
		return err
	}
	return tx.PutAttempt(db.Attempt{ID: r.id, WorkspaceID: r.WorkspaceID, ExpiresAt: r.expiresAt, Sealed: sealed})
}
