package cli

import (
	"cmp"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

func (p Process) workspaces() *cli.Command {
	const plans = "none, starter, creator or pro"
	return group("workspaces", "keep separate sets of accounts, posts and keys",
		p.command(command{
			name: "create", ofFolder: true, aliases: []string{"add"}, args: "NAME", about: "make an empty workspace", example: "postern workspaces create bakery",
			flags: []cli.Flag{&cli.StringFlag{Name: "plan", Usage: plans, Value: access.DefaultPlan}},
			run: func(i *invocation) error {
				return i.printPlan(do(i, app.CreateWorkspace, app.NewWorkspace{Name: i.Args().First(), Plan: i.String("plan")}))
			},
		}),
		p.command(command{name: "list", ofFolder: true, about: "list the workspaces", example: "postern workspaces list", run: listWorkspaces}),
		p.command(command{
			name: "set", ofFolder: true, args: "NAME", about: "change a workspace's plan", example: "postern workspaces set bakery --plan creator",
			flags: []cli.Flag{&cli.StringFlag{Name: "plan", Usage: plans}},
			run:   inNamedWorkspace(func(i *invocation) error { return i.printPlan(do(i, app.SetPlan, i.String("plan"))) }),
		}),
		p.command(command{
			name: "rename", ofFolder: true, args: "NAME NEW-NAME", about: "give a workspace another name; the default one stays the default",
			example: "postern workspaces rename default bakery", run: inNamedWorkspace(renameWorkspace),
		}),
		p.command(command{
			name: "export", ofFolder: true, args: "NAME FILE", about: "write a workspace's records and media to a new zip file",
			example: "postern workspaces export bakery bakery.zip", run: inNamedWorkspace(exportWorkspace),
		}),
		p.command(command{
			name: "erase", ofFolder: true, aliases: []string{"delete", "remove"}, args: "NAME", about: "delete a workspace and all that it has",
			example: "postern workspaces erase bakery --yes", run: inNamedWorkspace(eraseWorkspace),
			flags: []cli.Flag{&cli.BoolFlag{Name: "yes", Usage: "confirm it; it cannot be undone", DisableDefaultText: true}},
		}),
	)
}

// inNamedWorkspace runs a command in the workspace that its first argument names.
func inNamedWorkspace(run func(*invocation) error) func(*invocation) error {
	return func(i *invocation) error {
		if err := i.enter(i.Args().First()); err != nil {
			return err
		}
		return run(i)
	}
}

func renameWorkspace(i *invocation) error {
	renamed, err := do(i, app.RenameWorkspace, i.Args().Get(1))
	if err != nil {
		return err
	}
	return i.result(renamed, "%s", renamed.Message)
}

func exportWorkspace(i *invocation) error {
	workspace, file := i.operator.Workspace, i.Args().Get(1)
	missing, err := do(i, app.ExportWorkspace, file)
	if err != nil {
		return err
	}
	err = i.result(workspace, "The workspace %q is in %s.", workspace.Name, file)
	return cmp.Or(err, incomplete(i, file, missing))
}

func eraseWorkspace(i *invocation) error {
	workspace := i.operator.Workspace
	if !i.Bool("yes") {
		return fault.New(fault.Invalid, "This deletes the accounts, posts, media, keys and audit log of %q for good. "+
			"Nothing was changed. Give --yes to do it.", workspace.Name)
	}
	if _, err := do(i, app.EraseWorkspace, app.None{}); err != nil {
		return err
	}
	return i.result(workspace, "The workspace %q is erased. Its published posts stay on their networks, "+
		"and backups and the snapshots in %s still have it.", workspace.Name, i.app.SnapshotDir())
}

func (i *invocation) printPlan(workspace db.Workspace, err error) error {
	if err != nil {
		return err
	}
	return i.result(workspace, "The workspace %q is on the %s plan. Work in it with --workspace %[1]q.", workspace.Name, workspace.Plan)
}

var listWorkspaces = calls(app.ListWorkspaces, nothing, func(i *invocation, workspaces []db.Workspace) error {
	return table(i, workspaces, "", "ID,NAME,PLAN", func(w db.Workspace) []string { return []string{w.ID, w.Name, w.Plan} })
})
