package jobs

import (
	"context"
	"sync"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/service/folder"
)

func deliverChores(c *app.App) []chore {
	return []chore{
		{"deliver", time.Second, func(ctx context.Context) error { return deliver(ctx, c) }},
		{"sweep deliveries", time.Hour, c.Webhooks.Sweep},
	}
}

// deliver looks for due webhooks each second until ctx ends, and returns only when every request has ended.
func deliver(ctx context.Context, c *app.App) error {
	d := newDeliverer(c)
	defer d.lanes.Wait()
	for d.dispatch(ctx); duration.Sleep(ctx, time.Second); {
		d.dispatch(ctx)
	}
	return nil
}

// deliverer gives each webhook that has events due one goroutine, so that none waits for another.
type deliverer struct {
	runner *Runner
	lanes  sync.WaitGroup
	busy   sync.Map
}

func newDeliverer(c *app.App) *deliverer { return &deliverer{runner: &Runner{app: c}} }

func (d *deliverer) dispatch(ctx context.Context) {
	c := d.runner.app
	d.runner.try(ctx, "deliver", func(ctx context.Context) error {
		due, err := c.Store.DueWebhooks(db.Now())
		for _, webhook := range due {
			if _, busy := d.busy.LoadOrStore(webhook.ID, true); busy {
				continue
			}
			d.lanes.Go(func() {
				defer d.busy.Delete(webhook.ID)
				drain := func(ctx context.Context) error { return c.Webhooks.Drain(ctx, webhook.WorkspaceID, webhook.ID) }
				if !d.runner.try(ctx, "deliver to webhook "+webhook.ID, drain) {
					duration.Sleep(ctx, restAfterFault)
				}
			})
		}
		return err
	})
}

// A command that is about to end spends no longer than this on deliveries.
const deliveryBudget = 3 * time.Second

// DeliverDue sends the events that are due, for a command that is about to end.
// It does nothing if another process holds the publisher's lock, and what it
// cannot send waits for the next holder. With nothing due it costs one read.
func DeliverDue(ctx context.Context, c *app.App) {
	if due, err := c.Store.DueWebhooks(db.Now()); err != nil || len(due) == 0 {
		return
	}
	wanted := lockWanted(c)
	lock := c.FileLock(folder.PublisherLock)
	if taken, _ := lock.TryLock(); !taken {
		return
	}
	defer lock.Unlock() //nolint:errcheck // closing the file frees it in any case

	var watcher sync.WaitGroup
	defer watcher.Wait()
	ctx, stop := context.WithTimeout(ctx, deliveryBudget)
	defer stop()
	watcher.Go(func() {
		for duration.Sleep(ctx, watchInterval) {
			if wanted() {
				stop()
			}
		}
	})
	d := newDeliverer(c)
	d.dispatch(ctx)
	d.lanes.Wait()
}

// lockWanted reports, each time that it is asked, whether serve runs or a
// further post has come due. A slow receiver must not keep the lock from either.
func lockWanted(c *app.App) func() bool {
	before, _ := c.Store.DuePosts(db.Now()) // unread, any due post counts
	return func() bool {
		due, _ := c.Store.DuePosts(db.Now())
		return len(due) > len(before) || c.Serving()
	}
}
