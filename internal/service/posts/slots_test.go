package posts_test

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

func (a *author) queue(text string) db.Post {
	a.t.Helper()
	return a.create(a.requestAt(text, posts.NextSlot))
}

func TestWhichSlotIsNext(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(*author)
		want    string
	}{
		"the first":             {func(*author) {}, "01-01T09"},
		"past a post":           {func(a *author) { a.create(a.request("taken", 9*time.Hour+30*time.Second)) }, "01-01T17"},
		"past a draft":          {func(a *author) { a.create(asDraft(a.request("taken", 9*time.Hour))) }, "01-01T17"},
		"a cancelled post's":    {func(a *author) { a.cancelPost(a.queue("cancelled").ID) }, "01-01T09"},
		"past the agent's hold": {func(a *author) { a.Set("hold", "10h") }, "01-01T17"},
		"past a full day":       {func(a *author) { a.Set("daily_cap", "1"); a.queue("first") }, "01-02T09"},
		"past a coming repeat": {func(a *author) {
			a.create(repeating(a.request("daily", 9*time.Hour), "daily", "", "UTC"))
			a.queue("first")
		}, "01-02T17"},
	} {
		asAuthor(t, name, func(a *author) {
			a.setSlots("UTC", "daily 09:00 17:00")
			c.prepare(a)
			a.same("the slot", a.asAgent().queue("hello").ScheduledAt.UTC().Format("01-02T15"), c.want)
		})
	}
	asAuthor(t, "none", func(a *author) { a.rejects(a.requestAt("hello", posts.NextSlot), fault.Invalid, "no queue slots") })
}

func TestQueuedPostsFillTheSlotsInOrderAndWithinTheCap(t *testing.T) {
	for seed := range 6 {
		asAuthor(t, fmt.Sprint("seed ", seed), func(a *author) {
			random := rand.New(rand.NewPCG(uint64(seed), 4))
			limit := 1 + seed%3
			a.Set("daily_cap", fmt.Sprint(limit))
			a.Set("timezone", "Europe/Berlin")
			zone := a.caller().Settings.Zone
			time.Sleep(82 * day) // to three days before the clocks go forward
			isSlot := map[int]bool{}
			var lines []string
			for range 4 {
				hour := 4 + random.IntN(20)
				isSlot[hour] = true
				lines = append(lines, fmt.Sprintf("daily %d:00", hour))
			}
			a.setSlots("", lines...)
			var taken []time.Time
			for at := time.Now().Add(time.Hour); len(taken) < 15; at = at.Add(time.Hour) {
				if isSlot[at.In(zone).Hour()] && fitsCap(append(taken, at), limit, zone) {
					taken = append(taken, at)
					a.same("the slot", a.queue(fmt.Sprint("post ", len(taken))).ScheduledAt, db.At(at))
				}
			}
		})
	}
}
