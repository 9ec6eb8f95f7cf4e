package systemtest

import (
	"context"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"sync"
	"time"

	"postern/platforms"
)

// ledger is two networks that misbehave at random and write down all that they publish.
type ledger struct {
	mu   sync.Mutex
	seed uint64
	calm bool
	// tries counts each part's draws, so that its fate does not hang on how goroutines interleave.
	tries map[string]uint64
	// public holds each part's text by its job's key.
	public map[string]string
	// arrives holds when a part whose request is held up on the way will show.
	arrives sync.Map
	// publishing is told of each request that arrives, under the lock.
	publishing func(network, postID string, job *platforms.Job, live bool)
}

func (l *ledger) draw(job *platforms.Job, n int) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.calm {
		return n - 1
	}
	text := fnv.New64a()
	text.Write([]byte(job.Text))
	l.tries[job.Key]++
	return rand.New(rand.NewPCG(l.seed+l.tries[job.Key], text.Sum64())).IntN(n)
}

func (l *ledger) networks() platforms.Networks {
	var networks platforms.Networks
	for _, name := range []string{"askable", "blind"} {
		networks = append(networks, &platforms.Network{
			Name: name, Label: name, Prepare: l.prepare,
			Identify: func(_ context.Context, s *platforms.Actor) ([]platforms.Identity, error) {
				return []platforms.Identity{{Account: platforms.Account{RemoteID: s.Account.Handle, Handle: s.Account.Handle}}}, nil
			},
			Rules: func(platforms.Account, platforms.Options) platforms.Rules {
				return platforms.Rules{Text: platforms.Limit{Max: 100, Unit: platforms.CodePoints}, Threads: true}
			},
		})
	}
	return networks
}

func (l *ledger) prepare(ctx context.Context, job *platforms.Job) (platforms.Prepared, error) {
	// A slow upload is the gap in which a pause or a cancellation can arrive.
	err := job.Do("upload", func() error {
		select {
		case <-time.After(time.Duration(3-l.draw(job, 4)) * 700 * time.Millisecond):
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	})
	delivery := platforms.Prepared{Send: func(ctx context.Context) (platforms.Receipt, error) {
		if err := platforms.Leave(ctx); err != nil {
			return platforms.Receipt{}, err
		}
		return l.send(job)
	}}
	if job.Network.Name == "askable" {
		delivery.Find = func(context.Context) (platforms.Receipt, error) {
			if l.draw(job, 4) == 0 {
				return platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "The look-up failed.")
			} else if l.has(job.Key) {
				return platforms.Receipt{ID: job.Key}, nil
			}
			return platforms.Receipt{}, platforms.Errorf(platforms.Absent, "It is not there.")
		}
	}
	return delivery, err
}

func (l *ledger) has(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	_, found := l.public[key]
	arrival, heldUp := l.arrives.Load(key)
	return found && (!heldUp || time.Now().After(arrival.(time.Time)))
}

// A panic leaves the database just as kill -9 would.
func (l *ledger) send(job *platforms.Job) (platforms.Receipt, error) {
	const refuse, throttle, loseRequest, crashBefore, loseReply, crashAfter, arriveLate = 0, 1, 2, 3, 4, 5, 6
	fate := l.draw(job, 14)
	l.mu.Lock()
	l.publishing(job.Network.Name, job.Key[:strings.LastIndex(job.Key, "-")], job, fate >= loseReply)
	if fate >= loseReply {
		l.public[job.Key] = job.Text
	}
	l.mu.Unlock()
	switch fate {
	case refuse:
		return platforms.Receipt{}, platforms.Errorf(platforms.Refused, "No.")
	case throttle:
		return platforms.Receipt{}, platforms.Errorf(platforms.Throttled, "Later.").After(3 * time.Second)
	case loseRequest, loseReply:
		return platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "No reply.")
	case arriveLate:
		l.arrives.Store(job.Key, time.Now().Add(9*time.Minute))
		return platforms.Receipt{}, platforms.Errorf(platforms.Unknown, "A proxy gave up.")
	case crashBefore, crashAfter:
		panic("killed")
	}
	return platforms.Receipt{ID: job.Key}, nil
}
