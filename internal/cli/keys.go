package cli

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/posts"
)

func (p Process) keys() *cli.Command {
	return group("keys", "make and revoke agents' keys",
		p.command(command{
			name: "create", args: "NAME", about: "make a key, which is shown only once",
			example: "postern keys create laptop\npostern keys create intern --access draft --accounts bluesky --expires 30d",
			flags:   append(limitFlags(), &cli.StringFlag{Name: "expires", Usage: "how `long` it lasts, such as 30d", DefaultText: "for ever"}),
			run:     createKey,
		}),
		p.command(command{name: "list", about: "list the keys", example: "postern keys list", run: listKeys}),
		p.command(command{
			name: "revoke", args: "KEY", about: "end a key, by its id or name, and make its unsent posts wait for approval",
			example: "postern keys revoke laptop\npostern keys revoke laptop --keep-posts",
			flags:   []cli.Flag{&cli.BoolFlag{Name: "keep-posts", Usage: "let its posts and repeats go out", DisableDefaultText: true}},
			run:     revokeKey,
		}),
	)
}

func limitFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "access", Usage: "read, draft (posts wait for approval) or publish", Value: access.Publish.String()},
		&cli.StringSliceFlag{Name: "accounts", Usage: "only these `accounts`, separated by commas", DefaultText: "all"},
	}
}

// keyRequest reads limitFlags.
func (i *invocation) keyRequest(name string) (request access.KeyRequest, err error) {
	request.Name, request.Maker = name, i.operator.Maker()
	if request.Level, err = access.ParseLevel(strings.ToLower(i.String("access"))); err != nil {
		return request, fault.New(fault.Invalid, "--access: %v", err)
	}
	for _, which := range splitList(i.StringSlice("accounts")...) {
		account, err := accounts.Choose(i.app.Store.Reader, i.operator.Scope(), which)
		if err != nil {
			return request, fault.New(fault.Invalid, "--accounts: %v", err)
		}
		request.Accounts = append(request.Accounts, account.ID)
	}
	// An unset shell variable must not widen a key.
	if i.IsSet("accounts") && len(request.Accounts) == 0 {
		return request, fault.New(fault.Invalid, "--accounts is empty. Name some, or leave it out for all.")
	}
	return request, nil
}

func createKey(i *invocation) error {
	request, err := i.keyRequest(i.Args().First())
	if err != nil {
		return err
	}
	if i.IsSet("expires") {
		if request.Lifetime, err = duration.Parse(i.String("expires")); err != nil {
			return fault.New(fault.Invalid, "--expires: %v", err)
		} else if request.Lifetime == 0 {
			return fault.New(fault.Invalid, "--expires is zero. Give a duration such as 30d, or leave it out for a key that lasts.")
		}
	}
	created, err := app.CreateKey.Do(i.ctx(), i.call, request)
	if err != nil {
		return err
	}
	if !i.Bool("json") {
		i.note("Made the key %q with %s access. Copy it now: it is not shown again.", created.Name, created.Access)
	}
	return i.result(created, "%s", created.Secret)
}

func listKeys(i *invocation) error {
	keys, err := i.app.Store.Keys(i.operator.Workspace.ID)
	if err != nil {
		return err
	}
	return table(i, keys, "No keys. Make one with: "+i.commandHere("keys create NAME"), "ID,NAME,STARTS,ACCESS,ACCOUNTS,MADE BY,LAST USED,STATE", func(key db.Key) []string {
		state := "live"
		switch {
		case key.RevokedAt != 0:
			state = "revoked"
		case !key.Live():
			state = "expired"
		case key.ExpiresAt != 0:
			state = "live until " + i.clock(key.ExpiresAt)
		}
		return []string{key.ID, key.Name, key.Prefix, key.Access, cmp.Or(strings.Join(key.Accounts, ","), "all"), key.MadeBy, i.clock(key.LastUsedAt), state}
	})
}

func revokeKey(i *invocation) error {
	var revoked posts.RevokedKey
	err := i.app.Store.Write(func(tx *db.Tx) (err error) {
		revoked, err = i.app.Posts.RevokeKey(tx, i.operator.Workspace.ID, i.Args().First(), i.Bool("keep-posts"))
		return err
	})
	if err != nil {
		return err
	}
	return i.result(revoked, "Revoked the key %q. %s", revoked.Name, revoked.Summary())
}
