package posts

import (
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
)

// No clock change skips more than two hours.
const shortestDay = 22 * time.Hour

// capDay is the period that the daily cap counts: 24 hours, less what the clocks of any of
// its zones skip in them. So posts that are a local day apart never count against each other.
type capDay []*time.Location

func (d capDay) with(zone *time.Location) capDay {
	if zone == nil || slices.Contains(d, zone) {
		return d
	}
	return append(d, zone)
}

// lengthBefore is the length of the day that ends at a moment.
func (d capDay) lengthBefore(end db.Time) time.Duration {
	length := duration.Day
	for _, zone := range d {
		_, offsetAtStart := end.Add(-duration.Day).UTC().In(zone).Zone()
		_, offsetAtEnd := end.UTC().In(zone).Zone()
		skipped := time.Duration(offsetAtEnd-offsetAtStart) * time.Second
		length = min(length, duration.Day-skipped)
	}
	return max(length, shortestDay)
}

// busiest finds the day that holds a new post and the most others. It returns their
// number and the day's first post. The other posts' times must be sorted.
func (d capDay) busiest(others []db.Time, at db.Time) (count int, start db.Time) {
	start = at
	later := between(others, at, at.Add(duration.Day))
	for _, end := range append([]db.Time{at}, later...) {
		// Most days can be ruled out before their length is worked out.
		if len(between(others, end.Add(-duration.Day), end+1)) <= count {
			continue
		}
		dayBefore := end.Add(-d.lengthBefore(end))
		inDay := between(others, dayBefore, end+1)
		if at > dayBefore && len(inDay) > count {
			count = len(inDay)
			start = min(inDay[0], at)
		}
	}
	return count, start
}

// between returns the sorted times that lie strictly between two.
func between(times []db.Time, after, before db.Time) []db.Time {
	first, _ := slices.BinarySearch(times, after+1)
	end, _ := slices.BinarySearch(times, before)
	return times[first:end]
}
