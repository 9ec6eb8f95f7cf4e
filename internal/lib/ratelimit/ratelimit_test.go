package ratelimit

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func TestAUseIsAllowedExactlyWhenItsMinuteHasRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const limit = 5
		var limiter Limiter
		var allowed []time.Time
		dice := rand.New(rand.NewPCG(1, 2))
		for range 2000 {
			time.Sleep(time.Duration(dice.IntN(20)) * time.Second)
			var want time.Duration
			if len(allowed) >= limit {
				want = max(0, time.Until(allowed[len(allowed)-limit].Add(window)))
			}
			if got := limiter.Take("key", limit); got != want {
				t.Fatalf("the wait is %v, want %v", got, want)
			} else if got == 0 {
				allowed = append(allowed, time.Now())
			}
		}
	})
}

func TestAFloodOfKeysIsBoundedAndForgotten(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var limiter Limiter
		allowed := 0
		for n := range 2 * maxKeys {
			if limiter.Take(strconv.Itoa(n), 3) == 0 {
				allowed++
			}
		}
		if len(limiter.uses) != maxKeys+1 || allowed != maxKeys+3 || limiter.Take("0", 3) != 0 {
			t.Errorf("%d entries allowed %d uses, or a known key lost its own allowance", len(limiter.uses), allowed)
		}
		time.Sleep(window)
		if limiter.Take("new", 3) != 0 || len(limiter.uses) != 1 {
			t.Errorf("%d entries are left after a minute", len(limiter.uses))
		}
	})
}
