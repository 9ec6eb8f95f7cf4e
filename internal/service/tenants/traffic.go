package tenants

import (
	"context"
	"errors"
	"sync"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/tenant"
)

const (
	// MaxAtOnce is how many calls one tenant may have under way in a process.
	MaxAtOnce  = 64
	flushAfter = 500 * time.Millisecond
)

// Traffic makes the tenants' calls. It keeps each tenant within its share, and
// counts how calls end, in memory until the next flush.
type Traffic struct {
	tenants *Tenants

	mu       sync.Mutex
	underWay map[string]int
	pending  map[toolKey]*tally
	timer    *time.Timer
	closed   bool

	// flushing holds a token during a flush, so that batches are stored in order and Close waits for them.
	flushing chan struct{}
}

type toolKey struct{ tenant, tool string }

type tally struct {
	db.TenantCalls
	letters   []byte
	lastError string
}

// NewTraffic makes the one Traffic of a process. Close it before the database.
func NewTraffic(tenants *Tenants) *Traffic {
	return &Traffic{tenants: tenants, underWay: map[string]int{}, pending: map[toolKey]*tally{}, flushing: make(chan struct{}, 1)}
}

// Call runs a tenant's tool. Its only error is the refusal of a tenant that has too many calls under way.
func (t *Traffic) Call(ctx context.Context, id string, gateway *tenant.Gateway, tool string, arguments []byte) (tenant.Result, error) {
	if !t.enter(id) {
		// This refusal is ours, so it does not count toward the API's health or speed.
		t.count(toolKey{id, tool}, func(calls *tally) { calls.Errors++ })
		return tenant.Result{}, fault.New(fault.RateLimited, "This business already has %d calls under way, which is the limit. Nothing was sent. Try again in a few seconds.", MaxAtOnce)
	}
	defer t.leave(id)
	started := time.Now()
	result := gateway.Call(ctx, t.tenants.Client, tool, arguments)
	took := time.Since(started)
	t.count(toolKey{id, tool}, func(calls *tally) { calls.add(result, took) })
	return result, nil
}

func (t *Traffic) enter(id string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.underWay[id] == MaxAtOnce {
		return false
	}
	t.underWay[id]++
	return true
}

func (t *Traffic) leave(id string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.underWay[id]--; t.underWay[id] == 0 {
		delete(t.underWay, id)
	}
}

func (c *tally) add(result tenant.Result, took time.Duration) {
	letter := gaveData
	if result.Outcome.IsError() {
		letter, c.lastError = failed, result.Text
		c.Errors++
	} else if result.Outcome != tenant.Data {
		letter = wasEmpty
		c.Empty++
	}
	c.letters = append(c.letters, letter...)
	if result.Outcome != tenant.BadInput && result.Outcome != tenant.Refused {
		c.Latencies[roundedMs(took)]++
	}
}

func (t *Traffic) count(of toolKey, change func(*tally)) {
	t.mu.Lock()
	calls := t.pending[of]
	if calls == nil {
		calls = &tally{TenantCalls: sum()}
		t.pending[of] = calls
	}
	calls.Calls++
	change(calls)
	closed := t.closed
	if t.timer == nil && !closed {
		t.timer = time.AfterFunc(flushAfter, t.flush)
	}
	t.mu.Unlock()
	if closed {
		t.flush()
	}
}

// Close stores what is pending. A call that ends after it stores its own.
func (t *Traffic) Close() {
	t.mu.Lock()
	t.closed = true
	t.mu.Unlock()
	t.flush()
}

func (t *Traffic) flush() {
	t.flushing <- struct{}{}
	defer func() { <-t.flushing }()
	t.mu.Lock()
	if t.timer != nil {
		t.timer.Stop()
	}
	batch := t.pending
	t.pending, t.timer = map[toolKey]*tally{}, nil
	t.mu.Unlock()
	if len(batch) == 0 {
		return
	}
	err := t.tenants.Store.Write(func(tx *db.Tx) (err error) {
		for of, calls := range batch {
			err = errors.Join(err, calls.store(tx, of))
		}
		return err
	})
	if err != nil {
		t.tenants.Logger.Error("cannot store the tenants' figures", "error", err)
	}
}

func (c *tally) store(tx *db.Tx, of toolKey) error {
	// It may have been deleted since its call.
	if exists, err := tx.TenantExists(of.tenant); !exists {
		return err
	}
	hour, total := thisHour(), c.TenantCalls
	stored, err := tx.TenantCalls(of.tenant, of.tool, hour)
	if err != nil {
		return err
	}
	if len(stored) > 0 && stored[0].Hour == hour {
		total = sum(total, stored[0])
	}
	total.TenantID, total.Tool, total.Hour = of.tenant, of.tool, hour
	if err := tx.PutTenantCalls(total); err != nil {
		return err
	}
	return judge(tx, of, c.letters, c.lastError)
}
