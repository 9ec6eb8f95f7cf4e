package access

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
)

// KeyPrefix starts every key.
const KeyPrefix = "stp_mcp_"

const (
	maxLiveKeys = 10
	shownDigits = 16
	// Recording every use would double a read's writes.
	lastUsePrecision = time.Minute
)

// Limits is what a key or a grant may do. With no accounts, it may use all.
type Limits struct {
	Level    Level
	Accounts []string
}

// Reach words a level and a list of accounts for a person.
func Reach(level string, accounts []string) string {
	if len(accounts) == 0 {
		return level + " access to all accounts"
	}
	return fmt.Sprintf("%s access to %d of the accounts", level, len(accounts))
}

// CreateKey returns the key's record and its secret, which is not stored. With a lifetime of zero it does not expire.
func CreateKey(tx *db.Tx, maker Caller, name string, limits Limits, lifetime time.Duration) (db.Key, string, error) {
	if err := CheckName("A key", name); err != nil {
		return db.Key{}, "", err
	}
	if err := CheckAgents(maker.Workspace); err != nil {
		return db.Key{}, "", err
	}
	keys, err := db.List[db.Key](tx.Reader, maker.Workspace.ID)
	if err != nil {
		return db.Key{}, "", err
	}
	if len(slices.DeleteFunc(keys, hasEnded)) >= maxLiveKeys {
		return db.Key{}, "", fault.New(fault.Conflict, "The workspace has %d live keys, which is the limit.", maxLiveKeys).
			Then(advice.RevokeAKey)
	}
	token := KeyPrefix + secret.RandomHex(32)
	key := db.Key{
		ID: db.NewID(), WorkspaceID: maker.Workspace.ID, Name: name, Prefix: token[:len(KeyPrefix)+shownDigits],
		Access: limits.Level.String(), Accounts: append(db.IDs{}, limits.Accounts...), CreatedAt: db.Now(), Maker: maker.Maker(),
	}
	if lifetime > 0 {
		key.ExpiresAt = key.CreatedAt.Add(lifetime)
	}
	return key, token, tx.AddKey(key, secret.Hash(token))
}

// CheckName refuses a name that could not be shown on one line. The subject, such as "A key", starts the refusal.
func CheckName(subject, name string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > 100 || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.New(fault.Invalid, "%s needs a name of 1 to 100 characters, on one line.", subject)
	}
	return nil
}

func hasEnded(key db.Key) bool { return !key.Live() }

// FindKey finds the key that has this id, name or secret. Among several of a name, it means the live one.
func FindKey(r db.Reader, workspaceID, which string) (db.Key, error) {
	keys, err := db.List[db.Key](r, workspaceID)
	if err != nil {
		return db.Key{}, err
	}
	keys = slices.DeleteFunc(keys, func(k db.Key) bool {
		return k.ID != which && k.Name != which && !strings.HasPrefix(which, k.Prefix)
	})
	if slices.ContainsFunc(keys, db.Key.Live) {
		keys = slices.DeleteFunc(keys, hasEnded)
	}
	switch len(keys) {
	case 0:
		return db.Key{}, fault.New(fault.NotFound, "The workspace has no key of that id or name.").Then(advice.SeeKeys)
	case 1:
		return keys[0], nil
	}
	return db.Key{}, fault.New(fault.Conflict, "%d keys are named %s.", len(keys), fault.Quote(which)).Then(advice.SeeKeys)
}

// WithPredecessors lists a key's id, and those of the workspace's keys that setup replaced on the way to it.
func WithPredecessors(r db.Reader, key db.Key) ([]string, error) {
	keys, err := db.List[db.Key](r, key.WorkspaceID)
	ids := []string{key.ID}
	for next := 0; next < len(ids); next++ {
		for _, earlier := range keys {
			if earlier.ReplacedBy == ids[next] {
				ids = append(ids, earlier.ID)
			}
		}
	}
	return ids, err
}

// ByKey is the agent that holds token. With an error the caller has no level,
// but names the key if it is a known one, for the audit log.
func (c Callers) ByKey(token string) (Caller, error) {
	recent, err := c.Store.Recent()
	if err != nil {
		return Caller{}, err
	}
	holder, err := recent.KeyByHash(secret.Hash(token))
	if errors.Is(err, db.ErrNotFound) {
		return Caller{}, fault.New(fault.Unauthenticated, "The key is missing or unknown.").Then(advice.MakeKey)
	} else if err != nil {
		return Caller{}, err
	}
	caller := Caller{Workspace: holder.Workspace, Key: holder.Key}
	if !holder.Key.Live() {
		return caller, fault.New(fault.Unauthenticated, "The key is revoked or has expired.").Then(advice.MakeKey)
	}
	return c.complete(recent, caller)
}

// UseUnrecorded reports whether the key's last use is due to be written.
func (c Caller) UseUnrecorded() bool {
	return c.Level != 0 && c.Key.ID != "" && c.Key.LastUsedAt.Add(lastUsePrecision) <= db.Now()
}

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
	grant, grantErr := db.Find[db.Grant](c.Store.Reader, caller.Key.ID)
	client, clientErr := db.Find[db.Client](c.Store.Reader, caller.ClientID)
	return grantErr != nil || clientErr != nil || !grant.Live() || client.Barred()
}
