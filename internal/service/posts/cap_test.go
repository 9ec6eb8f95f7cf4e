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

// fitsCap is the rule, written the slow way: no day that ends at a post holds too many.
func fitsCap(times []time.Time, limit int, zone *time.Location) bool {
	for _, end := range times {
		start := end.Add(-day)
		_, offsetBefore := start.In(zone).Zone()
		if _, offset := end.In(zone).Zone(); offset > offsetBefore {
			start = start.Add(time.Hour)
		}
		count := 0
		for _, at := range times {
			if at.After(start) && !at.After(end) {
				count++
			}
		}
		if count > limit {
			return false
		}
	}
	return true
}

func TestTheCapAcceptsExactlyWhatFitsAndADryRunAgrees(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	// Berlin's clocks go forward on 26 March 2000, and back on 29 October.
	starts := []time.Time{time.Date(2000, 3, 24, 0, 0, 0, 0, time.UTC), time.Date(2000, 10, 27, 0, 0, 0, 0, time.UTC)}
	for seed := range 12 {
		asAuthor(t, fmt.Sprint("seed ", seed), func(a *author) {
			random := rand.New(rand.NewPCG(uint64(seed), 3))
			limit := 1 + seed%3
			a.Set("daily_cap", fmt.Sprint(limit))
			a.Set("timezone", berlin.String())
			var accepted []time.Time
			var requests []posts.Request
			var fits []bool
			dryRun := posts.NewDryRun(a.Store.Reader, a.caller())
			for i := range 60 {
				// Most times are about a day apart, where the day's length decides.
				at := starts[seed%4/3].Add(time.Duration(random.IntN(5))*day + time.Duration(random.IntN(8))*30*time.Minute)
				requests = append(requests, a.requestAt(fmt.Sprint("post ", i), at.Format(time.RFC3339)))
				fits = append(fits, fitsCap(append(accepted, at), limit, berlin))
				if fits[i] {
					accepted = append(accepted, at)
				}
				problems, err := dryRun.Admit(a.propose(requests[i]))
				a.check(err)
				a.same("the dry run accepts "+*requests[i].Time, len(problems) == 0, fits[i])
			}
			for i, request := range requests {
				if fits[i] {
					a.create(request)
				} else {
					a.rejects(request, fault.QuotaExceeded, "daily cap")
				}
			}
		})
	}
}

func TestWhatTheCapCounts(t *testing.T) {
	asAuthor(t, "a cap of one", func(a *author) {
		a.Set("daily_cap", "1")
		a.create(asDraft(a.request("a draft", time.Hour)))
		a.cancelPost(a.create(a.request("cancelled", time.Hour)).ID)
		post := a.create(a.request("counted", time.Hour))
		room, err := posts.RoomNow(a.Store.Reader, a.caller(), "practice")
		a.check(err)
		a.same("room", room, 0)
		a.rejects(a.request("one too many", day+time.Hour-time.Second), fault.QuotaExceeded, "daily cap is 1")
		a.check(a.edit(post.ID, posts.Edit{Time: "2000-01-01T02:00Z"}))
		a.create(a.request("a day later", day+2*time.Hour))
		a.refused(a.edit(post.ID, posts.Edit{Time: "2000-01-01T02:01Z"}), fault.QuotaExceeded, "daily cap is 1")
	})
}

func TestRepeatsThatFillTheCapStayOnTimeWhenClocksChange(t *testing.T) {
	for name, c := range map[string]struct {
		zone, first, until string
		days               int
	}{
		"forward":                 {"Europe/Berlin", "2000-03-25", "", 4},
		"forward on the last day": {"Europe/Berlin", "2000-03-25", "2000-03-26", 2},
		"back":                    {"Europe/Berlin", "2000-10-28", "", 3},
		"by half an hour":         {"Australia/Lord_Howe", "2000-08-26", "", 3},
	} {
		asAuthor(t, name, func(a *author) {
			a.Set("daily_cap", "5")
			// One of the times is skipped when the clocks go forward.
			var waiting []db.Post
			for _, clock := range []string{"01:30", "02:15", "09:00", "09:00", "23:30"} {
				request := a.requestAt(fmt.Sprint("daily ", len(waiting)), c.first+"T"+clock)
				waiting = append(waiting, a.create(repeating(request, "daily", c.until, c.zone)))
			}
			a.rejects(repeating(a.requestAt("sixth", c.first+"T12:00"), "daily", c.until, c.zone), fault.QuotaExceeded, "daily cap is 5")
			for date := range c.days {
				for i, post := range waiting {
					a.RunAfter(max(0, post.ScheduledAt.Sub(db.Now())), 3*time.Second)
					if sent := a.post(post.ID); sent.Status != db.Posted {
						a.t.Fatalf("the post for %s is still %s", post.ScheduledAt, sent.Status)
					}
					if date < c.days-1 {
						waiting[i] = a.latestOf(post)
					}
				}
			}
		})
	}
}

func TestAShortDayLetsNoMoreThanTheCapOut(t *testing.T) {
	asAuthor(t, "after a late day", func(a *author) {
		a.Set("daily_cap", "1")
		first := a.create(repeating(a.requestAt("daily", "2000-03-25T09:00"), "daily", "", "Europe/Berlin"))
		a.RunAfter(first.ScheduledAt.Sub(db.Now())+30*time.Minute, 3*time.Second)
		second := a.latestOf(first)
		a.RunAfter(23*time.Hour-time.Minute, 3*time.Second)
		a.same("just under 23 hours later", a.post(second.ID).Status, db.Scheduled)
		a.RunAfter(time.Minute, 3*time.Second)
		a.same("23 hours later", a.post(second.ID).Status, db.Posted)
	})
}
