package posts

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/settings"
)

// The daily cap is kept twice. Acceptance counts planned times, the coming posts
// of repeats among them, so that whatever is accepted has room. Sending counts
// real times, and a post that follows a late one waits until it fits.

const (
	// A post that went out no later than this still counts at its planned time.
	smallLateness = 5 * time.Minute
	// A series has two posts within 24 hours when clocks go forward, and never more.
	maxPerRepeat = 2
	// Within these, a series meets each clock change, and each day of the week.
	fullYear = 373 * duration.Day
	fullWeek = 8 * duration.Day
)

// dailyCap counts a workspace's posts to one network. It reads only when it must, and each thing once.
type dailyCap struct {
	reader               db.Reader
	values               *settings.Values
	workspaceID, network string

	// repeats are those that run.
	repeats    []Repeat
	hasRepeats bool
	// stored has the times of all the posts that can matter, in order.
	stored    []db.Time
	hasStored bool
}

// capOf returns the cap that a plan is held to.
func capOf(r db.Reader, values *settings.Values, proposal *Proposal) *dailyCap {
	if proposal.dryRun != nil {
		return proposal.dryRun.caps[proposal.Post.Network]
	}
	return &dailyCap{reader: r, values: values, workspaceID: proposal.Post.WorkspaceID, network: proposal.Post.Network}
}

// maxWait is how long acceptance may let a post wait for the cap. It leaves half of the late limit for other delays.
func (c *dailyCap) maxWait() time.Duration { return c.values.LateLimit / 2 }

func (c *dailyCap) forgivenLateness() time.Duration { return min(smallLateness, c.maxWait()) }

func (c *dailyCap) loadRepeats() error {
	if c.hasRepeats {
		return nil
	}
	stored, err := c.reader.RunningRepeats(c.workspaceID, c.network)
	if err != nil {
		return err
	}
	c.repeats, err = repeatsOf(stored)
	c.hasRepeats = err == nil
	return err
}

// loadStored saves a query for each of many checks.
func (c *dailyCap) loadStored() (err error) {
	if !c.hasStored {
		c.stored, err = c.reader.CappedTimes(c.workspaceID, c.network, db.Now().Add(-2*duration.Day), Never, c.forgivenLateness())
		c.hasStored = err == nil
	}
	return err
}

// add counts a post that is not stored. It needs loadStored.
func (c *dailyCap) add(at db.Time) {
	place, _ := slices.BinarySearch(c.stored, at+1)
	c.stored = slices.Insert(c.stored, place, at)
}

// within returns the sorted times that lie strictly between two.
func within(times []db.Time, after, before db.Time) []db.Time {
	first, _ := slices.BinarySearch(times, after+1)
	end, _ := slices.BinarySearch(times, before)
	return times[first:end]
}

// isFarOff is a quick test that no 24 hours around a moment can be full.
func (c *dailyCap) isFarOff(at db.Time) (bool, error) {
	after, before := at.Add(-duration.Day), at.Add(duration.Day)
	posts, repeats := len(within(c.stored, after, before)), len(c.repeats)
	var err error
	if c.hasStored {
		err = c.loadRepeats()
		repeats = len(c.repeats)
	} else {
		posts, repeats, err = c.reader.CountCapped(c.workspaceID, c.network, after, before)
	}
	return posts+maxPerRepeat*repeats < c.values.DailyCap, err
}

// around lists in order the times within a day of a moment that count, stored or coming.
func (c *dailyCap) around(at db.Time, forgiven time.Duration) (times []db.Time, err error) {
	after, before := at.Add(-duration.Day), at.Add(duration.Day)
	if c.hasStored {
		times = slices.Clone(within(c.stored, after, before))
	} else if times, err = c.reader.CappedTimes(c.workspaceID, c.network, after, before, forgiven); err != nil {
		return nil, err
	}
	if err := c.loadRepeats(); err != nil {
		return nil, err
	}
	// After downtime, a series still makes a post whose time has just passed.
	oldest := db.Now().Add(-min(c.values.LateLimit, latestOccurrence))
	for i := range c.repeats {
		times = append(times, c.repeats[i].unmade(max(after+1, oldest), before)...)
	}
	slices.Sort(times)
	return within(times, after, before), nil
}

// busiest finds the most of the sorted times that fit in a day, and the last such day's start.
// If all are within a day of some moment, that day can be made to hold the moment too.
func busiest(times []db.Time, day time.Duration) (count int, start db.Time) {
	first := 0
	for last, at := range times {
		for at.Sub(times[first]) >= day {
			first++
		}
		if last-first+1 >= count {
			count = last - first + 1
			start = times[first]
		}
	}
	return count, start
}

func withoutOne(times []db.Time, at db.Time) []db.Time {
	if i := slices.Index(times, at); i >= 0 {
		return slices.Delete(times, i, i+1)
	}
	return times
}

// fullFrom returns the start of 24 hours that leave no room for the post at a time, or 0.
func (c *dailyCap) fullFrom(post *db.Post, at db.Time, before db.Post) (db.Time, error) {
	counted := before.Status == db.Scheduled
	keepsItsPlace := post.SentAt != 0 || counted && before.ScheduledAt == at
	if c.values.DailyCap == 0 || keepsItsPlace {
		return 0, nil
	}
	if farOff, err := c.isFarOff(at); farOff || err != nil {
		return 0, err
	}
	forgiven := c.forgivenLateness()
	if post.Immediate {
		// It is not meant to wait, and a portal tool's post cannot.
		forgiven = 0
	}
	times, err := c.around(at, forgiven)
	if counted {
		times = withoutOne(times, before.ScheduledAt)
	}
	if count, start := busiest(times, duration.Day); count >= c.values.DailyCap {
		return start, err
	}
	return 0, err
}

// checkCap refuses a post, or the series that it starts, if that would make some 24 hours hold more than the cap.
func checkCap(r db.Reader, values *settings.Values, proposal *Proposal, before db.Post) error {
	if values.DailyCap == 0 || proposal.hasRoom {
		return nil
	}
	daily := capOf(r, values, proposal)
	series, err := seriesStartedBy(r, proposal)
	if err != nil {
		return err
	}
	if series != nil {
		return daily.checkSeries(proposal, series)
	}
	at := proposal.Post.ScheduledAt
	start, err := daily.fullFrom(&proposal.Post, at, before)
	if err != nil || start == 0 {
		return err
	}
	return fault.New(fault.QuotaExceeded, "%s Choose another day, or cancel a post.", daily.sayFull(min(start, at)))
}

func (c *dailyCap) sayFull(start db.Time) string {
	counting := ""
	if len(c.repeats) > 0 {
		counting = ", counting the coming posts of repeats"
	}
	return fmt.Sprintf("The daily cap is %d posts to %s in any 24 hours (the daily_cap setting), and the 24 hours from %s are full%s.",
		c.values.DailyCap, c.network, when.Spoken(start.UTC(), c.values.Zone), counting)
}

// checkSeries looks for room for each post of a series that is about to run.
func (c *dailyCap) checkSeries(proposal *Proposal, series *Repeat) error {
	if err := c.loadStored(); err != nil {
		return err
	}
	if err := c.loadRepeats(); err != nil {
		return err
	}
	first := proposal.Post.ScheduledAt
	times := append([]db.Time{first}, c.timesToCheck(series)...)
	c.add(first)
	c.repeats = append(c.repeats, *series)

	var waitsFrom db.Time
	for _, at := range times {
		waits, err := c.checkSeriesAt(at)
		if err != nil {
			return err
		}
		if waits {
			waitsFrom = cmp.Or(waitsFrom, at)
		}
	}
	if waitsFrom != 0 {
		proposal.note("The daily cap is full around %s, when clocks go forward, so from then on "+
			"some posts wait for the time that the clocks skipped. A higher daily_cap avoids that.", when.Spoken(waitsFrom.UTC(), series.zone))
	}
	return nil
}

// timesToCheck lists a series' times for a year. Later weeks are like those, but where a post is stored or another series begins.
func (c *dailyCap) timesToCheck(series *Repeat) []db.Time {
	start := max(series.due(), db.Now())
	checked := start.Add(fullYear)
	times := series.Coming(start, checked)
	marks := slices.Clone(c.stored)
	for i := range c.repeats {
		marks = append(marks, c.repeats[i].NextAt)
	}
	slices.Sort(marks)
	for _, mark := range marks {
		if end := mark.Add(fullWeek); end > checked {
			times = append(times, series.Coming(max(checked, mark.Add(-duration.Day)), end)...)
			checked = end
		}
	}
	return times
}

// checkSeriesAt checks a post that is already counted. It may have to wait, if only a short day leaves it no room.
func (c *dailyCap) checkSeriesAt(at db.Time) (waits bool, err error) {
	if farOff, err := c.isFarOff(at); farOff || err != nil {
		return false, err
	}
	times, err := c.around(at, c.forgivenLateness())
	if err != nil {
		return false, err
	}
	others := withoutOne(times, at)
	count, start := busiest(others, duration.Day)
	if count < c.values.DailyCap {
		return false, nil
	}
	skipped := c.skippedByClocks(at)
	advice := "Choose other days or an earlier repeat.until, cancel a post, or stop a repeat."
	if fitsShortDay(others, at, duration.Day-skipped, c.values.DailyCap) {
		if skipped <= c.maxWait() {
			return true, nil
		}
		advice = "That day is short, since clocks go forward, and late_limit leaves no time to wait. Have a person raise late_limit or daily_cap."
	}
	return false, fault.New(fault.QuotaExceeded, "The repeat's post for %s would have no room. %s %s",
		when.Spoken(at.UTC(), c.values.Zone), c.sayFull(min(start, at)), advice)
}

func fitsShortDay(others []db.Time, at db.Time, day time.Duration, limit int) bool {
	count, _ := busiest(within(others, at.Add(-day), at.Add(day)), day)
	return count < limit
}

// skippedByClocks is the most that any series' clocks go forward within a day of a moment.
func (c *dailyCap) skippedByClocks(at db.Time) (skipped time.Duration) {
	for i := range c.repeats {
		_, earlier := at.Add(-duration.Day).UTC().In(c.repeats[i].zone).Zone()
		_, later := at.Add(duration.Day).UTC().In(c.repeats[i].zone).Zone()
		skipped = max(skipped, time.Duration(later-earlier)*time.Second)
	}
	return skipped
}

// RoomNow is how many posts to a network the daily cap would accept for this moment.
func RoomNow(r db.Reader, caller access.Caller, network string) (int, error) {
	daily := dailyCap{reader: r, values: caller.Settings, workspaceID: caller.Workspace.ID, network: network}
	times, err := daily.around(db.Now(), 0)
	count, _ := busiest(times, duration.Day)
	return max(0, caller.Settings.DailyCap-count), err
}
