package jobs

import (
	"context"
	"slices"
	"sync"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/posts"
	"postern/platforms"
)

// publisher gives each account that has posts due one goroutine, its lane. So
// an account's posts start in order, and accounts do not wait for each other.
type publisher struct {
	*runner
	mu sync.Mutex
	// lanes holds the accounts at work.
	lanes map[string]*lane
	// running holds the posts being advanced, those that a lane has left behind too.
	running map[string]bool
}

func (p *publisher) dispatch(ctx context.Context) error {
	due, err := p.app.Store.DuePosts(db.Now())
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
		p.app.Posts.Wake()
	}
}

const (
	// After a fault of our own, an account or a job rests so that the log does not fill.
	restAfterFault = 5 * time.Second
	// slowAttempt is how long an attempt runs before it counts as trouble.
	slowAttempt = 10 * time.Second
	// A lane passes slow attempts at one a tick, so it starts a minute before the limit.
	impatientAfter = platforms.MaxHold - time.Minute
)

// lane takes one account's posts in order. The publisher's mutex guards its fields.
type lane struct {
	// moreDue means that a tick found posts due while the lane was at work.
	moreDue bool
	// began is when its latest attempt did.
	began time.Time
	// pass is closed to leave that attempt running and go on. It is nil between attempts.
	pass chan struct{}
	// impatient means that it has left an attempt behind already.
	impatient bool
}

// passSlowAttempt has the lane leave a slow attempt behind, if a post has waited too long.
func (l *lane) passSlowAttempt(waiting []db.DuePost) {
	slow := l.impatient || time.Since(l.began) >= slowAttempt
	waitedTooLong := func(post db.DuePost) bool { return db.Now().Sub(post.NextAt) >= impatientAfter }
	if l.pass != nil && slow && slices.ContainsFunc(waiting, waitedTooLong) {
		close(l.pass)
		l.pass = nil
		l.impatient = true
	}
}

// attempt is what came of advancing one post.
type attempt struct {
	obstacle *posts.Obstacle
	rest     time.Duration
}

func (p *publisher) drive(ctx context.Context, l *lane, queue []db.DuePost) (worked bool) {
	blocked := false
	for _, post := range queue {
		if blocked && post.Status == db.Scheduled {
			continue
		}
		result := p.advance(ctx, l, post)
		if result.obstacle == nil {
			worked = true
		} else if !result.obstacle.OnlyThis {
			blocked = true
		}
		if !duration.Sleep(ctx, result.rest) {
			break
		}
	}
	return worked
}

// advance returns when the attempt ends, or when the lane is told to leave it behind.
func (p *publisher) advance(ctx context.Context, l *lane, post db.DuePost) attempt {
	pass, done := make(chan struct{}), make(chan attempt, 1)
	p.mu.Lock()
	p.running[post.ID] = true
	l.began, l.pass = time.Now(), pass
	p.mu.Unlock()

	p.work.Go(func() {
		var result attempt
		ok := p.try(ctx, "send post "+post.ID, func(ctx context.Context) (err error) {
			result.obstacle, result.rest, err = p.app.Posts.Advance(ctx, post.WorkspaceID, post.ID)
			return err
		})
		if !ok {
			result.rest = restAfterFault
		}
		p.mu.Lock()
		delete(p.running, post.ID)
		if l.pass == pass {
			l.pass = nil
		}
		p.mu.Unlock()
		done <- result
	})
	select {
	case result := <-done:
		return result
	case <-pass:
		return attempt{}
	}
}
