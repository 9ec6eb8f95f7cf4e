package cli

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/setup"
	"postern/server"
)

func (p Process) setup() *cli.Command {
	return p.command(command{
		name: "setup", args: "CLIENT", about: "add Postern to " + strings.Join(setup.Names(), ", "),
		example: "postern setup claude-desktop --media-dir ~/Pictures\n" +
			"postern setup cursor --access draft --accounts bluesky\npostern setup codex --url https://post.example",
		flags: append(limitFlags(), mediaDirFlag(),
			&cli.StringFlag{Name: "url", Usage: "connect to serve at this `address`, instead of starting postern stdio"},
			&cli.BoolFlag{Name: "print", Usage: "print the entry, and change no file", DisableDefaultText: true}),
		run: setUp,
	})
}

func setUp(i *invocation) (err error) {
	in := app.ClientSetup{Request: setup.Request{Client: i.Args().First(), Print: i.Bool("print")}, AgentLimits: i.agentLimits()}
	if !i.IsSet("access") {
		in.Access = ""
	} else if in.Access == "" {
		// An unset shell variable must not pass for the default.
		return fault.New(fault.Invalid, "--access is empty. Use read, draft or publish.")
	}
	if in.MediaDir, err = i.mediaDir(); err != nil {
		return err
	}
	if i.IsSet("url") {
		if in.URL, err = parseEndpoint(i.String("url")); err != nil {
			return err
		}
	}
	result, err := app.SetUpClient.Do(i.ctx(), i.call, in)
	entry := strings.TrimSpace(result.Entry)
	switch {
	case err != nil:
		if entry != "" && !i.Bool("json") {
			i.say("%s", entry)
		}
		return err
	case !in.Print:
		return i.result(result, "Postern is in %s. %s\nRestart %s to use it.", result.Path, i.describeKey(result.Key), result.Client)
	case !i.Bool("json"):
		i.note("Add this to the configuration of %s. %s", result.Client, i.describeKey(result.Key))
	}
	return i.result(result, "%s", entry)
}

func (i *invocation) describeKey(key *db.Key) string {
	if key == nil {
		return "The address is not this data folder's, so the entry has no key: the client will ask you to sign in."
	}
	return fmt.Sprintf("Its key, %q, has %s in the workspace %s.", key.Name, access.Reach(key.Access, key.Accounts), i.operator.Workspace.Name)
}

// parseEndpoint takes an address with no path for the scheduler's.
func parseEndpoint(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	isWeb := err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
	if !isWeb || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, fault.New(fault.Invalid, "--url is not an address with no user or query. Write it like https://post.example%s.",
			server.MCPPath)
	}
	if u.Path == "" || u.Path == "/" {
		u.Path = server.MCPPath
	}
	return u, nil
}
