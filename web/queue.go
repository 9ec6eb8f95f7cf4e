package web

import (
	"cmp"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
)

func (s *site) routeQueue() {
	s.page(inWorkspace+"/queue", people, s.showQueue)
	s.form(inWorkspace+"/queue/slots/{id}", people, s.setSlots, s.showQueue)
	s.form(inWorkspace+"/queue/repeats/{id}/stop", people, s.stopRepeat, s.showQueue)
}

type queuePage struct {
	Slots   []slotsRow
	Repeats []repeatRow
}

type slotsRow struct {
	Account     accountView
	Times, Zone string
}

type repeatRow struct {
	app.Repeat
	Account accountView
}

func (v *visit) postableAccounts() ([]accountView, error) {
	all, err := v.accounts()
	return slices.DeleteFunc(all, func(view accountView) bool { return !view.TakesPosts }), err
}

func (s *site) showQueue(v *visit) error {
	var page queuePage
	all, err := v.postableAccounts()
	if err != nil {
		return err
	}
	for _, account := range all {
		slots, err := posts.SlotsOf(s.Store.Reader, account.ID)
		if err != nil {
			return err
		}
		row := slotsRow{Account: account, Times: strings.Join(slots.Lines(), "\n")}
		if zone := cmp.Or(slots.Zone, v.Settings.Zone); zone != nil {
			row.Zone = zone.String()
		}
		if account.ID == v.r.PathValue("id") {
			row.Times, row.Zone = v.Field("times"), v.Field("timezone")
		}
		page.Slots = append(page.Slots, row)
	}
	repeats, err := app.ListRepeats.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	for _, repeat := range repeats {
		account, err := v.account(repeat.AccountID)
		if err != nil {
			return err
		}
		page.Repeats = append(page.Repeats, repeatRow{repeat, account})
	}
	return v.render("queue", page)
}

func (s *site) setSlots(v *visit) error {
	lines := slices.DeleteFunc(strings.Split(v.Field("times"), "\n"), func(line string) bool { return strings.TrimSpace(line) == "" })
	slots := app.Slots{AccountID: v.r.PathValue("id"), Times: lines, Timezone: strings.TrimSpace(v.Field("timezone"))}
	if _, err := app.SetSlots.Do(v.r.Context(), v.call, slots); err != nil {
		return err
	}
	return v.done(v.Base()+"/queue", "The slots are saved. Posts keep the times that they have.")
}

func (s *site) stopRepeat(v *visit) error {
	stopped, err := app.StopRepeat.Do(v.r.Context(), v.call, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/queue", stopped.Message)
}

// coming is what a calendar shows that is no post yet: a free slot, or what a repeat will make.
type coming struct {
	Account          accountView
	Clock, Text, URL string
	Repeats          bool

	at db.Time
}

// addComing fills in the days from today on.
func (v *visit) addComing(page *calendarPage) error {
	repeats, err := posts.Repeats(v.site.Store.Reader, v.Scope())
	if err != nil {
		return err
	}
	for _, account := range page.Accounts {
		if only := v.Field("account"); only != "" && only != account.ID {
			continue
		}
		slots, err := posts.SlotsOf(v.site.Store.Reader, account.ID)
		if err != nil {
			return err
		}
		for i := range page.Days {
			day := &page.Days[i]
			from, before := v.dayStart(day.Date), v.dayStart(day.Date.AddDate(0, 0, 1))
			for _, repeat := range repeats {
				if repeat.AccountID != account.ID || repeat.IsDraft() {
					continue
				}
				for _, at := range repeat.Coming(from, before) {
					day.Coming = append(day.Coming, coming{account, v.local(at).Format("15:04"), repeat.Text, v.Base() + "/queue", true, at})
				}
			}
			free, err := slots.Free(v.site.Store.Reader, v.Caller, account.Account, from-1, before, maxPostsInDay)
			if err != nil {
				return err
			}
			for _, at := range free {
				day.Coming = append(day.Coming, coming{account, v.local(at).Format("15:04"), "", v.Base() + "/compose?time=" + v.timeField(at) + "&account=" + account.ID, false, at})
			}
		}
	}
	for i := range page.Days {
		day := &page.Days[i]
		// Repeats will go out, so a crowded day drops free slots first.
		slices.SortStableFunc(day.Coming, func(a, b coming) int {
			switch {
			case a.Repeats == b.Repeats:
				return cmp.Compare(a.at, b.at)
			case a.Repeats:
				return -1
			}
			return 1
		})
		day.Coming = day.Coming[:min(len(day.Coming), maxPostsInDay)]
		page.Empty = page.Empty && (len(day.Coming) == 0 || !day.Coming[0].Repeats)
	}
	return nil
}
