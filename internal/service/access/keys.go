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

// NewKey describes a key to make.
type NewKey struct {
	Name string
	Limits
	// Lifetime is zero for a key that does not expire.
	Lifetime time.Duration
	Maker    db.Maker
}

// CreateKey returns the key's record and its secret, which is not stored.
func CreateKey(tx *db.Tx, workspace db.Workspace, request NewKey) (db.Key, string, error) {
	if err := CheckName("A key", request.Name); err != nil {
		return db.Key{}, "", err
	}
	if err := CheckAgents(workspace); err != nil {
		return db.Key{}, "", err
	}
	keys, err := tx.Keys(workspace.ID)
	if err != nil {
		return db.Key{}, "", err
	}
	if len(onlyLive(keys)) >= maxLiveKeys {
		return db.Key{}, "", fault.New(fault.Conflict, "The workspace has %d live keys, which is the limit.", maxLiveKeys).
			Then(advice.RevokeAKey)
	}
	token := KeyPrefix + secret.RandomHex(32)
	key := db.Key{
		ID: db.NewID(), WorkspaceID: workspace.ID, Name: request.Name, Prefix: token[:len(KeyPrefix)+shownDigits],
		Access: request.Level.String(), Accounts: append(db.IDs{}, request.Accounts...), CreatedAt: db.Now(), Maker: request.Maker,
	}
	if request.Lifetime > 0 {
		key.ExpiresAt = key.CreatedAt.Add(request.Lifetime)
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

func onlyLive(keys []db.Key) []db.Key {
	return slices.DeleteFunc(keys, func(k db.Key) bool { return !k.Live() })
}

// FindKey finds the key that has this id, name or secret. Among several of a name, it means the live one.
func FindKey(r db.Reader, workspaceID, which string) (db.Key, error) {
	keys, err := r.Keys(workspaceID)
	if err != nil {
		return db.Key{}, err
	}
	keys = slices.DeleteFunc(keys, func(k db.Key) bool {
		meant := k.ID == which || k.Name == which || strings.HasPrefix(which, k.Prefix)
		return !meant
	})
	if slices.ContainsFunc(keys, db.Key.Live) {
		keys = onlyLive(keys)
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
	keys, err := r.Keys(key.WorkspaceID)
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
	if caller.Level, err = ParseLevel(holder.Key.Access); err != nil {
		return caller, err
	}
	return c.complete(recent, caller)
}

// UseUnrecorded reports whether the key's last use is due to be written.
func (c Caller) UseUnrecorded() bool {
	return c.Level != 0 && c.Key.ID != "" && c.Key.LastUsedAt.Add(lastUsePrecision) <= db.Now()
}
