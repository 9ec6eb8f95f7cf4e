package memory

import "testing"

func TestMemoryIsReleasedOnceAfterEachSpellOfWork(t *testing.T) {
	const work, trickle = 10 << 20, 1 << 10
	var w watch
	var allocated uint64
	for i, step := range []struct {
		allocates uint64
		due       bool
	}{{trickle, false}, {work, false}, {work, false}, {trickle, true}, {trickle, false}, {work, false}, {trickle, true}} {
		if allocated += step.allocates; w.isDue(allocated, 0) != step.due {
			t.Errorf("interval %d: want %v", i, step.due)
		}
	}
}

func TestATrickleIsReleasedSoonerFromASmallHeap(t *testing.T) {
	for live, want := range map[uint64]uint64{3 << 20: 512 << 10, 32 << 20: 4 << 20} {
		var w watch
		var allocated uint64
		for !w.isDue(allocated, live) {
			allocated += 64 << 10
		}
		if allocated != want {
			t.Errorf("with %d bytes live: released after %d, want %d", live, allocated, want)
		}
	}
}
