package app_test

import (
	"context"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
	"postern/platforms"
	"postern/platforms/networks/practice"
)

var _ = sample(app.PublishAttended, func(a *apptest.App) posts.Attended {
	session := &platforms.Actor{Env: a.Accounts.Env, Network: practice.Network, Account: platforms.Account{RemoteID: "elsewhere"}}
	return posts.Attended{Actor: session, Content: db.Content{Text: "Open"}, Call: []byte(`{}`), Scrub: strings.Clone}
})

var _ = sample(app.ChangeRemote, given(posts.RemoteChange{
	Network: practice.Network, Message: []string{"Thanks"},
	Send: func(ctx context.Context) (string, error) { return "{}", platforms.Leave(ctx) },
}))
