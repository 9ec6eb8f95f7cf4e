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

func notifyChores(c *app.App) []chore {
	return []chore{
		{"notify", time.Second, func(ctx context.Context) error { return notify(ctx, c) }},
		{"sweep deliveries", time.Hour, c.Webhooks.Sweep},
	}
}

// notify looks for due webhooks each second until ctx ends, and returns only when every request has ended.
func notify(ctx context.Context, c *app.App) error {
	n := newNotifier(c)
	defer n.lanes.Wait()
	for n.dispatch(ctx); duration.Sleep(ctx, time.Second); {
		n.dispatch(ctx)
	}
	return nil
}

// notifier gives each webhook that has events due one goroutine, so that none waits for another.
type notifier struct {
	runner *Runner
	lanes  sync.WaitGroup
	busy   sync.Map
}

func newNotifier(c *app.App) *notifier { return &notifier{runner: &Runner{app: c}} }

func (n *notifier) dispatch(ctx context.Context) {
	c := n.runner.app
	n.runner.try(ctx, "notify", func(ctx context.Context) error {
		due, err := c.Store.DueWebhooks(db.Now())
		for _, hook := range due {
			if _, busy := n.busy.LoadOrStore(hook.ID, true); busy {
				continue
			}
			n.lanes.Go(func() {
				defer n.busy.Delete(hook.ID)
				if !n.runner.try(ctx, "notify webhook "+hook.ID, func(ctx context.Context) error { return c.Webhooks.Drain(ctx, hook.WorkspaceID, hook.ID) }) {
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
	n := newNotifier(c)
	n.dispatch(ctx)
	n.lanes.Wait()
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
