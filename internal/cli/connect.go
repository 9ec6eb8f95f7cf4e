package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/connect"
	"postern/platforms"
)

func (p Process) addAccount() *cli.Command {
	return p.command(command{
		name: "add", args: "NETWORK", about: "connect an account, or connect one again",
		example: "postern accounts add bluesky --handle bakery.bsky.social\npostern accounts add facebook --all\npostern accounts add practice",
		flags: []cli.Flag{
			&cli.StringFlag{Name: "server", Usage: "the server's `URL`, where a network has many"},
			&cli.StringFlag{Name: "handle", Usage: "the account's `handle`, or which Page, location or channel"},
			&cli.BoolFlag{Name: "all", Usage: "connect every Page, location or channel that the login reaches", DisableDefaultText: true},
			&cli.StringFlag{Name: "password", Usage: "an app `password`; asked for if left out"},
			&cli.StringFlag{Name: "token", Usage: "an access `token`, in place of signing in by browser"},
			&cli.StringFlag{Name: "refresh-token", Usage: "the refresh `token` that goes with --token"},
			&cli.StringFlag{Name: "expires-in", Usage: "how `long` --token has left, such as 2h or 60d"},
			&cli.StringSliceFlag{Name: "option", Usage: "a `NAME=VALUE` that the account's posts start from; may be repeated"},
			&cli.StringFlag{Name: "listen", Usage: "the `address` at which to await the browser while serve is not running", DefaultText: defaultListen},
			&cli.StringFlag{Name: "redirect", Usage: "have the network send the browser to this `URL`, and paste the address that you land on"},
		},
		run: addAccount,
	})
}

func addAccount(i *invocation) error {
	network, err := i.app.Accounts.Network(i.Args().First())
	if err != nil {
		return err
	}
	// Checked first, since a sign-in takes time and can use up a refresh token.
	rules := network.Rules(platforms.Account{}, nil)
	options, err := parseOptions(rules.Options, i.StringSlice("option"))
	if err == nil {
		err = network.CheckOptions(rules, accounts.Overlay(nil, options)).Err()
	}
	if err != nil {
		return err
	}
	i.note("%s\n", network.Guide().For(i.call.Audience))
	adding := &adding{invocation: i, network: network, given: map[platforms.Field]string{}}
	signIn, err := adding.signIn()
	if err != nil {
		return err
	}
	chosen, err := adding.choose(signIn)
	if err != nil {
		return err
	}
	choice := signIn.Choose(chosen...)
	choice.Options = options
	connected, err := app.ConnectAccounts.Do(i.ctx(), i.call, choice)
	if err != nil {
		return err
	}
	if connected.Warning != nil {
		i.note("%s", connected.Warning.For(i.call.Audience))
	}
	var lines []string
	for _, account := range connected.Accounts {
		lines = append(lines, fmt.Sprintf("Connected %s as %s.", accounts.Describe(account), account.ID))
	}
	shown := i.showAccounts(connected.Accounts)
	if i.Bool("all") {
		return i.result(shown, "%s", strings.Join(lines, "\n"))
	}
	return i.result(shown[0], "%s", lines[0])
}

// adding is one run of "accounts add".
type adding struct {
	*invocation
	network *platforms.Network
	given   map[platforms.Field]string
}

func (a *adding) login() app.NetworkLogin {
	return app.NetworkLogin{
		Request:    connect.Request{Network: a.network.Name, Server: a.given[platforms.FieldServer], Handle: a.given[platforms.FieldHandle]},
		Credential: platforms.Credential{Password: a.given[platforms.FieldPassword], Token: a.given[platforms.FieldToken]},
	}
}

var loginFields = []platforms.Field{platforms.FieldServer, platforms.FieldHandle, platforms.FieldPassword, platforms.FieldToken}

func (a *adding) signIn() (connect.SignIn, error) {
	for _, field := range loginFields {
		a.given[field] = strings.TrimSpace(a.String(string(field)))
	}
	var expires time.Time
	if a.IsSet("expires-in") {
		left, err := duration.Parse(a.String("expires-in"))
		if err != nil {
			return connect.SignIn{}, fault.New(fault.Invalid, "--expires-in: %v", err)
		}
		expires = time.Now().Add(left)
	}
	if a.network.OAuth != nil && !slices.ContainsFunc([]string{"token", "password", "refresh-token", "expires-in"}, a.IsSet) {
		if err := a.askFor(platforms.FieldServer); err != nil {
			return connect.SignIn{}, err
		}
		signIn, err := a.consent()
		if fault.CodeOf(err) != fault.Unavailable {
			return signIn, err
		}
		if !a.canAsk() {
			return signIn, fault.New(fault.Invalid, "%v\nOr give --token.", err)
		}
		a.note("%v\nOr give a token now.", a.call.Explain(err))
	}
	if err := a.askFor(loginFields...); err != nil {
		return connect.SignIn{}, err
	}
	login := a.login()
	login.Credential.RefreshToken = strings.TrimSpace(a.String("refresh-token"))
	login.Credential.Expires = expires
	return app.LogInAtNetwork.Do(a.ctx(), a.call, login)
}

// askFor asks at a terminal for those of the fields that the network needs and no flag gave.
func (a *adding) askFor(fields ...platforms.Field) (err error) {
	login := a.login()
	for _, ask := range connect.Missing(a.network, login.Request, login.Credential) {
		if !a.canAsk() || !slices.Contains(fields, ask.Field) {
			continue
		}
		hidden := ask.Field == platforms.FieldPassword || ask.Field == platforms.FieldToken
		a.given[ask.Field], err = a.ask(ask.Prompt, hidden)
		// The operation reports an answer that was left empty.
		if err != nil || a.given[ask.Field] == "" {
			return err
		}
	}
	return nil
}

func (a *adding) choose(signIn connect.SignIn) ([]platforms.Account, error) {
	choices, handle := signIn.Choices, a.given[platforms.FieldHandle]
	matches := signIn.Matching(handle)
	switch {
	case len(choices) == 1 || a.Bool("all"):
		return choices, nil
	case len(matches) == 1:
		return matches, nil
	case len(matches) > 1:
		return nil, fault.New(fault.Invalid,
			"Several accounts are called %s. Nothing was connected. Give --handle as one of these ids:%s",
			fault.Quote(handle), listChoices(matches))
	case handle != "":
		return nil, fault.New(fault.NotFound,
			"That login reaches no account called %s. Nothing was connected. Give --handle as one of these:%s",
			fault.Quote(handle), listChoices(choices))
	case !a.canAsk():
		return nil, fault.New(fault.Invalid,
			"That login reaches several accounts. Nothing was connected. Choose one with --handle, or give --all:%s", listChoices(choices))
	}
	a.note("That login reaches:%s", listChoices(choices))
	for {
		answer, err := a.ask("Number of the one to connect", false)
		if err != nil || answer == "" {
			return nil, cmp.Or(err, error(fault.New(fault.Invalid, "None was chosen, so nothing was connected.")))
		}
		if number, err := strconv.Atoi(answer); err == nil && number >= 1 && number <= len(choices) {
			return choices[number-1 : number], nil
		}
	}
}

func listChoices(choices []platforms.Account) string {
	var lines strings.Builder
	for at, account := range choices {
		fmt.Fprintf(&lines, "\n  %d. %s (%s, id %s)", at+1, account.Name, account.Handle, account.RemoteID)
	}
	return lines.String()
}
