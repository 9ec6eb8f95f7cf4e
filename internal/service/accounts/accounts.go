// Package accounts connects, finds and keeps alive the accounts that posts go to.
package accounts

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
	"postern/platforms"
)

// Accounts is the service.
type Accounts struct {
	Folder   *folder.Folder
	Networks platforms.Networks
	Env      platforms.Env
}

// Network finds a network by the name that a person typed.
func (a *Accounts) Network(name string) (*platforms.Network, error) {
	if network := a.Networks.Find(strings.ReplaceAll(strings.ToLower(name), "-", "_")); network != nil {
		return network, nil
	}
	names := a.Networks.Names()
	return nil, fault.New(fault.NotFound, "There is no network %s.%s Postern has: %s.", fault.Quote(name), suggest.Hint(name, names), strings.Join(names, ", "))
}

// Get finds an account that is in scope and not removed. Another workspace's is simply not found.
func Get(r db.Reader, scope db.Scope, id string) (db.Account, error) {
	account, err := r.Account(scope, strings.ToLower(id))
	if errors.Is(err, db.ErrNotFound) || err == nil && account.RemovedAt != 0 {
		return db.Account{}, NotFound(id)
	}
	return account, err
}

// NotFound is the fault for an id that is no account of the caller's.
func NotFound(id string) error {
	return fault.New(fault.NotFound, "social_account_id: account %s was not found. Take an id from list_connections.", fault.Quote(id))
}

// Choose finds the account that a person means: by id, by handle, by a network
// that has one account, or with "" the only account there is.
func Choose(r db.Reader, scope db.Scope, which string) (db.Account, error) {
	all, err := r.Accounts(scope)
	if err != nil {
		return db.Account{}, err
	}
	name := strings.TrimPrefix(which, "@")
	matches := slices.DeleteFunc(slices.Clone(all), func(account db.Account) bool {
		return which != "" && !slices.ContainsFunc([]string{account.ID, strings.TrimPrefix(account.Handle, "@"), account.Network}, func(known string) bool {
			return strings.EqualFold(known, name)
		})
	})
	switch {
	case len(matches) == 1:
		return matches[0], nil
	case len(all) == 0:
		return db.Account{}, fault.New(fault.NotFound, "The workspace has no accounts. Add one with: %s", AddCommand(r, scope.WorkspaceID, "NETWORK"))
	case len(matches) == 0:
		return db.Account{}, fault.New(fault.NotFound, "No account is called %s. Use the id or handle of one of these:%s", fault.Quote(which), listing(all))
	}
	return db.Account{}, fault.New(fault.Invalid, "That could mean %d accounts. Name one by its id or handle:%s", len(matches), listing(matches))
}

func listing(accounts []db.Account) string {
	var lines strings.Builder
	for _, account := range accounts {
		fmt.Fprintf(&lines, "\n  %s  %s", account.ID, Describe(account))
	}
	return lines.String()
}

// Describe names an account in a sentence.
func Describe(account db.Account) string {
	return fmt.Sprintf("%s (%s)", cmp.Or(account.Handle, account.Name, account.ID), account.Network)
}

// AddCommand is the command that connects an account, right for its workspace.
func AddCommand(r db.Reader, workspaceID, network string) string {
	return alerts.Command(r, workspaceID, "accounts add "+network)
}

// Profile is an account as its network's package knows it.
func Profile(account db.Account) platforms.Account {
	return platforms.Account{
		RemoteID: account.RemoteID, Handle: account.Handle, Name: account.Name, Avatar: account.AvatarURL,
		Followers: account.Followers, Server: account.Server, Facts: json.RawMessage(account.Facts),
	}
}

// SetOptions changes the options that an account's posts start from. A null value removes one.
func (a *Accounts) SetOptions(tx *db.Tx, scope db.Scope, id string, changes platforms.Options) (db.Account, error) {
	account, err := Get(tx.Reader, scope, id)
	if err != nil {
		return account, err
	}
	network, err := a.Network(account.Network)
	if err != nil {
		return account, err
	}
	account.Options = Overlay(account.Options, changes)
	if err := fault.List(network.CheckOptions(network.Rules(Profile(account), account.Options), account.Options)); err != nil {
		return account, err
	}
	return account, tx.PutAccount(account)
}

// Overlay returns base with changes laid over it, less the options that are null. It is nil if none remain.
func Overlay(base, changes platforms.Options) platforms.Options {
	var merged platforms.Options
	for _, layer := range []platforms.Options{withoutOldBoard(base, changes), changes} {
		for name, value := range layer {
			if merged == nil {
				merged = platforms.Options{}
			}
			if merged[name] = value; string(value) == "null" {
				delete(merged, name)
			}
		}
	}
	return merged
}

// A Pinterest board is named by its id, or else by its name. Naming another in
// either way must leave nothing of the old one, whose id would otherwise win.
func withoutOldBoard(base, changes platforms.Options) platforms.Options {
	for _, name := range []string{"board_id", "board_name"} {
		switch given := string(changes[name]); given {
		case "", `""`, "null":
			continue
		case string(base[name]):
			return base
		}
		rest := maps.Clone(base)
		maps.DeleteFunc(rest, func(name string, _ json.RawMessage) bool { return strings.HasPrefix(name, "board_") })
		return rest
	}
	return base
}

// Remove erases an account's credential. Its row stays for the history, and
// connecting it again brings back the same id.
func Remove(tx *db.Tx, scope db.Scope, id string) error {
	account, err := Get(tx.Reader, scope, id)
	if err != nil {
		return err
	}
	account.RemovedAt = db.Now()
	return errors.Join(tx.PutAccount(account), tx.PutCredential(account.ID, nil, 0))
}
