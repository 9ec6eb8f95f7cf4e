package jobs

import (
	"context"
	"sync"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/service/folder"
	"postern/internal/service/posts"
)

// publisher gives each account that has posts due one goroutine, its lane. So
// an account's posts start in order, and accounts do not wait for each other.
type publisher struct {
	runner *Runner
	work   *sync.WaitGroup
	// idle gets a signal when a lane ends for whose account more posts came due meanwhile.
	idle chan struct{}

	mu sync.Mutex
	// lanes holds the accounts at work.
	lanes map[string]*lane
	// running holds the posts being advanced, those that a lane has left behind too.
	running map[string]bool
}

func newPublisher(runner *Runner, work *sync.WaitGroup) *publisher {
	return &publisher{runner: runner, work: work, idle: make(chan struct{}, 1), lanes: map[string]*lane{}, running: map[string]bool{}}
}

func (p *publisher) dispatch(ctx context.Context) error {
	due, err := p.runner.app.Store.DuePosts(db.Now())
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	queues := map[string][]db.DuePost{}
	for _, post := range due {
		if !p.running[post.ID] {
			queues[post.AccountID] = append(queues[post.AccountID], post)
		}
	}
	for account, queue := range queues {
		if busy := p.lanes[account]; busy != nil {
			busy.moreDue = true
			busy.passSlowAttempt(queue)
			continue
		}
		started := new(lane)
		p.lanes[account] = started
		p.work.Go(func() { p.leave(account, p.drive(ctx, started, queue)) })
	}
	return nil
}

func (p *publisher) leave(account string, worked bool) {
	p.mu.Lock()
	moreDue := p.lanes[account].moreDue
	delete(p.lanes, account)
	p.mu.Unlock()
	// Lanes that only found their posts blocked must not keep waking each other.
	if moreDue && worked {
		select {
		case p.idle <- struct{}{}:
		default:
		}
	}
}

const watchInterval = 25 * time.Millisecond

// Await waits for one post's outcome, or for something that keeps it back,
// calling seen with each state on the way. Whenever the publisher's lock is
// free it takes it and advances that post, and no other.
func Await(ctx context.Context, c *app.App, scope db.Scope, id string, seen func(db.Post)) (db.Post, error) {
	for {
		post, err := posts.Get(c.Store.Reader, scope, id)
		if err != nil || !post.Status.Queued() {
			return post, err
		}
		if post.Status == db.Scheduled || post.SentAt != 0 {
			obstacle, err := c.Posts.Obstacle(c.Store.Reader, &post)
			if err != nil || obstacle != nil || post.ScheduledAt > db.Now() {
				return post, err
			}
		}
		seen(post)
		advanced, err := advanceIfFree(ctx, c, post)
		if err != nil {
			return post, err
		}
		if !advanced && !duration.Sleep(ctx, watchInterval) {
			return post, ctx.Err()
		}
	}
}

func advanceIfFree(ctx context.Context, c *app.App, post db.Post) (bool, error) {
	if post.NextAt > db.Now() {
		return false, nil
	}
	lock := c.FileLock(folder.PublisherLock)
	if taken, err := lock.TryLock(); !taken {
		return false, err
	}
	defer lock.Unlock() //nolint:errcheck // closing the file frees it in any case
	obstacle, _, err := c.Posts.Advance(ctx, post.WorkspaceID, post.ID)
	return obstacle == nil, err
}

// clockChores keeps a clock that is set back from stretching the wait before a post's next try.
func clockChores(c *app.App) []chore {
	return []chore{{"follow the clock", 10 * time.Second, func(context.Context) error {
		if setBack, err := c.Store.ClockWasSetBack(); err != nil || !setBack {
			return err
		}
		return c.Store.Write((*db.Tx).RestartWaits)
	}}}
}

// AwaitDue waits for the posts that are due, so that a process about to end leaves none of them behind.
func AwaitDue(ctx context.Context, c *app.App) {
	due, _ := c.Store.DuePosts(db.Now()) // the next publisher finds whatever is left
	for _, post := range due {
		if ctx.Err() == nil {
			_, _ = Await(ctx, c, db.Scope{WorkspaceID: post.WorkspaceID}, post.ID, func(db.Post) {})
		}
	}
}
