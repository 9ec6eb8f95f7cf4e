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
func (h *Health) Tick() { h.ticked.Store(new(time.Now())) }

// Fail records that the disk or a lock made a job's query fail.
func (h *Health) Fail() { h.failed.Store(new(time.Now())) }

// SinceTick is zero in a process whose tick was never started.
func (h *Health) SinceTick() time.Duration {
	if ticked := h.ticked.Load(); ticked != nil {
		return time.Since(*ticked)
	}
	return 0
}

// FailedWithin reports a recent Fail.
func (h *Health) FailedWithin(d time.Duration) bool {
	failed := h.failed.Load()
	return failed != nil && time.Since(*failed) < d
}
