package tenants

import (
	"math"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"postern/db"
)

func TestP95IsTheTrueOneRoundedUp(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		took := rapid.SliceOfN(rapid.Int64Range(0, int64(4*time.Second)), 1, 200).Draw(t, "took")
		var hours []db.TenantCalls
		for _, one := range took {
			hours = append(hours, db.TenantCalls{Latencies: map[int]int{roundedMs(time.Duration(one)): 1}})
		}
		slices.Sort(took)
		exact := time.Duration(took[int(math.Ceil(float64(95*len(took))/100))-1])
		if got := time.Duration(figuresOf(hours).P95Ms) * time.Millisecond; got < exact || got > exact+max(exact/10, time.Millisecond) {
			t.Fatalf("p95 = %v, and is exactly %v", got, exact)
		}
	})
}
