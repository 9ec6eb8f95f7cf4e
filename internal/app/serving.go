package app

import (
	"strings"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/users"
)

// StartServing records that this process is serve, where it listens and what its environment overrides.
// While the operator has no password, it returns the path of a link that sets one.
func (a *App) StartServing(address string) (link string, err error) {
	err = a.Store.Write(func(tx *db.Tx) error {
		if link, err = users.FirstLink(tx); err != nil {
			return err
		}
		overridden, err := a.Settings.RecordServe(tx, address)
		if err != nil {
			return err
		}
		outcome := "Listening on " + address + "."
		if link != "" {
			outcome += " Made a link that sets the operator's password."
		}
		if len(overridden) > 0 {
			outcome += " The environment overrides " + strings.Join(overridden, ", ") + "."
		}
		return a.Audit.AddOwn(tx, access.Caller{Level: access.Operator}, audit.NewOrigin("cli"), "start_serve", outcome, audit.OK)
	})
	a.IsServe = err == nil
	return link, err
}

// EndSession ends one of the MCP sessions of a key or a grant.
func (a *App) EndSession(keyID, sessionID string) error {
	return a.Store.Write(func(tx *db.Tx) error { return tx.EndSession(keyID, sessionID) })
}
