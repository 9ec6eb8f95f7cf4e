package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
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
		p.command(command{name: "remove", args: "ACCOUNT", about: "erase an account's credentials and cancel its waiting posts", example: "postern accounts remove bakery.bsky.social", run: removeAccount}),
	)
}

func listAccounts(i *invocation) error {
	all, err := i.app.Store.Accounts(i.operator.Scope())
	if err != nil {
		return err
	}
	shown := make([]app.Connection, len(all))
	for at, account := range all {
		shown[at] = app.ShowConnection(i.app.Networks, account)
	}
	return table(i, shown, "No accounts. Add one with: "+accounts.AddCommand(i.app.Store.Reader, i.operator.Workspace.ID, "NETWORK"), "ID,NETWORK,HANDLE,NAME,STATE", func(c app.Connection) []string {
		state := "connected"
		if !c.Available {
			state = "reconnect: " + c.Trouble
		}
		return []string{c.ID, c.Platform, c.Username, c.DisplayName, state}
	})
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
	err = i.app.Store.Write(func(tx *db.Tx) (err error) {
		account, err = i.app.Accounts.SetOptions(tx, i.operator.Scope(), account.ID, options)
		return err
	})
	if err != nil {
		return err
	}
	return i.result(app.ShowConnection(i.app.Networks, account), "New posts to %s start from these options. Posts already made keep theirs.", accounts.Describe(account))
}

func removeAccount(i *invocation) error {
	account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), i.Args().First())
	if err != nil {
		return err
	}
	removed := struct {
		ID        string   `json:"id"`
		Cancelled []string `json:"cancelled_posts"`
	}{ID: account.ID}
	err = i.app.Store.Write(func(tx *db.Tx) (err error) {
		removed.Cancelled, err = i.app.Posts.RemoveAccount(tx, i.operator, account.ID)
		return err
	})
	if err != nil {
		return err
	}
	line := fmt.Sprintf("Removed %s.", accounts.Describe(account))
	if len(removed.Cancelled) > 0 {
		line += fmt.Sprintf(" Waiting posts cancelled: %d. If you connect it again, postern posts resume brings them back.", len(removed.Cancelled))
	}
	return i.result(removed, "%s", line)
}
