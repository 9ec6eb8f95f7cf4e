package cli

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"postern/internal/lib/fault"
	"postern/internal/service/grants"
	"postern/internal/service/setup"
	"postern/server"
)

func (p Process) setup() *cli.Command {
	return p.command(command{
		name: "setup", args: "CLIENT", about: "add Postern to " + strings.Join(setup.Names(), ", "),
		example: "postern setup claude-desktop --media-dir ~/Pictures\npostern setup cursor --access draft --accounts bluesky\npostern setup codex --url https://post.example",
		flags: append(limitFlags(), mediaDirFlag(),
			&cli.StringFlag{Name: "url", Usage: "connect to serve at this `address`, instead of starting postern stdio"},
			&cli.BoolFlag{Name: "print", Usage: "print the entry, and change no file", DisableDefaultText: true}),
		run: setUp,
	})
}

func setUp(i *invocation) error {
	request, err := i.setupRequest()
	if err != nil {
		return err
	}
	if i.Bool("print") {
		result, err := setup.Print(i.app.Store, request)
		if err != nil {
			return err
		}
		if !i.Bool("json") {
			i.note("Add this to the configuration of %s. %s", result.Client, i.describeKey(result))
		}
		return i.result(result, "%s", strings.TrimSpace(result.Entry))
	}
	var result setup.Result
	path, err := request.Client.Path(i.Config.Getenv)
	if err == nil {
		result, err = setup.Install(i.app.Store, request, path)
	}
	if err == nil {
		return i.result(result, "Postern is in %s. %s\nRestart %s to use it.", path, i.describeKey(result), result.Client)
	}
	if entry, unmade := request.Sample("YOUR_KEY"); unmade == nil && !i.Bool("json") {
		i.say("%s", strings.TrimSpace(entry))
	}
	return fault.New(fault.Conflict, "%s was not changed, and no key was made: %v. Mend that and run this again, or add the entry by hand; --print gives it with a key.",
		cmp.Or(path, "The configuration"), strings.TrimSuffix(err.Error(), "."))
}

func (i *invocation) describeKey(result setup.Result) string {
	if result.Key == nil {
		return "The address is not this data folder's, so the entry has no key: the client will ask you to sign in."
	}
	accounts := "all accounts"
	if count := len(result.Key.Accounts); count > 0 {
		accounts = fmt.Sprintf("%d of the accounts", count)
	}
	return fmt.Sprintf("Its key, %q, has %s access to %s in the workspace %s.", result.Key.Name, result.Key.Access, accounts, i.operator.Workspace.Name)
}

func (i *invocation) setupRequest() (request setup.Request, err error) {
	request.Workspace = i.operator.Workspace
	if request.Client, err = setup.Find(i.Args().First()); err != nil {
		return request, err
	}
	if request.Limits, err = i.keyRequest(""); err != nil {
		return request, err
	}
	if !i.IsSet("access") {
		request.Limits.Level = 0
	}
	if i.IsSet("media-dir") && i.IsSet("url") {
		return request, fault.New(fault.Invalid, "--media-dir is for an agent on stdio. With --url, leave it out: the agent uploads its files.")
	}
	if request.MediaDir, err = i.mediaDir(); err != nil {
		return request, err
	}
	if request.Command, err = os.Executable(); err != nil {
		return request, err
	}
	if request.Data, err = filepath.Abs(i.app.Dir); err != nil || !i.IsSet("url") {
		return request, err
	}
	u, err := url.Parse(i.String("url"))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return request, fault.New(fault.Invalid, "--url is not an address with no user or query. Write it like https://post.example%s.", server.MCPPath)
	}
	if u.Path == "" || u.Path == "/" {
		u.Path = server.MCPPath
	}
	// A key of this folder would not work at another server, and must not be sent there.
	request.URL, request.SignIn = u, !i.servesAt(u)
	if request.SignIn && (i.IsSet("access") || i.IsSet("accounts")) {
		return request, fault.New(fault.Invalid, "%s is neither this folder's public_url nor where its serve last listened, so no key of this folder is given to it. Set public_url or start serve; or leave out --access and --accounts, and choose them when the client signs in.", u.Host)
	}
	return request, nil
}

// servesAt reports whether an address is that of this folder's serve.
func (i *invocation) servesAt(u *url.URL) bool {
	same := func(own *url.URL) bool {
		return own != nil && own.Scheme == u.Scheme && (strings.EqualFold(own.Host, u.Host) || grants.IsLoopback(own) && grants.IsLoopback(u) && own.Port() == u.Port())
	}
	listening, _ := url.Parse(i.operator.Settings.ServeURL) // nil matches nothing
	return same(i.operator.Settings.PublicURL) || same(listening)
}
