// Package ratelimit allows each key so many uses in any minute.
package ratelimit

import (
	"maps"
	"sync"
	"time"
)

const (
	window = time.Minute
	// Past this many keys in one window, newcomers share one allowance.
	maxKeys = 20_000
)

// Limiter counts uses in this process. Its zero value is ready. It keeps each
// use's time, because a token bucket would let nearly twice the limit through in a minute.
type Limiter struct {
	mu    sync.Mutex
	uses  map[string][]time.Time
	swept time.Time
}

// Has reports whether the key has had a use in the last minute.
func (l *Limiter) Has(key string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	uses := l.uses[key]
	return len(uses) > 0 && time.Since(uses[len(uses)-1]) < window
}

// Take counts a use and returns zero, or returns how long the key must wait.
func (l *Limiter) Take(key string, limit int) time.Duration {
	now := time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.uses == nil {
		l.uses = map[string][]time.Time{}
	}
	if now.Sub(l.swept) >= window {
		maps.DeleteFunc(l.uses, func(_ string, uses []time.Time) bool { return now.Sub(uses[len(uses)-1]) >= window })
		l.swept = now
	}
	uses, known := l.uses[key]
	if !known && len(l.uses) >= maxKeys {
		key = ""
		uses = l.uses[key]
	}
	for len(uses) > 0 && now.Sub(uses[0]) >= window {
		uses = uses[1:]
	}
	if len(uses) >= limit {
		return window - now.Sub(uses[len(uses)-limit])
	}
	l.uses[key] = append(uses, now)
	return 0
}
