// Package accounts connects, finds and keeps alive the accounts that posts go to.
package accounts

import (
	"encoding/json"
	"maps"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
	"postern/platforms"
)

// Accounts is the service.
type Accounts struct {
	Folder   *folder.Folder
	Settings *settings.Settings
	Networks platforms.Networks
	Env      platforms.Env
}

// Network finds a network by the name that a person typed.
func (a *Accounts) Network(name string) (*platforms.Network, error) {
	if network := a.Networks.Find(networkName(name)); network != nil {
		return network, nil
	}
	names := a.Networks.Names()
	return nil, fault.New(fault.NotFound, "There is no network %s.%s Postern has: %s.",
		fault.Quote(name), suggest.Hint(name, names), strings.Join(names, ", "))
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
func (a *Accounts) SetOptions(tx *db.Tx, account db.Account, changes platforms.Options) (db.Account, error) {
	network, err := a.Network(account.Network)
	if err != nil {
		return account, err
	}
	account.Options = Overlay(account.Options, changes)
	if err := network.CheckOptions(network.Rules(Profile(account), account.Options), account.Options).Err(); err != nil {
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
			merged[name] = value
			if string(value) == "null" {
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
	if err := tx.PutAccount(account); err != nil {
		return err
	}
	return tx.PutCredential(account.ID, nil, 0)
}
