package cli

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/grants"
)

func (p Process) clientCommands() []*cli.Command {
	judge := func(verdict grants.Verdict, about string) *cli.Command {
		return p.command(command{
			name: string(verdict), args: "CLIENT", about: about, example: "postern clients " + string(verdict) + " Cursor",
			run: func(i *invocation) error { return judgeClient(i, verdict) },
		})
	}
	return []*cli.Command{p.setup(), group("clients", "see and judge the clients that connect by OAuth",
		p.command(command{
			name: "list", about: "list the clients that someone has let in", example: "postern clients list",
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

func listClients(i *invocation) error {
	clients, err := app.ListClients.Do(i.ctx(), i.call, i.Bool("all"))
	if err != nil {
		return err
	}
	const none = "No clients. One appears once someone has let it in."
	return table(i, clients, none, "ID,NAME,TRUST,CONNECTIONS,REDIRECTS", func(c grants.Listed) []string {
		return []string{c.ID, c.Name, c.State(), strconv.Itoa(len(c.Grants)), strings.Join(c.RedirectURIs, " ")}
	})
}

func judgeClient(i *invocation, verdict grants.Verdict) error {
	judged, err := app.JudgeClient[verdict].Do(i.ctx(), i.call, i.Args().First())
	if err != nil {
		return err
	}
	return i.result(judged, "%s", judged.Summary())
}

func listGrants(i *invocation) error {
	live, err := app.ListGrants.Do(i.ctx(), i.call, app.None{})
	if err != nil {
		return err
	}
	return table(i, live, "No connections.", "ID,CLIENT,ENDPOINT,ACCESS,ACCOUNTS,LAST USED", func(g db.Grant) []string {
		return []string{g.ID, g.Name, g.Resource, g.Access, cmp.Or(strings.Join(g.Accounts, ","), "all"), i.clock(g.LastUsedAt)}
	})
}

func disconnectClient(i *invocation) error {
	ended, err := app.DisconnectClient.Do(i.ctx(), i.call, i.Args().First())
	if err != nil {
		return err
	}
	return i.result(ended, "Disconnected %q. %s", ended.Name, ended.Summary())
}
