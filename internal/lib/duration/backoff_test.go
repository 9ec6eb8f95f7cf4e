package duration

import (
	"math"
	"testing"
	"time"
)

func TestBackoffDoublesUpToItsLimit(t *testing.T) {
	for earlier, seconds := range map[int]int{-1: 1, 0: 1, 1: 2, 5: 32, 6: 60, 64: 60, math.MaxInt32: 60} {
		if got := Backoff(time.Second, time.Minute, earlier); got != time.Duration(seconds)*time.Second {
			t.Errorf("after %d waits: %s, want %d seconds", earlier, got, seconds)
		}
	}
}
