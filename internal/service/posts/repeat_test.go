package posts_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

func TestARepeatMakesOnePostOnEachOfItsDates(t *testing.T) {
	for seed, zoneName := range []string{"UTC", "Europe/Berlin", "America/New_York", "Australia/Sydney", "Asia/Kolkata"} {
		asAuthor(t, zoneName, func(a *author) {
			random := rand.New(rand.NewPCG(uint64(seed), 5))
			zone, err := time.LoadLocation(zoneName)
			a.check(err)
			weekdays, hour := random.Perm(7)[:1+random.IntN(7)], 4+random.IntN(20)
			var want []db.Time
			var names []string
			for _, weekday := range weekdays {
				names = append(names, time.Weekday(weekday).String())
			}
			// From 15 March to 9 April, which has a clock change in each zone that has any.
			for date := 15; date <= 40; date++ {
				if at := time.Date(2000, 3, date, hour, 0, 0, 0, zone); slices.Contains(weekdays, int(at.Weekday())) {
					want = append(want, db.At(at))
				}
			}
			first := a.create(repeating(a.requestAt("again", want[0].String()), strings.Join(names, ","), "2000-04-09", zoneName))
			for _, at := range want {
				a.same("the waiting post", a.latestOf(first).ScheduledAt, at)
				time.Sleep(at.Sub(db.Now()))
				a.check(a.Posts.ContinueRepeats())
				a.check(a.Posts.ContinueRepeats())
			}
			running, err := posts.Repeats(a.Store.Reader, first.Scope())
			a.check(err)
			a.same("repeats after the last date", len(running), 0)
			made, err := a.Store.WaitingOccurrences(first.RepeatID)
			a.check(err)
			a.same("posts", len(made), len(want))
		})
	}
}

func TestARepeatFollowsItsWaitingPost(t *testing.T) {
	for name, c := range map[string]struct {
		change func(a *author, id string)
		want   string
	}{
		"edited":    {func(a *author, id string) { a.check(a.edit(id, posts.Edit{Text: new("new")})) }, "new 01-02T09 scheduled"},
		"moved":     {func(a *author, id string) { a.check(a.edit(id, posts.Edit{Time: "2000-01-01T15:00Z"})) }, "old 01-02T09 scheduled"},
		"cancelled": {func(a *author, id string) { a.cancelPost(id) }, "old 01-02T09 scheduled"},
		"a draft":   {func(a *author, id string) { a.check(a.edit(id, posts.Edit{Draft: new(true)})) }, "old 01-01T09 draft"},
		"downtime":  {func(*author, string) { time.Sleep(3*day + 10*time.Hour) }, "old 01-05T09 scheduled"},
	} {
		asAuthor(t, name, func(a *author) {
			first := a.create(repeating(a.request("old", 9*time.Hour), "daily", "", "UTC"))
			c.change(a, first.ID)
			time.Sleep(9 * time.Hour)
			a.check(a.Posts.ContinueRepeats())
			latest := a.latestOf(first)
			a.same("the waiting post", fmt.Sprint(latest.Text, " ", latest.ScheduledAt.UTC().Format("01-02T15 "), latest.Status), c.want)
		})
	}
}

func TestARepeatIsNotLostBehindADuplicate(t *testing.T) {
	asAuthor(t, "duplicates", func(a *author) {
		single, daily := a.request("single", time.Hour), a.request("daily", time.Hour)
		a.create(single)
		a.rejects(repeating(single, "daily", "", "UTC"), fault.Conflict, "does not repeat in this way")
		a.create(repeating(daily, "daily", "", "UTC"))
		a.rejects(repeating(daily, "sat", "", "UTC"), fault.Conflict, "does not repeat in this way")
		_, duplicate, err := a.try(repeating(daily, "daily", "", "UTC"))
		a.check(err)
		a.same("the same rule is a duplicate", duplicate, true)
	})
}
