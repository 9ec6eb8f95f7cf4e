package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/plaintext"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
)

func (p Process) settingCommands() []*cli.Command {
	return []*cli.Command{
		p.command(command{
			name: "pause", ofFolder: true, about: "stop all publishing, or with --workspace one workspace's",
			example: "postern pause\npostern pause --workspace bakery", run: pause,
		}),
		p.command(command{
			name: "resume", ofFolder: true, about: "end a pause; posts that came due go out unless they are past late_limit",
			example: "postern resume\npostern resume --workspace bakery", run: resume,
		}),
		group("settings", "see and change settings",
			p.command(command{
				name: "set", ofFolder: true, args: "NAME VALUE", about: `change a setting; "" goes back to its default`,
				example: "postern settings set timezone Europe/Berlin\npostern settings set hold 15m --workspace bakery\n" +
					`postern settings set blocked_words "acme, free money"`, run: setSetting,
			}),
			p.command(command{name: "list", about: "list the settings in force", example: "postern settings list", run: listSettings}),
		),
	}
}

// maxShownValue keeps a brief or a long list from filling the screen. --json has it whole.
const maxShownValue = 100

func listSettings(i *invocation) error {
	shown, err := do(i, app.ListSettings, app.None{})
	if err != nil {
		return err
	}
	spending, err := do(i, app.GetSpending, app.None{})
	if err != nil {
		return err
	}
	if spending != nil {
		defer i.note("%s", spending.Summary)
	}
	return table(i, shown, "", "NAME,VALUE,FROM,ABOUT", func(s settings.Shown) []string {
		return []string{s.Name, fault.Clip(plaintext.OneLine(s.Value), maxShownValue), s.Source, s.Doc}
	})
}

func setSetting(i *invocation) error {
	name := strings.ReplaceAll(strings.ToLower(i.Args().Get(0)), "-", "_")
	setting, err := i.app.Settings.Find(name)
	if err != nil {
		return err
	}
	change := app.ChangeFolderSettings
	if setting.PerWorkspace {
		if i.noWorkspace != nil {
			return i.noWorkspace
		}
		change = app.ChangeSettings
	}
	saved, err := do(i, change, []settings.Change{{Name: name, Value: i.Args().Get(1)}})
	if err != nil {
		return err
	}
	shown, err := do(i, app.ListSettings, app.None{})
	if err != nil {
		return err
	}
	now := shown[slices.IndexFunc(shown, func(s settings.Shown) bool { return s.Name == name })]
	if now.Overridden() {
		i.note("The value is stored, but %s in the %s overrides it until that is unset and the process is started again.",
			settings.Variable(name), now.Source)
	}
	if now.PerWorkspace {
		said := fmt.Sprintf("%s is %q in the workspace %q. %s",
			name, fault.Clip(now.Value, maxShownValue), i.operator.Workspace.Name, saved.Message)
		return i.result(struct {
			settings.Shown
			app.SavedSettings
		}{now, saved}, "%s", strings.TrimSpace(said))
	}
	return i.result(now, "%s is %q.", name, now.Value)
}

func pause(i *invocation) error {
	// Run as another user, or without --data, this would seem to stop a Postern that goes on.
	if !i.app.Held(folder.PublisherLock) {
		defer i.note("Nothing is publishing from %s. If your Postern runs with another data folder, it is not paused: give its --data.",
			i.app.Dir)
	}
	if i.IsSet("workspace") {
		return i.printPauses(do(i, app.PauseWorkspace, app.None{}))
	}
	return i.printPauses(do(i, app.PauseAll, app.None{}))
}

// resume is about the default workspace if it names none, as every command is, and then about the folder too.
func resume(i *invocation) error {
	if i.IsSet("workspace") {
		return i.printPauses(do(i, app.ResumeWorkspace, app.None{}))
	}
	return i.printPauses(app.ResumeAllAndOwn(i.ctx(), i.call))
}

func (i *invocation) printPauses(pauses app.Pauses, err error) error {
	if err != nil {
		return err
	}
	if len(pauses.Paused) == 0 {
		return i.result(pauses, "Publishing is on.")
	}
	return i.result(pauses, "Publishing is paused in: %s. Posts are still accepted there, and wait.", strings.Join(pauses.Paused, ", "))
}
