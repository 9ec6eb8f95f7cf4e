package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/connect"
	"postern/platforms"
	"postern/platforms/networks/practice"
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
	adding := &adding{invocation: i, flow: i.app.Connector, network: network, given: map[platforms.Field]string{}}
	attempt, err := adding.signIn()
	if err != nil {
		return err
	}
	chosen, err := adding.choose(attempt)
	if err != nil {
		return err
	}
	remoteIDs := make([]string, len(chosen))
	for at, account := range chosen {
		remoteIDs[at] = account.RemoteID
	}
	warning, err := i.firstAccountWarning(network)
	if err != nil {
		return err
	}
	connected, err := adding.flow.Finish(attempt.WorkspaceID, attempt.ID, remoteIDs, options)
	if err != nil {
		return err
	}
	if warning != "" {
		i.note("%s", warning)
	}
	var shown []app.Connection
	var lines []string
	for _, account := range connected {
		shown = append(shown, app.ShowConnection(i.app.Networks, account))
		lines = append(lines, fmt.Sprintf("Connected %s as %s.", accounts.Describe(account), account.ID))
	}
	if i.Bool("all") {
		return i.result(shown, "%s", strings.Join(lines, "\n"))
	}
	return i.result(shown[0], "%s", lines[0])
}

// firstAccountWarning says, before a workspace's first real account is stored, that nobody would hear of its troubles.
func (i *invocation) firstAccountWarning(network *platforms.Network) (string, error) {
	existing, err := i.app.Store.Accounts(i.operator.Scope())
	isReal := func(account db.Account) bool { return account.Network != practice.Network.Name }
	if err != nil || network == practice.Network || slices.ContainsFunc(existing, isReal) {
		return "", err
	}
	unheard, err := alerts.Unheard(i.app.Store.Reader, i.operator.Workspace.ID)
	if unheard == "" {
		return "", err
	}
	return unheard + " To get alerts on your phone: " + i.commandHere(alerts.AddExample), nil
}

// adding is one run of "accounts add".
type adding struct {
	*invocation
	flow    *connect.Flow
	network *platforms.Network
	given   map[platforms.Field]string
}

func (a *adding) request() connect.Request {
	return connect.Request{
		WorkspaceID: a.operator.Workspace.ID, Network: a.network.Name, Via: "cli",
		Server: a.given[platforms.FieldServer], Handle: a.given[platforms.FieldHandle],
	}
}

func (a *adding) signIn() (connect.Attempt, error) {
	for _, field := range []platforms.Field{platforms.FieldServer, platforms.FieldHandle, platforms.FieldPassword, platforms.FieldToken} {
		a.given[field] = strings.TrimSpace(a.String(string(field)))
	}
	credential := platforms.Credential{RefreshToken: strings.TrimSpace(a.String("refresh-token"))}
	if a.IsSet("expires-in") {
		left, err := duration.Parse(a.String("expires-in"))
		if err != nil {
			return connect.Attempt{}, fault.New(fault.Invalid, "--expires-in: %v", err)
		}
		credential.Expires = time.Now().Add(left)
	}
	if a.network.OAuth != nil && !slices.ContainsFunc([]string{"token", "password", "refresh-token", "expires-in"}, a.IsSet) {
		if err := a.askFor(platforms.FieldServer); err != nil {
			return connect.Attempt{}, err
		}
		attempt, err := a.consent()
		if fault.CodeOf(err) != fault.Unavailable {
			return attempt, err
		}
		if !a.canAsk() {
			return attempt, fault.New(fault.Invalid, "%v\nOr give --token.", err)
		}
		a.note("%v\nOr give a token now.", err)
	}
	if err := a.askFor(platforms.FieldServer, platforms.FieldHandle, platforms.FieldPassword, platforms.FieldToken); err != nil {
		return connect.Attempt{}, err
	}
	credential.Password, credential.Token = a.given[platforms.FieldPassword], a.given[platforms.FieldToken]
	return a.flow.LogIn(a.ctx(), a.request(), credential)
}

// askFor gets those of the fields that the network needs and no flag gave.
func (a *adding) askFor(fields ...platforms.Field) (err error) {
	for _, ask := range a.network.Asks {
		if !slices.Contains(fields, ask.Field) || a.given[ask.Field] != "" || a.given[platforms.FieldToken] != "" && ask.Field == platforms.FieldPassword {
			continue
		}
		if a.canAsk() {
			if a.given[ask.Field], err = a.ask(ask.Prompt, ask.Field == platforms.FieldPassword || ask.Field == platforms.FieldToken); err != nil {
				return err
			}
		}
		if a.given[ask.Field] == "" {
			return fault.New(fault.Invalid, "--%s is missing: %s. Give the flag, or run this at a terminal to be asked.", ask.Field, ask.Prompt)
		}
	}
	return nil
}

func (a *adding) choose(attempt connect.Attempt) ([]platforms.Account, error) {
	choices, handle := attempt.Choices, a.given[platforms.FieldHandle]
	matches := attempt.Matching(handle)
	switch {
	case len(choices) == 1 || a.Bool("all"):
		return choices, nil
	case len(matches) == 1:
		return matches, nil
	case len(matches) > 1:
		return nil, fault.New(fault.Invalid, "Several accounts are called %s. Nothing was connected. Give --handle as one of these ids:%s", fault.Quote(handle), listChoices(matches))
	case handle != "":
		return nil, fault.New(fault.NotFound, "That login reaches no account called %s. Nothing was connected. Give --handle as one of these:%s", fault.Quote(handle), listChoices(choices))
	case !a.canAsk():
		return nil, fault.New(fault.Invalid, "That login reaches several accounts. Nothing was connected. Choose one with --handle, or give --all:%s", listChoices(choices))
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
