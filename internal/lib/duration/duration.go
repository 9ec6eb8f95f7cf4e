// Package duration reads and writes durations as people do (90s, 15m, 6h, 30d, 2w), and waits them out.
package duration

import (
	"cmp"
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/lazy"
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

// A shift is a sign, weeks, days, and then what time.ParseDuration reads.
var shiftForm = lazy.Regexp(`^([+-]?)(?:(\d{1,5})w)?(?:(\d{1,5})d)?([^+-]*)$`)

// ParseShift reads a duration that may start with + or -.
func ParseShift(text string) (Shift, error) {
	notDuration := func() error {
		return fault.New(fault.Invalid, "%s is not a duration. Write it like 90s, 15m, 6h or 30d.", fault.Quote(text))
	}
	match := shiftForm().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil || match[0] == match[1] {
		return Shift{}, notDuration()
	}
	weeks, _ := strconv.Atoi(match[2]) // an absent part is 0
	days, _ := strconv.Atoi(match[3])
	days += 7 * weeks
	rest, err := time.ParseDuration(cmp.Or(match[4], "0"))
	if err != nil || rest > maxDuration || days > int(maxDuration/Day) {
		return Shift{}, notDuration()
	}
	if match[1] == "-" {
		return Shift{-days, -rest}, nil
	}
	return Shift{days, rest}, nil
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

// WholeSeconds rounds up, so that whoever is told to wait does not come back too soon.
func WholeSeconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }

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
