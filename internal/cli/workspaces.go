package cli

import (
	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

func (p Process) workspaces() *cli.Command {
	const plans = "none, starter, creator or pro"
	return group("workspaces", "keep separate sets of accounts, posts and keys",
		p.command(command{
			name: "create", aliases: []string{"add"}, args: "NAME", about: "make an empty workspace", example: "postern workspaces create bakery",
			flags: []cli.Flag{&cli.StringFlag{Name: "plan", Usage: plans, Value: access.DefaultPlan}},
			run: func(i *invocation) error {
				return changeWorkspace(i, func(tx *db.Tx) (db.Workspace, error) {
					return access.CreateWorkspace(tx, i.Args().First(), i.String("plan"))
				})
			},
		}),
		p.command(command{name: "list", about: "list the workspaces", example: "postern workspaces list", run: listWorkspaces}),
		p.command(command{
			name: "set", args: "NAME", about: "change a workspace's plan", example: "postern workspaces set bakery --plan creator",
			flags: []cli.Flag{&cli.StringFlag{Name: "plan", Usage: plans}},
			run: func(i *invocation) error {
				return changeWorkspace(i, func(tx *db.Tx) (db.Workspace, error) {
					workspace, err := access.FindWorkspace(tx.Reader, i.Args().First())
					if err != nil {
						return workspace, err
					}
					return access.SetPlan(tx, workspace, i.String("plan"))
				})
			},
		}),
		p.command(command{
			name: "export", args: "NAME FILE", about: "write a workspace's records and media to a new zip file", example: "postern workspaces export bakery bakery.zip", run: exportWorkspace,
		}),
		p.command(command{
			name: "erase", aliases: []string{"delete", "remove"}, args: "NAME", about: "delete a workspace and all that it has", example: "postern workspaces erase bakery --yes",
			flags: []cli.Flag{&cli.BoolFlag{Name: "yes", Usage: "confirm it; it cannot be undone", DisableDefaultText: true}}, run: eraseWorkspace,
		}),
	)
}

func exportWorkspace(i *invocation) error {
	workspace, err := access.FindWorkspace(i.app.Store.Reader, i.Args().First())
	if err != nil {
		return err
	}
	file := i.Args().Get(1)
	missing, err := i.app.Workspaces.Export(i.ctx(), workspace, file)
	if err != nil {
		return err
	}
	if err := i.result(workspace, "The workspace %q is in %s.", workspace.Name, file); err != nil {
		return err
	}
	return incomplete(i, file, missing)
}

func eraseWorkspace(i *invocation) error {
	workspace, err := access.FindWorkspace(i.app.Store.Reader, i.Args().First())
	if err != nil {
		return err
	}
	if !i.Bool("yes") {
		return fault.New(fault.Invalid, "This deletes the accounts, posts, media, keys and audit log of %q for good. Nothing was changed. Give --yes to do it.", workspace.Name)
	}
	if err := i.app.Workspaces.Erase(i.ctx(), workspace); err != nil {
		return err
	}
	return i.result(workspace, "The workspace %q is erased. Its published posts stay on their networks, and backups and the snapshots in %s still have it.", workspace.Name, i.app.SnapshotDir())
}

func changeWorkspace(i *invocation, change func(*db.Tx) (db.Workspace, error)) error {
	var workspace db.Workspace
	if err := i.app.Store.Write(func(tx *db.Tx) (err error) { workspace, err = change(tx); return err }); err != nil {
		return err
	}
	return i.result(workspace, "The workspace %q is on the %s plan. Work in it with --workspace %[1]q.", workspace.Name, workspace.Plan)
}

func listWorkspaces(i *invocation) error {
	workspaces, err := i.app.Store.Workspaces()
	if err != nil {
		return err
	}
	return table(i, workspaces, "", "ID,NAME,PLAN", func(w db.Workspace) []string { return []string{w.ID, w.Name, w.Plan} })
}
