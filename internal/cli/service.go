package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/cli/autostart"
	"postern/internal/lib/fault"
	"postern/internal/service/folder"
)

func (p Process) serviceCommands() []*cli.Command {
	return []*cli.Command{group("service", "keep serve running under systemd or launchd",
		p.command(command{
			name: "install", about: "start serve now and at every start-up, with this data folder and --env-file",
			example: "postern service install\npostern service install --env-file ~/postern.env --listen 127.0.0.1:9000\n" +
				"sudo postern service install --https post.example",
			bare: true, run: installService,
			flags: append(flagsOf(serveOptions...),
				&cli.BoolFlag{Name: "print", Usage: "print the definition, and install nothing", DisableDefaultText: true}),
		}),
		p.command(command{
			name: "uninstall", about: "stop the service and remove it; the data stays",
			example: "postern service uninstall", bare: true, run: uninstallService,
		}),
	)}
}

// defineService gives every path in full, since a service starts somewhere else.
func defineService(i *invocation) (*autostart.Service, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := []string{self, "serve"}
	for _, flag := range [][2]string{{"--data", i.Config.Dir}, {"--env-file", i.String("env-file")}} {
		if flag[1] == "" {
			continue
		}
		path, err := filepath.Abs(flag[1])
		if err != nil {
			return nil, err
		}
		command = append(command, flag[0], path)
	}
	for _, o := range serveOptions {
		if value := cmp.Or(i.String(o.name), os.Getenv(o.variable())); value != "" {
			command = append(command, "--"+o.name, value)
		}
	}
	host := autostart.Host{OS: runtime.GOOS, Root: "/", Home: xdg.Home, Config: xdg.ConfigHome, UID: os.Geteuid(), Run: autostart.Run}
	return host.Define(command...)
}

func installService(i *invocation) error {
	defined, err := defineService(i)
	if err != nil {
		return err
	}
	public, err := i.httpsAddress()
	if err != nil {
		return err
	}
	if i.Bool("print") {
		return i.result(defined, "%s", strings.TrimSpace(defined.Definition))
	}
	// A folder that cannot be opened is refused here, where a person reads why.
	c, err := app.Open(i.ctx(), i.Config)
	if err != nil {
		return err
	}
	if err := c.Close(); err != nil {
		return err
	}
	if public != nil {
		if err := checkPublicPorts(i); err != nil {
			return err
		}
	}
	warning, err := defined.Install(i.ctx())
	if err != nil {
		return err
	}
	if warning != "" {
		i.note("%s", warning)
	}
	if set := i.shellSettings(); set != "" {
		i.note("The service does not see this shell's %s. Put them in a file, and install again with --env-file.", set)
	}
	return i.result(defined, "The service is installed in %s, and started.\n"+
		"Its log, with the first sign-in link: %s\nCheck it with: postern doctor", defined.File, defined.Logs)
}

// checkPublicPorts refuses ports on which the service could not listen. One that is in use may be its own, if it runs already.
func checkPublicPorts(i *invocation) error {
	side, err := listenInPublic(i)
	if err == nil {
		side.close()
		return nil
	}
	running := (&folder.Folder{Dir: i.Config.Dir}).Serving()
	if running && fault.CodeOf(err) != fault.Denied {
		return nil
	}
	return err
}

// shellSettings names this shell's settings, which the service will not have.
func (i *invocation) shellSettings() string {
	names := append([]string{"ADMIN_TOKEN"}, i.settingVariables()...)
	set := slices.DeleteFunc(names, func(name string) bool { return os.Getenv(name) == "" })
	return strings.Join(set, ", ")
}

func uninstallService(i *invocation) error {
	defined, err := defineService(i)
	if err == nil {
		err = defined.Uninstall(i.ctx())
	}
	if err != nil {
		return err
	}
	return i.result(struct {
		File string `json:"file"`
	}{defined.File}, "The service is stopped, and %s is removed. The data stays. Scheduled posts go out only while Postern runs.",
		defined.File)
}
