package cli

import (
	"cmp"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/users"
)

func (p Process) users() *cli.Command {
	return group("users", "let people sign in to the pages",
		p.command(command{
			name: "link", args: "[NAME]", about: "make a one-time link that sets the operator's password, or a member's",
			example: "postern users link\npostern users link editor", run: linkUser,
		}),
		p.command(command{
			name: "invite", aliases: []string{"add"}, args: "NAME", about: "make a new person a member of a workspace, and print their link",
			example: "postern users invite editor --workspace bakery\npostern users invite editor --existing --workspace mill",
			flags:   []cli.Flag{&cli.BoolFlag{Name: "existing", Usage: "add the person who already has this name, with no new link", DisableDefaultText: true}},
			run:     inviteUser,
		}),
		p.command(command{name: "list", about: "list the operator and the members", example: "postern users list", run: listUsers}),
		p.command(command{
			name: "remove", args: "NAME", about: "take a member out of a workspace, and end all that they set up",
			example: "postern users remove editor --workspace bakery",
			flags:   []cli.Flag{&cli.BoolFlag{Name: "yes", Usage: "do not ask first at a terminal", DisableDefaultText: true}},
			run:     removeUser,
		}),
	)
}

type userLink struct {
	Name string `json:"name"`
	URL  string `json:"url,omitempty"`
}

func linkUser(i *invocation) error {
	name := cmp.Or(i.Args().First(), users.Operator)
	return i.printLink(name, func(tx *db.Tx) (string, error) { return users.NewLink(tx, name) })
}

func inviteUser(i *invocation) error {
	name, workspace := i.Args().First(), i.operator.Workspace
	if i.Bool("existing") {
		if err := i.app.Store.Write(func(tx *db.Tx) error { return users.AddExisting(tx, name, workspace) }); err != nil {
			return err
		}
		return i.result(userLink{Name: name}, "%s is now a member of %s, and signs in as before.", name, workspace.Name)
	}
	err := i.printLink(name, func(tx *db.Tx) (string, error) { return users.Invite(tx, name, workspace) })
	if err != nil && fault.CodeOf(err) == fault.Conflict {
		return fault.New(fault.Conflict, "%v To do that, run this again with --existing.", err)
	}
	return err
}

func (i *invocation) printLink(name string, issue func(*db.Tx) (string, error)) error {
	var path string
	if err := i.app.Store.Write(func(tx *db.Tx) (err error) { path, err = issue(tx); return err }); err != nil {
		return err
	}
	address := i.operator.Settings.Address("")
	if !i.Bool("json") {
		i.note("This link sets the password of %s. It works once, within %s, while postern serve runs.", name, duration.Format(users.LinkLifetime))
	}
	return i.result(userLink{name, address + path}, "%s", address+path)
}

func listUsers(i *invocation) error {
	list, err := users.List(i.app.Store.Reader)
	if err != nil {
		return err
	}
	return table(i, list, "Nobody can sign in yet. Run: postern users link", "NAME,STATE,WORKSPACES", func(user users.Listed) []string {
		state, names := "no password yet", make([]string, len(user.Workspaces))
		if user.Joined {
			state = "can sign in"
		}
		for at, workspace := range user.Workspaces {
			names[at] = workspace.Name
		}
		return []string{user.Name, state, strings.Join(names, ", ")}
	})
}

func removeUser(i *invocation) error {
	name, workspace := i.Args().First(), i.operator.Workspace
	removal, err := users.PlanRemoval(i.app.Store.Reader, name, workspace)
	if err != nil {
		return err
	}
	if ends := removal.Ends(); len(ends) > 0 && !i.Bool("json") {
		i.note("Removing %s from %s ends:\n- %s", removal.Name, workspace.Name, strings.Join(ends, "\n- "))
		if i.canAsk() && !i.Bool("yes") && !i.agrees("Remove them?") {
			return fault.New(fault.Denied, "Nobody was removed.")
		}
	}
	var removed users.Removed
	err = i.app.Store.Write(func(tx *db.Tx) (err error) {
		removed, err = users.Remove(tx, i.app.Posts, name, workspace)
		return err
	})
	if err != nil {
		return err
	}
	return i.result(removed, "%s is no longer a member of %s. %s", removed.Name, workspace.Name, removed.Summary())
}
