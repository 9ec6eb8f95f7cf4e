// Package apptest runs the whole of Postern for a test, on real SQLite. It
// opens no socket, so it works inside testing/synctest.
package apptest

import (
	"bytes"
	"context"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"postern/db"
	"postern/internal/app"
	"postern/internal/cli"
	"postern/internal/service/settings"
	"postern/jobs"
	"postern/platforms"
	"postern/platforms/networks"
	"postern/server"
)

// Address is where the server believes that it listens.
const Address = "http://127.0.0.1:8484"

// Options change what New makes. The zero value is every network and no outbound connection.
type Options struct {
	Networks platforms.Networks
	Env      map[string]string
	// RealClients lets outbound requests leave through the real guards, for loopback listeners.
	RealClients bool
	// Pages makes the handler of the admin pages.
	Pages func(*app.App) http.Handler
}

// Core lets App embed the program under a name other than its own.
type Core = app.App

// App is a serve process, less its listener. Its publisher runs only once Start is called.
type App struct {
	*Core
	T      testing.TB
	Server *server.Server
	// Internet answers every outbound request.
	Internet *Internet
	Env      map[string]string

	log  lockedBuffer
	stop func()
}

// New opens a new data folder.
func New(t testing.TB, options Options) *App {
	t.Helper()
	a := &App{T: t, Internet: &Internet{}, Env: map[string]string{}}
	maps.Copy(a.Env, options.Env)
	config := app.Config{
		Dir: t.TempDir(), Networks: options.Networks, Getenv: func(name string) string { return a.Env[name] },
		Logger: slog.New(slog.NewJSONHandler(&a.log, nil)),
	}
	if config.Networks == nil {
		config.Networks = networks.All
	}
	if !options.RealClients {
		config.Client = a.Internet.Client()
	}
	var err error
	if a.Core, err = app.Open(context.Background(), config); err != nil {
		t.Fatal(err)
	}
	a.IsServe = true
	a.Write(func(tx *db.Tx) error {
		_, err := a.Settings.RecordServe(tx, Address)
		return err
	})
	var pages http.Handler
	if options.Pages != nil {
		pages = options.Pages(a.Core)
	}
	a.Server = server.New(a.Core, "test", pages)
	t.Cleanup(func() {
		a.Stop()
		a.Server.Close()
		if err := a.Close(); err != nil {
			t.Error(err)
		}
		if t.Failed() {
			t.Logf("the log ends:\n%s", a.Log()[max(0, len(a.Log())-3000):])
		}
	})
	return a
}

// Start runs the cron tick until Stop or the test's end.
func (a *App) Start() {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { jobs.Run(ctx, a.Core) })
	a.stop = func() { cancel(); running.Wait() }
}

// Stop ends the cron tick as SIGTERM does.
func (a *App) Stop() {
	if a.Running() {
		a.stop()
		a.stop = nil
	}
}

// Running reports whether the cron tick runs.
func (a *App) Running() bool { return a.stop != nil }

// Write changes the database directly.
func (a *App) Write(change func(*db.Tx) error) {
	a.T.Helper()
	if err := a.Store.Write(change); err != nil {
		a.T.Fatal(err)
	}
}

// Log is all that the server has logged.
func (a *App) Log() string { return a.log.String() }

// Output is what a command printed.
type Output struct {
	Out, Err string
	Status   int
}

// Try runs a command as another process on the same folder would, with input on standard input.
// The flag parser keeps global state, so tests must not run two commands at once.
func (a *App) Try(input string, args ...string) Output {
	var out, errs lockedBuffer
	if !slices.Contains(args, "--data") {
		args = append([]string{"--data", a.Dir}, args...)
	}
	status := cli.Process{In: strings.NewReader(input), Out: &out, Err: &errs, Config: a.Config}.Run(a.T.Context(), args)
	return Output{out.String(), errs.String(), status}
}

// CLI runs a command with --json, and fails the test unless it succeeds.
func (a *App) CLI(args ...string) gjson.Result {
	a.T.Helper()
	output := a.Try("", append([]string{"--json"}, args...)...)
	if output.Status != 0 {
		a.T.Fatalf("postern %s: %s%s", strings.Join(args, " "), output.Err, output.Out)
	}
	return gjson.Parse(output.Out)
}

// Set changes a setting of the default workspace, or of the folder.
func (a *App) Set(name, value string) {
	a.T.Helper()
	workspace := a.Workspace()
	scope := db.FolderScope
	if setting, _ := a.Settings.Find(name); setting.PerWorkspace { // Apply refuses an unknown name
		scope = workspace.ID
	}
	a.Write(func(tx *db.Tx) error {
		_, err := a.Settings.Apply(tx, scope, []settings.Change{{Name: name, Value: value}})
		return err
	})
	if _, err := a.Settings.Load(a.Store.Reader); err != nil {
		a.T.Fatal(err)
	}
}

// Workspace is the default one.
func (a *App) Workspace() db.Workspace {
	a.T.Helper()
	workspace, err := a.Store.Workspace("default")
	if err != nil {
		a.T.Fatal(err)
	}
	return workspace
}

// Practice is the id of the account that a new folder has.
func (a *App) Practice() string {
	a.T.Helper()
	accounts, err := a.Store.Accounts(db.Scope{WorkspaceID: a.Workspace().ID})
	if err != nil {
		a.T.Fatal(err)
	}
	return accounts[0].ID
}

// AuditRows lists the whole audit log, newest first.
func (a *App) AuditRows() []db.AuditRow {
	a.T.Helper()
	rows, err := a.Store.Audit(db.AuditFilter{Limit: -1})
	if err != nil {
		a.T.Fatal(err)
	}
	return rows
}

type lockedBuffer struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.buffer.String()
}
