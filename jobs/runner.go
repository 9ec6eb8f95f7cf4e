// Package jobs is the cron tick, and the lock that lets exactly one process act on it.
package jobs

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/robfig/cron/v3"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/service/folder"
)

// runner does the folder's background work for as long as this process is the one to.
type runner struct {
	app *app.App
	// work counts every goroutine that needs the lock, and busy has the names of the jobs that start began.
	work sync.WaitGroup
	busy sync.Map
}

// Run returns when ctx has ended and what was in flight is finished or parked.
// Serve takes the lock as soon as it is free; any other process gives it up to serve.
func Run(ctx context.Context, c *app.App) {
	r := &runner{app: c}
	r.app.Health.Tick()
	ticks := make(chan struct{}, 1)
	clock := cron.New()
	clock.Schedule(cron.Every(time.Second), cron.FuncJob(func() {
		select {
		case ticks <- struct{}{}:
		default:
		}
	}))
	clock.Start()
	defer func() { <-clock.Stop().Done() }()

	lock := r.app.FileLock(folder.PublisherLock)
	for ctx.Err() == nil {
		if !r.outranked() {
			if taken, err := lock.TryLock(); err != nil {
				r.app.Logger.Error("cannot take the publisher's lock", "error", err)
			} else if taken {
				r.lead(ctx, ticks)
				_ = lock.Unlock() // closing the file frees it in any case
			}
		}
		r.await(ctx, ticks)
	}
}

func (r *runner) outranked() bool { return !r.app.IsServe && r.app.Serving() }

func (r *runner) await(ctx context.Context, ticks <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-r.app.Posts.Due:
	case <-ticks:
	// cron follows the wall clock: set back an hour, it gives no tick for an hour.
	case <-time.After(2 * time.Second):
	}
	r.app.Health.Tick()
	// Guards read the latest settings, which no call may have loaded for a while.
	r.try(ctx, "load settings", func(context.Context) error {
		_, err := r.app.Settings.Load(r.app.Store.Reader)
		return err
	})
}

// lead works until ctx ends or serve appears, and returns only when every request has ended.
func (r *runner) lead(ctx context.Context, ticks <-chan struct{}) {
	ctx, stop := context.WithCancel(ctx)
	defer r.work.Wait()
	defer stop()

	r.try(ctx, "resume", func(context.Context) error { return r.app.Store.Write((*db.Tx).MakeInFlightDue) })
	for _, c := range r.chores() {
		r.work.Go(func() {
			r.try(ctx, c.name, c.do)
			for duration.Sleep(ctx, c.every) {
				r.try(ctx, c.name, c.do)
			}
		})
	}
	publisher := &publisher{runner: r, lanes: map[string]*lane{}, running: map[string]bool{}}
	for ctx.Err() == nil && !r.outranked() {
		r.try(ctx, "publish", publisher.dispatch)
		r.await(ctx, ticks)
	}
}

// start does a job in the background, unless the one of that name is still at work or resting.
func (r *runner) start(ctx context.Context, name string, do func(context.Context) error) {
	if _, busy := r.busy.LoadOrStore(name, true); busy {
		return
	}
	r.work.Go(func() {
		defer r.busy.Delete(name)
		if !r.try(ctx, name, do) {
			duration.Sleep(ctx, restAfterFault)
		}
	})
}

// try logs what goes wrong, a panic included, so that one job cannot stop the rest.
func (r *runner) try(ctx context.Context, name string, do func(context.Context) error) (ok bool) {
	var err error
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
		if db.IsTransient(err) || db.Damaged(err) {
			r.app.Health.Fail()
		}
		ok = err == nil
		if !ok && ctx.Err() == nil {
			r.app.Logger.Error("job failed", "job", name, "error", err)
		}
	}()
	err = do(ctx)
	return
}
