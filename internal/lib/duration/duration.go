// Package duration reads and writes durations as people do (90s, 15m, 6h, 30d, 2w), and waits them out.
package duration

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/fault"
)

// Day is 24 hours, whatever the clocks do.
const Day = 24 * time.Hour

const maxDuration = 100 * 365 * Day

// Shift is a distance in time. Its days are apart from the rest, since a clock change makes a day longer or shorter.
type Shift struct {
	Days int
	Rest time.Duration
}

// Duration takes each day as 24 hours.
func (s Shift) Duration() time.Duration { return time.Duration(s.Days)*Day + s.Rest }

// Parse reads a duration that is not negative. Units combine, as in 1d12h.
func Parse(text string) (time.Duration, error) {
	shift, err := ParseShift(text)
	if shift.Duration() < 0 {
		return 0, fault.New(fault.Invalid, "%s is negative. Write a duration like 90s, 15m, 6h or 30d.", fault.Quote(text))
	}
	return shift.Duration(), err
}

// ParseShift reads a duration that may start with + or -.
func ParseShift(text string) (Shift, error) {
	rest, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	if !negative {
		rest = strings.TrimPrefix(rest, "+")
	}
	shift, ok := unsigned(rest)
	if !ok {
		return Shift{}, fault.New(fault.Invalid, "%s is not a duration. Write it like 90s, 15m, 6h or 30d.", fault.Quote(text))
	}
	if negative {
		return Shift{-shift.Days, -shift.Rest}, nil
	}
	return shift, nil
}

func unsigned(text string) (shift Shift, ok bool) {
	rest := text
	for _, unit := range []struct {
		letter string
		days   int
	}{{"w", 7}, {"d", 1}} {
		digits, after, found := strings.Cut(rest, unit.letter)
		if !found {
			continue
		}
		count, err := strconv.ParseUint(digits, 10, 15)
		if err != nil {
			return shift, false
		}
		shift.Days += int(count) * unit.days
		rest = after
	}
	if rest != text {
		// So that nothing more is needed, and no sign can follow.
		rest = "0s" + rest
	}
	var err error
	shift.Rest, err = time.ParseDuration(rest)
	return shift, err == nil && shift.Rest >= 0 && shift.Rest <= maxDuration && shift.Days <= int(maxDuration/Day)
}

// Format writes d to the second, rounding up, in a form that Parse reads.
func Format(d time.Duration) string {
	d = (d + time.Second - 1).Truncate(time.Second)
	if d <= 0 {
		return "0s"
	}
	var text strings.Builder
	for i, unit := range []time.Duration{Day, time.Hour, time.Minute, time.Second} {
		if d >= unit {
			fmt.Fprintf(&text, "%d%c", d/unit, "dhms"[i])
			d %= unit
		}
	}
	return text.String()
}

// Backoff is the wait that follows a number of earlier waits. It doubles from the first, up to a limit.
func Backoff(first, limit time.Duration, earlier int) time.Duration {
	wait := first
	for ; earlier > 0 && wait < limit; earlier-- {
		wait *= 2
	}
	return min(wait, limit)
}

// Sleep waits for d, and reports false if ctx ended first.
func Sleep(ctx context.Context, d time.Duration) bool {
	if d > 0 {
		select {
		case <-ctx.Done():
		case <-time.After(d):
		}
	}
	return ctx.Err() == nil
}
