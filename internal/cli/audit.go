package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/audit"
)

func (p Process) audit() *cli.Command {
	limit := func() cli.Flag {
		return &cli.IntFlag{Name: "limit", Usage: "at most this `many`", DefaultText: "50, or all with --json"}
	}
	return group("audit", "see who called what",
		p.command(command{
			name: "list", about: "list calls, newest first: all of them, or with --workspace one workspace's", example: "postern audit list --status denied",
			flags: []cli.Flag{
				&cli.StringFlag{Name: "tool", Usage: "only this `tool`"},
				&cli.StringFlag{Name: "status", Usage: "only this `status`: " + strings.Join(audit.Statuses, ", ")},
				&cli.Int64Flag{Name: "after", Usage: "only rows older than the one with this `id`", DefaultText: "none"},
				limit(),
			},
			run: listAudit,
		}),
		p.command(command{name: "sessions", about: "list clients' sessions, the latest first", example: "postern audit sessions", flags: []cli.Flag{limit()}, run: listSessions}),
	)
}

// auditFilter covers all workspaces unless one is named, since a stranger's call belongs to none.
func (i *invocation) auditFilter() db.AuditFilter {
	filter := db.AuditFilter{Limit: i.Int("limit")}
	if i.IsSet("workspace") {
		filter.WorkspaceID = i.operator.Workspace.ID
	}
	if !i.IsSet("limit") {
		if filter.Limit = 50; i.Bool("json") {
			filter.Limit = -1
		}
	}
	return filter
}

func listAudit(i *invocation) error {
	filter := i.auditFilter()
	filter.Tool, filter.Status, filter.After = i.String("tool"), i.String("status"), i.Int64("after")
	if filter.Status != "" && !slices.Contains(audit.Statuses, filter.Status) {
		return fault.New(fault.Invalid, "--status: %s is not a status. Use: %s.", fault.Quote(filter.Status), strings.Join(audit.Statuses, ", "))
	}
	rows, err := i.app.Store.Audit(filter)
	if err != nil {
		return err
	}
	names, err := i.namesByID()
	if err != nil {
		return err
	}
	return table(i, rows, "No calls.", "ID,TIME,WORKSPACE,KEY,VIA,TOOL,STATUS,MS,ARGUMENTS", func(row db.AuditRow) []string {
		return []string{strconv.FormatInt(row.ID, 10), i.clock(row.CreatedAt), names[row.WorkspaceID], cmp.Or(names[row.KeyID], row.KeyID), row.Transport, row.Tool, row.Status, strconv.FormatInt(row.LatencyMS, 10), string(row.Arguments)}
	})
}

func listSessions(i *invocation) error {
	filter := i.auditFilter()
	sessions, err := i.app.Store.Sessions(filter.WorkspaceID, filter.Limit)
	if err != nil {
		return err
	}
	names, err := i.namesByID()
	if err != nil {
		return err
	}
	return table(i, sessions, "No sessions.", "ID,CLIENT,WORKSPACE,KEY,VIA,STARTED,LAST ACTIVE", func(s db.Session) []string {
		return []string{s.ID, s.ClientName + " " + s.ClientVersion, names[s.WorkspaceID], cmp.Or(names[s.KeyID], s.KeyID), s.Transport, i.clock(s.CreatedAt), i.clock(s.LastActivityAt)}
	})
}

// namesByID has the names of workspaces and of their keys.
func (i *invocation) namesByID() (map[string]string, error) {
	workspaces, err := i.app.Store.Workspaces()
	names := map[string]string{}
	for _, workspace := range workspaces {
		names[workspace.ID] = workspace.Name
		keys, err := i.app.Store.Credentials(workspace.ID)
		if err != nil {
			return nil, err
		}
		for _, key := range keys {
			names[key.ID] = key.Name
		}
	}
	return names, err
}
