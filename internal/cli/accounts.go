package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/advice"
	"postern/internal/service/accounts"
)

func (p Process) accounts() *cli.Command {
	return group("accounts", "connect the accounts that posts go to",
		p.addAccount(),
		p.command(command{name: "list", about: "list the accounts", example: "postern accounts list", run: listAccounts}),
		p.command(command{
			name: "set", args: "ACCOUNT NAME=VALUE...", about: "set options that all of an account's posts start from; an empty value removes one",
			example: "postern accounts set pinterest board_id=123\npostern accounts set tiktok direct=", run: setAccount,
		}),
		p.command(command{
			name: "remove", args: "ACCOUNT", about: "erase an account's credentials and cancel its waiting posts",
			example: "postern accounts remove bakery.bsky.social", run: removeAccount,
		}),
	)
}

func (i *invocation) showAccounts(all []db.Account) (shown []app.Connection) {
	for _, account := range all {
		shown = append(shown, app.ShowConnection(i.app.Networks, account))
	}
	return shown
}

func setAccount(i *invocation) error {
	account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.Args().First())
	if err != nil {
		return err
	}
	options, err := i.optionsFor(account, i.Args().Tail())
	if err != nil {
		return err
	}
	account, err = do(i, app.SetAccountOptions, app.AccountOptions{AccountID: account.ID, Options: options})
	if err != nil {
		return err
	}
	return i.result(app.ShowConnection(i.app.Networks, account),
		"New posts to %s start from these options. Posts already made keep theirs.", accounts.Describe(account))
}

func removeAccount(i *invocation) error {
	account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.Args().First())
	if err != nil {
		return err
	}
	removed, err := do(i, app.RemoveAccount, account.ID)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("Removed %s.", accounts.Describe(account))
	if len(removed.Cancelled) > 0 {
		line += fmt.Sprintf(" Waiting posts cancelled: %d. If you connect it again, postern posts resume brings them back.",
			len(removed.Cancelled))
	}
	return i.result(removed, "%s", line)
}

func listAccounts(i *invocation) error {
	all, err := do(i, app.ListConnections, app.AccountQuery{})
	if err != nil {
		return err
	}
	none := "No accounts. " + advice.ConnectAccount("NETWORK").For(i.call.Audience)
	return table(i, all, none, "ID,NETWORK,HANDLE,NAME,STATE", func(c app.Connection) []string {
		state := "connected"
		if !c.Available {
			state = "reconnect: " + c.Trouble
		}
		return []string{c.ID, c.Platform, c.Username, c.DisplayName, state}
	})
}
