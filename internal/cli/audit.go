package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/audit"
)

func (p Process) audit() *cli.Command {
	limit := func() cli.Flag {
		return &cli.IntFlag{Name: "limit", Usage: "at most this `many`", DefaultText: "50, or all with --json"}
	}
	return group("audit", "see who called what",
		p.command(command{
			name: "list", ofFolder: true, about: "list calls, newest first: all of them, or with --workspace one workspace's",
			example: "postern audit list --status denied",
			flags: []cli.Flag{
				&cli.StringFlag{Name: "tool", Usage: "only this `tool`"},
				&cli.StringFlag{Name: "caller", Usage: "only callers whose name has this `text`"},
				&cli.StringFlag{Name: "status", Usage: "only this `status`: " + strings.Join(audit.Statuses, ", ")},
				&cli.Int64Flag{Name: "after", Usage: "only rows older than the one with this `id`", DefaultText: "none"},
				limit(),
			},
			run: listAudit,
		}),
		p.command(command{
			name: "sessions", ofFolder: true, about: "list clients' sessions, the latest first", example: "postern audit sessions",
			flags: []cli.Flag{limit()}, run: listSessions,
		}),
	)
}

// limit reads --limit. Without it a list is short, unless it is for a program or one of the filters is given.
func (i *invocation) limit(filters ...string) int {
	switch {
	case i.IsSet("limit"):
		return i.Int("limit")
	case i.Bool("json") || slices.ContainsFunc(filters, i.IsSet):
		return -1
	}
	return 50
}

// listAudit covers all workspaces unless one is named, since a stranger's call belongs to none.
func listAudit(i *invocation) error {
	list := app.ListWholeAudit
	if i.IsSet("workspace") {
		list = app.ListAudit
	}
	by := db.AuditFilter{
		Tool: i.String("tool"), Caller: i.String("caller"), Status: i.String("status"), After: i.Int64("after"), Limit: i.limit(),
	}
	rows, err := do(i, list, by)
	if err != nil {
		return err
	}
	return table(i, rows, "No calls.", "ID,TIME,WORKSPACE,CALLER,VIA,TOOL,STATUS,MS,OUTCOME,ARGUMENTS", func(row db.AuditRow) []string {
		return []string{
			strconv.FormatInt(row.ID, 10), i.clock(row.CreatedAt), row.Names.Workspace, row.Who(), row.Transport,
			row.Tool, row.Status, strconv.FormatInt(row.LatencyMS, 10), row.Outcome, string(row.Arguments),
		}
	})
}

func listSessions(i *invocation) error {
	list := app.ListAllSessions
	if i.IsSet("workspace") {
		list = app.ListSessions
	}
	sessions, err := do(i, list, i.limit())
	if err != nil {
		return err
	}
	return table(i, sessions, "No sessions.", "ID,CLIENT,WORKSPACE,KEY,VIA,STARTED,LAST ACTIVE", func(s db.Session) []string {
		return []string{
			s.ID, s.ClientName + " " + s.ClientVersion, s.Names.Workspace, cmp.Or(s.Names.Key, s.KeyID), s.Transport,
			i.clock(s.CreatedAt), i.clock(s.LastActivityAt),
		}
	})
}
