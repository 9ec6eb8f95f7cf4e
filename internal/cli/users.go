package cli

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/users"
)

func (p Process) users() *cli.Command {
	return group("users", "let people sign in to the pages",
		p.command(command{
			name: "link", ofFolder: true, args: "[NAME]", about: "make a one-time link that sets the operator's password, or a member's",
			example: "postern users link\npostern users link editor", run: calls(app.LinkUser, userOrOperator, printLink),
		}),
		p.command(command{
			name: "invite", aliases: []string{"add"}, args: "NAME", about: "make a new person a member of a workspace, and print their link",
			example: "postern users invite baker --workspace bakery\npostern users invite client --role reviewer\n" +
				"postern users invite baker --existing --workspace mill",
			flags: []cli.Flag{
				&cli.StringFlag{Name: "role", Usage: "their `role`: editor, or reviewer, who only sees posts and decides on drafts", Value: "editor"},
				&cli.BoolFlag{Name: "existing", Usage: "add the person who already has this name, with no new link", DisableDefaultText: true},
			},
			run: inviteUser,
		}),
		p.command(command{
			name: "role", args: "NAME editor|reviewer", about: "change a member's role; a new reviewer's keys, connections and alerts end",
			example: "postern users role client reviewer --workspace bakery", run: setRole,
		}),
		p.command(command{name: "list", ofFolder: true, about: "list the operator and the members", example: "postern users list", run: listUsers}),
		p.command(command{
			name: "remove", args: "NAME", about: "take a member out of a workspace, and end all that they set up",
			example: "postern users remove editor --workspace bakery",
			flags:   []cli.Flag{&cli.BoolFlag{Name: "yes", Usage: "do not ask first at a terminal", DisableDefaultText: true}},
			run:     removeUser,
		}),
	)
}

func userOrOperator(i *invocation) (string, error) {
	return cmp.Or(i.Args().First(), users.Operator), nil
}

var setRole = calls(app.SetRole, func(i *invocation) (app.Member, error) {
	return app.Member{Name: i.Args().First(), Role: db.Role(i.Args().Get(1))}, nil
}, func(i *invocation, changed users.RoleChange) error { return i.result(changed, "%s", changed.Summary()) })

func inviteUser(i *invocation) error {
	member := app.Member{Name: i.Args().First(), Role: db.Role(i.String("role"))}
	if member.Role == "" {
		return fault.New(fault.Invalid, "--role is empty. Use editor or reviewer.")
	}
	if !i.Bool("existing") {
		link, err := do(i, app.InviteMember, member)
		if err != nil {
			return err
		}
		return printLink(i, link)
	}
	added, err := do(i, app.AddMember, member)
	if err != nil {
		return err
	}
	return i.result(added, "%s is now a member of %s.", added.Name, i.operator.Workspace.Name)
}

func printLink(i *invocation, link app.UserLink) error {
	return i.handOver(link, link.URL, "This link sets the password of %s. It works once, within %s, while postern serve runs.",
		link.Name, duration.Format(users.LinkLifetime))
}

var listUsers = calls(app.ListUsers, nothing, func(i *invocation, list []users.Listed) error {
	return table(i, list, "Nobody can sign in yet. Run: postern users link", "NAME,STATE,WORKSPACES", func(user users.Listed) []string {
		state, names := "no password yet", make([]string, len(user.Workspaces))
		if user.Joined {
			state = "can sign in"
		} else if user.InvitationExpired() {
			state = "link expired"
		}
		for at, workspace := range user.Workspaces {
			names[at] = workspace.Name
			if user.Roles[workspace.Name] == db.Reviewer {
				names[at] += " (reviewer)"
			}
		}
		return []string{user.Name, state, strings.Join(names, ", ")}
	})
})

func removeUser(i *invocation) error {
	name, workspace := i.Args().First(), i.operator.Workspace
	removal, err := do(i, app.PlanRemoval, name)
	if err != nil {
		return err
	}
	if ends := removal.Ends(); len(ends) > 0 && !i.Bool("json") {
		i.note("Removing %s from %s ends:\n- %s", removal.Name, workspace.Name, strings.Join(ends, "\n- "))
		if i.canAsk() && !i.Bool("yes") && !i.agrees("Remove them?") {
			return fault.New(fault.Denied, "Nobody was removed.")
		}
	}
	removed, err := do(i, app.RemoveMember, name)
	if err != nil {
		return err
	}
	return i.result(removed, "%s is no longer a member of %s. %s", removed.Name, workspace.Name, removed.Summary())
}
