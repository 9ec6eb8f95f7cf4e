package tiktok

import (
	"math/rand/v2"
	"testing"
)

func TestEveryPlanKeepsToTikToksChunkRules(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sizes := []int64{1, 4_999_999, 64_000_000, 64_000_001, 4_000_000_000}
	for range 1000 {
		sizes = append(sizes, 1+random.Int64N(4_000_000_000)>>random.IntN(10))
	}
	for _, size := range sizes {
		p := planFor(size)
		last := size - p.lastOffset()
		if p.Count != size/p.Chunk || p.Count > 1000 || p.Chunk > 64_000_000 || p.Chunk < min(size, 5<<20) || last < p.Chunk || last > 128_000_000 {
			t.Fatalf("%d bytes: %+v", size, p)
		}
	}
	if p := planFor(75_000_001); p.Count != 7 || p.lastOffset() != 60_000_000 {
		t.Errorf("75,000,001 bytes: %+v", p)
	}
}
