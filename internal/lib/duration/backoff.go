package duration

import "time"

// Backoff is the wait that follows a number of earlier waits. It doubles from the first, up to a limit.
func Backoff(first, limit time.Duration, earlier int) time.Duration {
	wait := first
	for ; earlier > 0 && wait < limit; earlier-- {
		wait *= 2
	}
	return min(wait, limit)
}
