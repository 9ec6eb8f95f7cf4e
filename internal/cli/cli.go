// Package cli is the commands. Each parses, calls the shared code and prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/adrg/xdg"
	"github.com/urfave/cli/v2"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/memory"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/folder"
	"postern/platforms/networks"
)

// Process is what a command has of the world.
type Process struct {
	In       io.Reader
	Out, Err io.Writer
	// Config has all but the folder and the logger, which come from the command.
	Config app.Config
	// Variables names those that are set.
	Variables []string
}

// Main runs the command line and returns the exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	// A client that closes its end of stdout must not kill a post in flight.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go memory.Manage(ctx)
	config := app.Config{Networks: networks.All, Getenv: os.Getenv, CommitDelay: 2 * time.Millisecond}
	process := Process{In: os.Stdin, Out: os.Stdout, Err: os.Stderr, Config: config, Variables: variableNames(os.Environ())}
	return process.Run(ctx, os.Args[1:])
}

// errSaid ends a command that has already printed why it failed.
var errSaid = errors.New("failed")

// failedIf is errSaid if what was printed tells of a failure.
func failedIf(failed bool) error {
	if failed {
		return errSaid
	}
	return nil
}

// Commands declares every command.
func (p Process) Commands() []*cli.Command {
	return slices.Concat(
		[]*cli.Command{p.serve(), p.stdio(), p.status(), p.post(), p.posts(), p.amendments(), p.analytics(), p.accounts(), p.keys(), p.tools()}, p.settingCommands(),
		[]*cli.Command{p.webhooks(), p.manifests(), p.workspaces(), p.users(), p.audit()},
		p.calendarCommands(), []*cli.Command{p.feeds()}, p.clientCommands(), p.folderCommands(), p.serviceCommands())
}

// Run runs one command.
func (p Process) Run(ctx context.Context, args []string) int {
	root := &cli.App{
		Name: "postern", Version: Version, Usage: "let AI agents schedule and publish social posts, safely",
		Description: "Example:\n  postern post \"Hello\" --to practice\n  postern keys create laptop\n  postern serve",
		Reader:      p.In, Writer: p.Out, ErrWriter: p.Err,
		DisableSliceFlagSeparator: true,
		ExitErrHandler:            func(*cli.Context, error) {},
		Commands:                  p.Commands(),
	}
	if len(args) > 0 && args[0] == completeCommand {
		fmt.Fprint(p.Out, completions(root.Commands, args[1:]))
		return 0
	}
	ordered, err := reorder(root.Commands, args)
	if err == nil {
		err = root.RunContext(ctx, append([]string{root.Name}, ordered...))
	}
	if err == nil {
		return 0
	}
	if !errors.Is(err, errSaid) && !errors.Is(err, syscall.EPIPE) {
		fmt.Fprintln(p.Err, "postern:", printable(worded(err, phrase.Audience{Kind: phrase.Terminal}).Error()))
	}
	if _, lost := errors.AsType[folder.LostError](err); lost {
		return lostStatus
	}
	return 1
}

// lostStatus tells systemd not to start Postern again, which would serve a new, empty folder.
const lostStatus = 3

// command declares a command that works on the data folder.
type command struct {
	name, about, example string
	// args names the arguments, with optional ones in brackets and a repeated one ending in "...".
	args    string
	aliases []string
	flags   []cli.Flag
	// lasting commands log each call, and end if the database is lost.
	lasting bool
	// bare commands run with the folder unopened, and so with no app and no operator.
	bare bool
	// ofFolder commands are about no one workspace, so they run even if POSTERN_WORKSPACE names none.
	ofFolder bool
	run      func(*invocation) error
}

// invocation is one run of a command, by the operator.
type invocation struct {
	Process
	*cli.Context
	arguments arguments
	app       *app.App
	operator  access.Caller
	// call runs operations as the operator.
	call *app.Call
	// noWorkspace is why a command about the folder runs in the default workspace, and not in the one that was asked for.
	noWorkspace error
}

func commonFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "data", Usage: "the data `folder` (or POSTERN_DATA)", DefaultText: "postern in your data directory"},
		&cli.StringFlag{Name: "workspace", Usage: "the workspace's `name` (or POSTERN_WORKSPACE)", DefaultText: access.DefaultWorkspace},
		&cli.StringFlag{Name: "env-file", Usage: "read variables that the environment lacks from this `file`"},
		&cli.BoolFlag{Name: "json", Usage: "print JSON", DisableDefaultText: true},
	}
}

func (p Process) command(c command) *cli.Command {
	return &cli.Command{
		Name: c.name, Aliases: c.aliases, Usage: c.about, ArgsUsage: c.args,
		Description: "Example:\n  " + strings.ReplaceAll(c.example, "\n", "\n  "),
		Flags:       append(c.flags, commonFlags()...), HideHelpCommand: true,
		OnUsageError: func(_ *cli.Context, err error, _ bool) error { return err },
		Action:       func(ctx *cli.Context) error { return p.invoke(c, ctx) },
	}
}

func group(name, about string, commands ...*cli.Command) *cli.Command {
	return &cli.Command{Name: name, Usage: about, Description: commands[0].Description, Subcommands: commands}
}

func (p Process) invoke(c command, ctx *cli.Context) (err error) {
	audience := phrase.Audience{Kind: phrase.Terminal}
	defer func() { err = worded(err, audience) }()
	if err := checkArguments(c, ctx.Args().Slice()); err != nil {
		return err
	}
	if err := p.readEnvFile(ctx.String("env-file")); err != nil {
		return err
	}
	p.Config.Dir = cmp.Or(ctx.String("data"), p.Config.Getenv("POSTERN_DATA"), filepath.Join(xdg.DataHome, "postern"))
	p.Config.Logger = p.logger(c.lasting)
	p.warnOfMistypedVariables()
	run := &invocation{Process: p, Context: ctx, arguments: ctx.Args().Slice()}
	if c.bare {
		return c.run(run)
	}
	isNew := folder.Lacking(p.Config.Dir)
	if run.app, err = app.Open(ctx.Context, p.Config); err != nil {
		return err
	}
	if isNew {
		run.noteNewFolder(c.lasting)
	}
	defer func() { err = errors.Join(err, run.app.Close()) }()
	if err := run.enterAsked(c.ofFolder); err != nil {
		return err
	}
	audience = run.call.Audience
	if err := run.expandIDs(ctx.Lineage()[1].Command.Name, c.args); err != nil {
		return err
	}
	if !c.lasting {
		return c.run(run)
	}
	whole := ctx.Context
	defer func() { ctx.Context = whole }()
	return run.app.WhileInPlace(whole, func(inPlace context.Context) error {
		ctx.Context = inPlace
		return c.run(run)
	})
}

// noteNewFolder is for a mistyped or forgotten --data, after which a command would seem to have acted on the real folder.
func (i *invocation) noteNewFolder(logging bool) {
	if logging {
		i.app.Logger.Info("made a new data folder", "data", i.app.Dir)
		return
	}
	i.note("Made a new data folder, %s. To use another, give --data.", i.app.Dir)
}

const workspaceVariable = "POSTERN_WORKSPACE"

// workspace is the one that was asked for. An empty flag stays empty, to be refused: it may be a script's unset variable.
func (i *invocation) workspace() string {
	if i.IsSet("workspace") {
		return i.String("workspace")
	}
	return cmp.Or(i.Config.Getenv(workspaceVariable), access.DefaultWorkspace)
}

// enterAsked enters the workspace that was asked for.
func (i *invocation) enterAsked(ofFolder bool) error {
	err := i.enter(i.workspace())
	problem := fault.As(err)
	if problem == nil || problem.Code != fault.NotFound || i.IsSet("workspace") {
		return err
	}
	i.noWorkspace = fault.New(fault.NotFound, "%s: %v", workspaceVariable, problem)
	if !ofFolder {
		return i.noWorkspace
	}
	return i.enter(access.DefaultWorkspace)
}

// enter makes the caller the operator in a workspace.
func (i *invocation) enter(workspace string) (err error) {
	if i.operator, err = i.app.Callers.Local(workspace, access.Operator); err != nil {
		return err
	}
	i.operator.Via = "cli"
	i.call = i.app.NewCall(i.operator, audit.NewOrigin("cli"), phrase.Terminal)
	i.call.Audience.Name = i.flagFor
	// With the variable set, a suggested command would otherwise run in its workspace.
	if i.Config.Getenv(workspaceVariable) != "" {
		i.call.Audience.Workspace = cmp.Or(i.call.Audience.Workspace, access.DefaultWorkspace)
	}
	return nil
}

// flagFor names a field by its flag, if this command has that.
func (i *invocation) flagFor(field phrase.Field) string {
	for _, flag := range i.Command.Flags {
		if slices.Contains(flag.Names(), field.Flag) {
			return "--" + field.Flag
		}
	}
	return ""
}

// worded puts a problem into words for a person at a terminal. Any other error stays as it is.
func worded(err error, audience phrase.Audience) error {
	if problem := fault.As(err); problem != nil {
		return errors.New(problem.For(audience))
	}
	return err
}

func (p Process) logger(lasting bool) *slog.Logger {
	options := &slog.HandlerOptions{Level: slog.LevelWarn}
	if lasting {
		options.Level = slog.LevelInfo
	}
	if isTerminal(p.Err) {
		return slog.New(slog.NewTextHandler(p.Err, options))
	}
	return slog.New(slog.NewJSONHandler(p.Err, options))
}

func (i *invocation) ctx() context.Context { return i.Context.Context }

// agent is the caller on stdio and in "tools call": POSTERN_KEY's holder, or with none a local agent that may publish.
func (i *invocation) agent(via string) (caller access.Caller, err error) {
	key := strings.TrimSpace(i.Config.Getenv("POSTERN_KEY"))
	if key == "" {
		caller, err = i.app.Callers.Local(i.operator.Workspace.ID, access.Publish)
		caller.Via = via
		return caller, err
	}
	caller, err = i.app.Callers.ByKey(key)
	caller.Via = via
	if problem := fault.As(err); problem != nil {
		return caller, fault.New(fault.Unauthenticated, "POSTERN_KEY: %v", problem)
	}
	if err == nil && i.IsSet("workspace") && caller.Workspace.ID != i.operator.Workspace.ID {
		return caller, fault.New(fault.Invalid, "POSTERN_KEY is a key of the workspace %q. Leave --workspace out, or use another key.",
			caller.Workspace.Name)
	}
	return caller, err
}

// do runs an operation as the operator.
func do[In, Out any](i *invocation, operation *app.Operation[In, Out], in In) (Out, error) {
	return operation.Do(i.ctx(), i.call, in)
}

// calls is the shape of a plain command: read the input, run the operation, and print its result.
func calls[In, Out any](
	operation *app.Operation[In, Out], input func(*invocation) (In, error), tell func(*invocation, Out) error,
) func(*invocation) error {
	return func(i *invocation) error {
		in, err := input(i)
		if err != nil {
			return err
		}
		out, err := do(i, operation, in)
		if err != nil {
			return err
		}
		return tell(i, out)
	}
}

func nothing[In any](*invocation) (none In, _ error) { return none, nil }

func firstArgument(i *invocation) (string, error) { return i.Args().First(), nil }
