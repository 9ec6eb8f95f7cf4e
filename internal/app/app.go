// Package app joins the services, and holds the operations that every interface calls.
package app

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"time"

	"postern/db"
	"postern/internal/lib/convert"
	"postern/internal/lib/ratelimit"
	"postern/internal/lib/safehttp"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/analytics"
	"postern/internal/service/audit"
	"postern/internal/service/backups"
	"postern/internal/service/budget"
	"postern/internal/service/connect"
	"postern/internal/service/feeds"
	"postern/internal/service/folder"
	"postern/internal/service/grants"
	"postern/internal/service/importexport"
	"postern/internal/service/media"
	"postern/internal/service/posts"
	"postern/internal/service/settings"
	"postern/internal/service/tenants"
	"postern/internal/service/users"
	"postern/platforms"
	"postern/platforms/networks/practice"
)

// Config is what a process brings to its folder.
type Config struct {
	Dir      string
	Networks platforms.Networks
	Getenv   func(string) string
	Logger   *slog.Logger
	// Client, if set, takes the place of every outbound client. Tests put fakes there.
	Client *http.Client
	// CommitDelay is for db.Store.SetCommitDelay. Tests leave it 0, since it would move their fake clocks.
	CommitDelay time.Duration
}

// App is one process's Postern.
type App struct {
	*folder.Folder
	Config   Config
	Logger   *slog.Logger
	Networks platforms.Networks
	// Guard is for the addresses that a person enters.
	Guard     safehttp.Guard
	Settings  *settings.Settings
	Callers   access.Callers
	Audit     *audit.Log
	Accounts  *accounts.Accounts
	Media     *media.Library
	Posts     *posts.Posts
	Webhooks  *alerts.Webhooks
	Analytics *analytics.Analytics
	Connector *connect.Flow
	Grants    *grants.Grants
	Logins    *users.Logins
	Tenants   *tenants.Tenants
	Sheets    *importexport.Sheets
	Backups   *backups.Backups
	Feeds     *feeds.Feeds

	rates ratelimit.Limiter
}

// Open opens the folder. A new one gets a default workspace with a practice account, and a copy is paused.
func Open(ctx context.Context, config Config) (*App, error) {
	return open(ctx, config, func(a *App) error { return a.pauseIfCopied(ctx) })
}

// open joins the services, and lets prepare see the folder before anything else does.
func open(ctx context.Context, config Config, prepare func(*App) error) (*App, error) {
	f, err := folder.Open(ctx, config.Dir, func(f *folder.Folder, tx *db.Tx) error { return start(ctx, f, tx) })
	if err != nil {
		return nil, err
	}
	if f.BeforeUpgrade != "" {
		config.Logger.Warn("the data folder was upgraded; to go back, restore the snapshot with the older Postern", "snapshot", f.BeforeUpgrade)
	}
	f.Store.SetCommitDelay(config.CommitDelay)
	a := &App{Folder: f, Config: config, Logger: config.Logger, Networks: config.Networks}
	if a.Settings, err = settings.New(f.Store.Reader, config.Networks, f.Key, config.Getenv, a.otherSecrets); err == nil {
		a.join()
		err = prepare(a)
	}
	if err == nil {
		_, err = a.Settings.Load(f.Store.Reader)
	}
	if err != nil {
		return nil, errors.Join(err, a.Close())
	}
	return a, nil
}

func (a *App) join() {
	f, config := a.Folder, a.Config
	a.Guard = safehttp.Guard{Setting: settings.PrivateHosts, Exceptions: func() safehttp.Hosts { return a.Settings.Latest().PrivateHosts }}
	mediaGuard := safehttp.Guard{Setting: settings.PrivateMediaHosts, PlainHTTP: true}
	mediaGuard.Exceptions = func() safehttp.Hosts { return a.Settings.Latest().PrivateMediaHosts }
	env := platforms.Env{
		Fixed:   cmp.Or(config.Client, safehttp.Ordinary()),
		Guarded: cmp.Or(config.Client, a.Guard.Client()),
		Web:     safehttp.Following(cmp.Or(config.Client, mediaGuard.Client())),
		Setting: func(name string) string { return a.Settings.Latest().Network(name) },

		TempFile: f.CreateIncoming,
	}
	a.Callers = access.Callers{Store: f.Store, Settings: a.Settings}
	a.Audit = &audit.Log{Store: f.Store, Logger: config.Logger}
	a.Accounts = &accounts.Accounts{Folder: f, Settings: a.Settings, Networks: config.Networks, Env: env}
	a.Accounts.Budgets = &budget.Ledger{Store: f.Store, Settings: a.Settings, Logger: a.Logger}
	a.Media = &media.Library{Folder: f, Web: env.Web, Converter: &convert.Converter{Path: config.Getenv("PATH"), Dir: f.MediaDir()}}
	a.Posts = &posts.Posts{Folder: f, Settings: a.Settings, Accounts: a.Accounts, Media: a.Media, Logger: a.Logger, Due: make(chan struct{}, 1)}
	a.Webhooks = &alerts.Webhooks{Folder: f, Settings: a.Settings, Guard: a.Guard, Client: env.Guarded, Fixed: env.Fixed, Logger: a.Logger}
	a.Analytics = &analytics.Analytics{Store: f.Store, Networks: a.Networks, Accounts: a.Accounts}
	a.Connector = &connect.Flow{Folder: f, Accounts: a.Accounts}
	a.Grants = &grants.Grants{Posts: a.Posts, Store: f.Store, Key: f.Key, Audit: a.Audit, Guard: a.Guard, HTTP: env.Guarded}
	a.Tenants = &tenants.Tenants{Store: f.Store, Key: f.Key, Settings: a.Settings, Audit: a.Audit, Logger: a.Logger, Guard: a.Guard, Client: env.Guarded}
	a.Backups = &backups.Backups{Folder: f, Settings: a.Settings, Audit: a.Audit, Client: env.Guarded, Getenv: config.Getenv}
	a.Logins = users.NewLogins(f.Store, a.Audit)
	a.Sheets = &importexport.Sheets{Store: f.Store, Media: a.Media, Posts: a.Posts, Logger: a.Logger}
	a.Feeds = &feeds.Feeds{Posts: a.Posts, Audit: a.Audit, Web: env.Web}
	a.Settings.BeforeResume = a.Posts.MarkDueInCopy
}

func start(ctx context.Context, f *folder.Folder, tx *db.Tx) error {
	workspace, err := access.CreateWorkspace(tx, access.DefaultWorkspace, access.DefaultPlan)
	if err != nil {
		return err
	}
	service := accounts.Accounts{Folder: f}
	identities, err := service.Identify(ctx, practice.Network, platforms.Identity{Account: platforms.Account{Handle: "practice"}})
	if err != nil {
		return err
	}
	_, err = service.Connect(tx, workspace, practice.Network, identities[0], "setup")
	return err
}
