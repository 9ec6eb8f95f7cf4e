// Package core opens a data folder and joins the services that every interface shares.
package core

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"

	"postern/db"
	"postern/internal/access"
	"postern/internal/accounts"
	"postern/internal/audit"
	"postern/internal/folder"
	"postern/internal/media"
	"postern/internal/posts"
	"postern/internal/safehttp"
	"postern/internal/settings"
	"postern/platforms"
	"postern/platforms/practice"
)

// Config is what a process brings to its folder.
type Config struct {
	Dir      string
	Networks platforms.Networks
	Getenv   func(string) string
	Logger   *slog.Logger
	// Client, if set, takes the place of every outbound client. Tests put fakes there.
	Client *http.Client
}

// Core is one process's Postern.
type Core struct {
	*folder.Folder
	Config   Config
	Logger   *slog.Logger
	Networks platforms.Networks
	// Guard is for the addresses that a person enters.
	Guard    safehttp.Guard
	Settings *settings.Settings
	Callers  access.Callers
	Audit    *audit.Log
	Accounts *accounts.Accounts
	Media    *media.Library
	Posts    *posts.Posts
}

// Open opens the folder. A new one gets a default workspace with a practice account, and a copy is paused.
func Open(ctx context.Context, config Config) (*Core, error) {
	c, err := join(ctx, config)
	if err != nil {
		return nil, err
	}
	if err = c.pauseIfCopied(ctx); err == nil {
		_, err = c.Settings.Load(c.Store.Reader)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func join(ctx context.Context, config Config) (*Core, error) {
	f, err := folder.Open(ctx, config.Dir, func(f *folder.Folder, tx *db.Tx) error { return start(ctx, f, tx) })
	if err != nil {
		return nil, err
	}
	c := &Core{Folder: f, Config: config, Logger: config.Logger, Networks: config.Networks}
	if c.Settings, err = settings.New(config.Networks, f.Key, config.Getenv); err == nil {
		_, err = c.Settings.Load(f.Store.Reader)
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	c.Guard = safehttp.Guard{Setting: settings.PrivateHosts, Exceptions: func() safehttp.Hosts { return c.Settings.Latest().PrivateHosts }}
	mediaGuard := safehttp.Guard{Setting: settings.PrivateMediaHosts, PlainHTTP: true, Exceptions: func() safehttp.Hosts { return c.Settings.Latest().PrivateMediaHosts }}
	env := platforms.Env{
		Fixed:   cmp.Or(config.Client, safehttp.Ordinary()),
		Guarded: cmp.Or(config.Client, c.Guard.Client()),
		Web:     cmp.Or(config.Client, mediaGuard.Client()),
		Setting: func(name string) string { return c.Settings.Latest().Network(name) },
	}
	c.Callers = access.Callers{Store: f.Store, Settings: c.Settings}
	c.Audit = &audit.Log{Store: f.Store, Logger: config.Logger}
	c.Accounts = &accounts.Accounts{Folder: f, Networks: config.Networks, Env: env}
	c.Media = &media.Library{Folder: f, Web: env.Web}
	c.Posts = &posts.Posts{Folder: f, Settings: c.Settings, Accounts: c.Accounts, Media: c.Media, Logger: c.Logger, Due: make(chan struct{}, 1)}
	c.Settings.BeforeResume = c.Posts.MarkDueInCopy
	return c, nil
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
