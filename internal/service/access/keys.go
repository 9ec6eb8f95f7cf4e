package access

import (
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"postern/db"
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

// KeyRequest describes a new key.
type KeyRequest struct {
	Name     string
	Level    Level
	Accounts []string
	// Lifetime is zero for a key that does not expire.
	Lifetime time.Duration
	Maker    db.Maker
}

// CreateKey returns the key's record and its secret, which is not stored.
func CreateKey(tx *db.Tx, workspace db.Workspace, request KeyRequest) (db.Key, string, error) {
	if err := CheckName("A key", request.Name); err != nil {
		return db.Key{}, "", err
	}
	if !PlanOf(workspace).Agents {
		return db.Key{}, "", noAgents(workspace)
	}
	live, err := liveKeys(tx.Reader, workspace.ID)
	if err != nil {
		return db.Key{}, "", err
	}
	if len(live) >= maxLiveKeys {
		return db.Key{}, "", fault.New(fault.Conflict, "The workspace has %d live keys, which is the limit. Revoke one with postern keys revoke.", maxLiveKeys)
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

// CheckName refuses a name that could not be shown on one line. What starts the sentence.
func CheckName(what, name string) error {
	if strings.TrimSpace(name) == "" || utf8.RuneCountInString(name) > 100 || strings.ContainsFunc(name, unicode.IsControl) {
		return fault.New(fault.Invalid, "%s needs a name of 1 to 100 characters, on one line.", what)
	}
	return nil
}

func liveKeys(r db.Reader, workspaceID string) ([]db.Key, error) {
	keys, err := r.Keys(workspaceID)
	return slices.DeleteFunc(keys, func(k db.Key) bool { return !k.Live() }), err
}

// FindKey finds the key that has this id, name or secret. Among several of a name, it means the live one.
func FindKey(r db.Reader, workspaceID, which string) (db.Key, error) {
	keys, err := r.Keys(workspaceID)
	if err != nil {
		return db.Key{}, err
	}
	keys = slices.DeleteFunc(keys, func(k db.Key) bool { return k.ID != which && k.Name != which && !strings.HasPrefix(which, k.Prefix) })
	if slices.ContainsFunc(keys, db.Key.Live) {
		keys = slices.DeleteFunc(keys, func(k db.Key) bool { return !k.Live() })
	}
	switch len(keys) {
	case 0:
		return db.Key{}, fault.New(fault.NotFound, "The workspace has no key of that id or name. Run postern keys list.")
	case 1:
		return keys[0], nil
	}
	return db.Key{}, fault.New(fault.Conflict, "%d keys are named %s. Give the id from postern keys list.", len(keys), fault.Quote(which))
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
		return Caller{}, fault.New(fault.Unauthenticated, "The key is missing or unknown. Make one with postern keys create.")
	} else if err != nil {
		return Caller{}, err
	}
	caller := Caller{Workspace: holder.Workspace, Key: holder.Key}
	if !holder.Key.Live() {
		return caller, fault.New(fault.Unauthenticated, "The key is revoked or has expired. Make another with postern keys create.")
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
