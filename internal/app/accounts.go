package app

import (
	"maps"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// ListAccounts lists every account that the caller can see, oldest first.
var ListAccounts = read("list_accounts", access.Person, func(call *Call, _ None) ([]db.Account, error) {
	return call.Reader.Accounts(call.Scope())
})

// AccountOptions is a change to the options that an account's posts start from. A null value removes one.
type AccountOptions struct {
	AccountID string
	Options   platforms.Options
}

// SetAccountOptions changes them for new posts. Posts already made keep theirs.
var SetAccountOptions = change(Spec{Name: "set_account_options", Needs: access.Person},
	func(call *Call, tx *db.Tx, in AccountOptions) (db.Account, error) {
		before, err := accounts.Get(tx.Reader, call.Scope(), in.AccountID)
		if err != nil {
			return before, err
		}
		account, err := call.App.Accounts.SetOptions(tx, before, in.Options)
		call.Changed("The options of %s: %s → %s.", auditedAccount(before), listOptions(before), listOptions(account))
		return account, err
	})

func listOptions(account db.Account) string {
	if len(account.Options) == 0 {
		return "none"
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(account.Options)) {
		pairs = append(pairs, name+"="+string(account.Options[name]))
	}
	return strings.Join(pairs, " ")
}

// RemovedAccount is an account that was removed, and the posts that waited for it.
type RemovedAccount struct {
	ID        string   `json:"id"`
	Cancelled []string `json:"cancelled_posts"`
}

// RemoveAccount erases an account's credential, ends its repeats and cancels its waiting posts.
var RemoveAccount = change(Spec{Name: "remove_account", Needs: access.Person},
	func(call *Call, tx *db.Tx, id string) (RemovedAccount, error) {
		account, err := accounts.Get(tx.Reader, call.Scope(), id)
		if err != nil {
			return RemovedAccount{}, err
		}
		cancelled, err := call.App.Posts.RemoveAccount(tx, call.Caller, account.ID)
		call.Changed("Removed %s. Waiting posts cancelled: %d.", auditedAccount(account), len(cancelled))
		return RemovedAccount{account.ID, cancelled}, err
	})

// AccountLink is an account with the link that connects it again.
type AccountLink struct {
	Account db.Account
	URL     string
}

// RequestReconnectLink makes a link with which an account's owner connects it again.
var RequestReconnectLink = read("request_account_reauth_link", access.Read, func(call *Call, id string) (AccountLink, error) {
	account, err := accounts.Get(call.Reader, call.Scope(), id)
	if err != nil {
		return AccountLink{}, err
	}
	link, err := call.ReconnectLink(account)
	return AccountLink{account, link}, err
})

// ReconnectLink is the link for one of the caller's accounts. It ends if the caller is shut out.
func (c *Call) ReconnectLink(account db.Account) (string, error) {
	if !c.App.Serving() {
		return "", fault.New(fault.Unavailable, "No server is running to answer a link.").Then(advice.ServeOrConnect(account.Network))
	}
	return c.Settings.Address(c.Address) + c.App.Connector.LinkFor(c.Caller, account), nil
}

func auditedAccount(account db.Account) string { return accounts.Describe(account) + ", " + account.ID }
