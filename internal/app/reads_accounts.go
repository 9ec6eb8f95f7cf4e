package app

import (
	"context"

	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// AccountQuery chooses accounts. The zero value matches all.
type AccountQuery struct {
	Network                    string
	OnlyAvailable, OnlyPosting bool
}

// ListConnections lists accounts, with what each accepts.
var ListConnections = read("list_connections", access.Read, func(call *Call, query AccountQuery) ([]Connection, error) {
	all, err := call.Reader.Accounts(call.Scope())
	posting := call.App.Networks.TakingPosts()
	rows := make([]Connection, 0, len(all))
	for _, account := range all {
		switch {
		case query.Network != "" && query.Network != account.Network:
		case query.OnlyAvailable && !account.Available():
		case query.OnlyPosting && posting.Find(account.Network) == nil:
		default:
			rows = append(rows, ShowConnection(call.App.Networks, account))
		}
	}
	return rows, err
})

// GetConnection reads the account that has an id.
var GetConnection = read("get_connection", access.Read, func(call *Call, id string) (Connection, error) {
	account, err := accounts.Get(call.Reader, call.Scope(), id)
	return ShowConnection(call.App.Networks, account), err
})

// BoardQuery asks for a page of an account's boards.
type BoardQuery struct {
	AccountID string
	PageSize  int
	Bookmark  string
}

// ListBoards asks the network for an account's boards.
var ListBoards = operation(Spec{Name: "list_pinterest_boards", Needs: access.Read, Reads: true},
	func(ctx context.Context, call *Call, query BoardQuery) (boards platforms.BoardPage, err error) {
		account, err := accounts.Get(call.Reader, call.Scope(), query.AccountID)
		if err != nil {
			return boards, err
		}
		network := call.App.Networks.Find(account.Network)
		if network == nil || network.Boards == nil {
			return boards, fault.New(fault.Invalid, "%v: %s has no boards. Name a Pinterest account.",
				field.Account, accounts.Describe(account))
		}
		err = call.App.Accounts.UseOptional(ctx, account, func(session *platforms.Session) (err error) {
			boards, err = network.Boards(ctx, session, query.PageSize, query.Bookmark)
			return err
		})
		return boards, err
	})
