package jobs

import (
	"context"
	"errors"
	"sync"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
)

func refreshChores(c *app.App) []chore {
	return []chore{
		accountChore(c, "refresh", 10*time.Second, c.Store.AccountsDueTokenCheck, c.Accounts.CheckToken),
		{"apply notices", 15 * time.Second, func(context.Context) error { return c.Posts.ApplyNotices() }},
		{"sweep sign-ins and notices", 15 * time.Minute, func(ctx context.Context) error {
			return errors.Join(
				c.Store.Sweep(ctx, (*db.Tx).SweepNetworkSignIns),
				c.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepNotices(db.Now().Add(-posts.NoticeRetention)) }),
			)
		}},
	}
}

const accountsAtOnce = 4

// accountChore works on each account that is due. It keeps its own time and
// takes a few accounts of each server at once, so that a slow one holds up no other.
func accountChore(c *app.App, name string, every time.Duration, due func() ([]db.Account, error), do func(context.Context, db.Account) error) chore {
	runner := &Runner{app: c}
	return chore{name, every, func(ctx context.Context) error {
		var work sync.WaitGroup
		defer work.Wait()
		var busy sync.Map
		servers := map[string]chan struct{}{}
		dispatch := func(ctx context.Context) error {
			accounts, err := due()
			for _, account := range accounts {
				if _, taken := busy.LoadOrStore(account.ID, true); taken {
					continue
				}
				server := account.Network + " " + account.Server
				if servers[server] == nil {
					servers[server] = make(chan struct{}, accountsAtOnce)
				}
				slots := servers[server]
				work.Go(func() {
					defer busy.Delete(account.ID)
					slots <- struct{}{}
					defer func() { <-slots }()
					if ctx.Err() == nil {
						runner.try(ctx, name+" account "+account.ID, func(ctx context.Context) error { return do(ctx, account) })
					}
				})
			}
			return err
		}
		runner.keepDoing(ctx, chore{name, every, dispatch})
		return nil
	}}
}
