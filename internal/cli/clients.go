package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/plaintext"
	"postern/internal/lib/safehttp"
	"postern/internal/service/access"
	"postern/internal/service/grants"
	"postern/internal/service/setup"
	"postern/server"
)

func (p Process) clientCommands() []*cli.Command {
	tell := func(i *invocation, judged grants.Judged) error { return i.result(judged, "%s", judged.Summary()) }
	judge := func(verdict grants.Verdict, about string) *cli.Command {
		return p.command(command{
			name: string(verdict), ofFolder: true, args: "CLIENT", about: about, example: "postern clients " + string(verdict) + " Cursor",
			run: calls(app.JudgeClient[verdict], firstArgument, tell),
		})
	}
	setUpCommand := p.command(command{
		name: "setup", args: "CLIENT", about: "add Postern to " + strings.Join(setup.Names(), ", "),
		example: "postern setup claude-desktop --media-dir ~/Pictures\n" +
			"postern setup cursor --access draft --accounts bluesky\npostern setup codex --url https://post.example",
		flags: append(limitFlags(), mediaDirFlag(), toolsFlag(""),
			&cli.StringFlag{Name: "name", Usage: "the entry's `name`", DefaultText: "postern, or postern-WORKSPACE for a further workspace"},
			&cli.StringFlag{Name: "url", Usage: "connect to serve at this `address`, instead of starting postern stdio"},
			&cli.BoolFlag{Name: "print", Usage: "print the entry, and change no file", DisableDefaultText: true}),
		run: setUp,
	})
	return []*cli.Command{setUpCommand, group("clients", "see and judge the clients that connect by OAuth",
		p.command(command{
			name: "list", ofFolder: true, about: "list the clients that someone has let in", example: "postern clients list",
			flags: []cli.Flag{&cli.BoolFlag{Name: "all", Usage: "also those that have only registered", DisableDefaultText: true}},
			run:   listClients,
		}),
		judge(grants.Verify, "trust a client, or unblock it, by its id or name"),
		judge(grants.Block, "shut a client out of every workspace, until it is verified"),
		judge(grants.Revoke, "shut a client out, and end its connections for good"),
		p.command(command{
			name: "connections", about: "list what the workspace has allowed clients", example: "postern clients connections", run: listGrants,
		}),
		p.command(command{
			name: "disconnect", args: "CONNECTION", about: "end one of the workspace's connections, by its id",
			example: "postern clients disconnect 019b7e5c-3f60-7a1e-9d52-6c0f4b8a21e7", run: disconnectClient,
		}),
	)}
}

func allGiven(i *invocation) (bool, error) { return i.Bool("all"), nil }

var listClients = calls(app.ListClients, allGiven, func(i *invocation, clients []grants.Listed) error {
	const none = "No clients. One appears once someone has let it in."
	return table(i, clients, none, "ID,NAME,TRUST,CONNECTIONS,REDIRECTS", func(c grants.Listed) []string {
		return []string{c.ID, c.Name, c.State(), strconv.Itoa(len(c.Grants)), strings.Join(c.RedirectURIs, " ")}
	})
})

var listGrants = calls(app.ListGrants, nothing, func(i *invocation, live []db.Grant) error {
	return table(i, live, "No connections.", "ID,CLIENT,ENDPOINT,ACCESS,ACCOUNTS,LAST USED", func(g db.Grant) []string {
		return []string{g.ID, g.Name, g.Resource, g.Access, cmp.Or(strings.Join(g.Accounts, ","), "all"), i.clock(g.LastUsedAt)}
	})
})

var disconnectClient = calls(app.DisconnectClient, firstArgument, func(i *invocation, ended grants.Ended) error {
	return i.result(ended, "Disconnected %q. %s", ended.Name, ended.Summary())
})

func setUp(i *invocation) (err error) {
	request := setup.Request{Client: i.Args().First(), Name: i.String("name"), Print: i.Bool("print")}
	if sets := plaintext.SplitCommas(i.String("tools")); i.IsSet("tools") {
		if _, err := server.Toolset(i.app, Version, "", sets...); err != nil {
			return err
		}
		request.Tools = strings.Join(sets, ",")
	}
	in := app.ClientSetup{Request: request, AgentLimits: i.agentLimits()}
	if !i.IsSet("access") {
		in.Access = ""
	} else if in.Access == "" {
		// An unset shell variable must not pass for the default.
		return fault.New(fault.Invalid, "--access is empty. Use read, draft or publish.")
	}
	if in.MediaDir, err = i.mediaDir(); err != nil {
		return err
	}
	if i.IsSet("url") {
		if in.URL, err = parseEndpoint(i.String("url")); err != nil {
			return err
		}
	}
	result, err := do(i, app.SetUpClient, in)
	entry, about := strings.TrimSpace(result.Entry), i.describeKey(result.Key)
	if len(result.Replaced) > 0 {
		about += "\nIt replaces " + strings.Join(result.Replaced, ", and ") + "."
	}
	switch {
	case err != nil:
		if entry != "" && !i.Bool("json") {
			i.say("%s", entry)
		}
		return err
	case !in.Print:
		return i.result(result, "The entry %s is in %s. %s\nRestart %s to use it.", result.Name, result.Path, about, result.Client)
	}
	return i.handOver(result, entry, "Add this to the configuration of %s. %s", result.Client, about)
}

func (i *invocation) describeKey(key *db.Key) string {
	if key == nil {
		return "The address is not this data folder's, so the entry has no key: the client will ask you to sign in."
	}
	return fmt.Sprintf("Its key, %q, has %s in the workspace %s.", key.Name, access.Reach(key.Access, key.Accounts), i.operator.Workspace.Name)
}

// parseEndpoint takes an address with no path for the scheduler's.
func parseEndpoint(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	isWeb := err == nil && safehttp.IsWebURL(u)
	if !isWeb || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fault.New(fault.Invalid, "--url is not an address with no user or query. Write it like https://post.example%s.",
			server.MCPPath)
	}
	if u.Path == "" || u.Path == "/" {
		u.Path = server.MCPPath
	}
	return u, nil
}
