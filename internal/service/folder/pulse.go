package folder

import (
	"sync/atomic"
	"time"
)

// Health tells the rest of a process how its background work is doing.
type Health struct {
	ticked, failed atomic.Pointer[time.Time]
}

// Tick records that the cron tick has come round.
func (p *Health) Tick() { p.ticked.Store(new(time.Now())) }

// Fail records that the disk or a lock made a job's query fail.
func (p *Health) Fail() { p.failed.Store(new(time.Now())) }

// SinceTick is zero in a process whose tick was never started.
func (p *Health) SinceTick() time.Duration {
	if ticked := p.ticked.Load(); ticked != nil {
		return time.Since(*ticked)
	}
	return 0
}

// FailedWithin reports a recent Fail.
func (p *Health) FailedWithin(d time.Duration) bool {
	failed := p.failed.Load()
	return failed != nil && time.Since(*failed) < d
}
