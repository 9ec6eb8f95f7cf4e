package app

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/audit"
	"postern/internal/service/connect"
	"postern/platforms"
	"postern/platforms/networks/practice"
)

// StartSignIn begins a network's browser flow. A problem with the code
// Unavailable means that the flow is not set up, though LogInAtNetwork would work.
var StartSignIn = operation(Spec{Name: "start_network_sign_in", Needs: access.Person},
	func(ctx context.Context, call *Call, request connect.Request) (connect.Consent, error) {
		return call.App.Connector.Start(ctx, call.Caller, request, signInCommit(call, "Began a sign-in by browser at %s."))
	})

// NetworkAnswer is the query of the address that a network sent the browser back to.
type NetworkAnswer struct {
	Network string
	Query   url.Values
}

// AnswerSignIn takes a network's answer, once. The result has its Return even if the sign-in failed.
var AnswerSignIn = operation(Spec{Name: "answer_network_sign_in", Needs: access.Person},
	func(ctx context.Context, call *Call, in NetworkAnswer) (connect.SignIn, error) {
		commit := signInCommit(call, "Took the answer of %s to a sign-in.")
		return call.App.Connector.Answer(ctx, call.Workspace.ID, in.Network, in.Query, commit)
	})

// NetworkLogin is a password or token, and what it is to connect.
type NetworkLogin struct {
	connect.Request
	Credential platforms.Credential
}

// LogInAtNetwork checks a password or token, and returns a sign-in that has its choices.
var LogInAtNetwork = operation(Spec{Name: "log_in_at_network", Needs: access.Person},
	func(ctx context.Context, call *Call, in NetworkLogin) (connect.SignIn, error) {
		return call.App.Connector.LogIn(ctx, call.Caller, in.Request, in.Credential, signInCommit(call, "Logged in at %s."))
	})

// signInCommit stores a step of a sign-in with its audit row. The format takes the network's label.
func signInCommit(call *Call, format string) connect.Commit {
	return func(network *platforms.Network, store func(*db.Tx) error) error {
		return call.Commit(func(tx *db.Tx) error {
			call.Changed(format, network.Label)
			return store(tx)
		})
	}
}

// Connected is the accounts that a sign-in ended with.
type Connected struct {
	Accounts []db.Account
	// Warning is set if these are the workspace's first real accounts, and nobody would be told of their troubles.
	Warning phrase.Phrase
}

// ConnectAccounts connects some of a sign-in's choices, all or none, and ends the sign-in.
var ConnectAccounts = change(Spec{Name: "connect_account", Needs: access.Person},
	func(call *Call, tx *db.Tx, choice connect.Choice) (out Connected, err error) {
		before, err := tx.Accounts(call.Scope())
		if err != nil {
			return out, err
		}
		if out.Accounts, err = call.App.Connector.Finish(tx, call.Workspace.ID, choice); err != nil {
			return out, err
		}
		var names []string
		for _, account := range out.Accounts {
			names = append(names, auditedAccount(account))
		}
		call.Changed("Connected %s.", strings.Join(names, "; "))
		tx.AfterCommit(call.App.Posts.Wake)

		isReal := func(account db.Account) bool { return account.Network != practice.Network.Name }
		if !isReal(out.Accounts[0]) || slices.ContainsFunc(before, isReal) {
			return out, nil
		}
		missing, err := alerts.Unreported(tx.Reader, call.Workspace.ID)
		if missing != "" {
			out.Warning = phrase.List{phrase.Plain(missing), advice.AddWebhook}
		}
		return out, err
	})

// NewGuestCall is for a browser that is not signed in, and has shown a reconnect link or a network's answer.
// It acts as a person, so its holder must run nothing but the steps of that one sign-in.
func (a *App) NewGuestCall(guest connect.Guest, origin audit.Origin) (*Call, error) {
	caller, err := a.Callers.Local(guest.WorkspaceID, access.Person)
	caller.Via = guest.Via
	caller.Person = "browser at sign-in"
	if guest.Via == connect.ViaLink {
		caller.Person = "reconnect link"
	}
	return a.NewCall(caller, origin, phrase.Page), err
}
