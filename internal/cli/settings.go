package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/settings"
)

func (p Process) settings() *cli.Command {
	return group("settings", "see and change settings",
		p.command(command{
			name: "set", args: "NAME VALUE", about: `change a setting; "" goes back to its default`,
			example: "postern settings set timezone Europe/Berlin\npostern settings set hold 15m --workspace bakery", run: setSetting,
		}),
		p.command(command{name: "list", about: "list the settings in force", example: "postern settings list", run: listSettings}),
	)
}

func (i *invocation) shownSettings() ([]settings.Shown, error) {
	snapshot, err := i.app.Settings.Load(i.app.Store.Reader)
	if err != nil {
		return nil, err
	}
	return snapshot.List(i.operator.Workspace.ID), nil
}

func listSettings(i *invocation) error {
	shown, err := i.shownSettings()
	if err != nil {
		return err
	}
	return table(i, shown, "", "NAME,VALUE,FROM,ABOUT", func(s settings.Shown) []string { return []string{s.Name, s.Value, s.Source, s.Doc} })
}

func setSetting(i *invocation) error {
	name := strings.ReplaceAll(strings.ToLower(i.Args().Get(0)), "-", "_")
	if err := i.app.Store.Write(func(tx *db.Tx) error { return i.app.Settings.Set(tx, i.operator.Workspace.ID, name, i.Args().Get(1)) }); err != nil {
		return err
	}
	shown, err := i.shownSettings()
	if err != nil {
		return err
	}
	now := shown[slices.IndexFunc(shown, func(s settings.Shown) bool { return s.Name == name })]
	if now.Source == settings.FromEnvironment || now.Source == settings.FromServe {
		i.note("The value is stored, but POSTERN_%s in the %s overrides it until that is unset and the process is started again.", strings.ToUpper(name), now.Source)
	}
	if now.PerWorkspace {
		return i.result(now, "%s is %q in the workspace %q.", name, now.Value, i.operator.Workspace.Name)
	}
	return i.result(now, "%s is %q.", name, now.Value)
}

func (p Process) pause() *cli.Command {
	return p.command(command{
		name: "pause", about: "stop all publishing, or with --workspace one workspace's", example: "postern pause\npostern pause --workspace bakery",
		run: func(i *invocation) error { return setPaused(i, true) },
	})
}

func (p Process) resume() *cli.Command {
	return p.command(command{
		name: "resume", about: "end a pause; posts that came due go out unless they are past late_limit", example: "postern resume\npostern resume --workspace bakery",
		run: func(i *invocation) error { return setPaused(i, false) },
	})
}

func setPaused(i *invocation, paused bool) error {
	c, scopes := i.app, []string{i.operator.Workspace.ID}
	switch {
	case !i.IsSet("workspace") && paused:
		scopes = []string{db.FolderScope}
	case !i.IsSet("workspace"):
		scopes = append(scopes, db.FolderScope)
	case !paused && c.Settings.Latest().Paused:
		return fault.New(fault.Conflict, "Every workspace is paused. Pause those that should stay so, each with --workspace, and then run postern resume.")
	}
	state := struct {
		Paused []string `json:"paused"`
	}{[]string{}}
	err := c.Store.Write(func(tx *db.Tx) error {
		for _, scope := range scopes {
			if err := c.Settings.SetPaused(tx, scope, paused); err != nil {
				return err
			}
		}
		snapshot, err := c.Settings.Load(tx.Reader)
		if err != nil {
			return err
		}
		workspaces, err := tx.Workspaces()
		for _, workspace := range workspaces {
			if snapshot.For(workspace.ID).Paused {
				state.Paused = append(state.Paused, workspace.Name)
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	if len(state.Paused) == 0 {
		return i.result(state, "Publishing is on.")
	}
	return i.result(state, "Publishing is paused in: %s. Posts are still accepted there, and wait.", strings.Join(state.Paused, ", "))
}
