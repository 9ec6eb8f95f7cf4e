// Package memory suits the garbage collector to a process that is small, and idle most of the time.
package memory

import (
	"context"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"postern/internal/lib/duration"
)

const (
	liveMetric = "/gc/heap/live:bytes"

	interval = 2 * time.Second
	// A process that allocates less than this in an interval is idle.
	idleBytes = 256 << 10
	// Until this much has been allocated, there is too little to give back.
	// The chores of an idle process leave as much in 20 seconds, and it would otherwise pile up.
	worthBytes = 512 << 10
	// A larger heap takes longer to collect, so it waits until it has grown by one part in this many.
	worthShare = 8
)

// Manage runs until ctx ends.
func Manage(ctx context.Context) {
	// What is made at the start lives on, and packs more tightly without headroom.
	time.AfterFunc(time.Second, func() {
		if os.Getenv("GOGC") == "" {
			keepHeadroom()
		}
	})
	releaseWhenIdle(ctx)
}

// releaseWhenIdle gives memory back after a spell of work or a long trickle, which Go alone does slowly and in part.
func releaseWhenIdle(ctx context.Context) {
	var w watch
	for duration.Sleep(ctx, interval) {
		if w.isDue(read("/gc/heap/allocs:bytes"), read(liveMetric)) {
			// What a sync.Pool holds outlives one collection.
			runtime.GC()
			debug.FreeOSMemory()
		}
	}
}

// watch has how much had been allocated in all, at the last look and at the last release.
type watch struct{ looked, released uint64 }

func (w *watch) isDue(allocated, live uint64) bool {
	isIdle := allocated-w.looked < idleBytes
	w.looked = allocated
	if !isIdle || allocated-w.released < max(worthBytes, live/worthShare) {
		return false
	}
	w.released = allocated
	return true
}

func read(metric string) uint64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
