package web

import (
	"slices"
	"time"

	"postern/db"
)

func (s *site) routeCalendar() { s.page(inWorkspace+"/calendar", people, s.showCalendar) }

const (
	monthLayout = "2006-01"
	postsInDay  = 4
	// dayWindow is the most posts that one day looks through for an account's.
	dayWindow = 60
)

type calendarPage struct {
	Month          time.Time
	Earlier, Later string
	Accounts       []accountView
	Days           []calendarDay
	Empty          bool
}

type calendarDay struct {
	// Date is midnight in UTC, where every day is as long as the next.
	Date                       time.Time
	Posts                      []postRow
	More, Outside, Today, Past bool
	Coming                     []coming
}

func (s *site) showCalendar(v *visit) error {
	now := v.local(db.Now())
	today := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, time.UTC)
	month, err := time.Parse(monthLayout, v.Field("month"))
	if err != nil {
		month = today.AddDate(0, 0, 1-today.Day())
	}
	next := month.AddDate(0, 1, 0)
	page := calendarPage{Month: month, Earlier: month.AddDate(0, -1, 0).Format(monthLayout), Later: next.Format(monthLayout), Empty: true}
	by := db.PostSearch{
		Statuses:  slices.DeleteFunc(slices.Clone(db.Statuses), func(status db.Status) bool { return status == db.Cancelled }),
		AccountID: v.Field("account"), Limit: postsInDay, Window: dayWindow,
	}
	monday := month.AddDate(0, 0, -(int(month.Weekday())+6)%7)
	for date := monday; date.Before(next) || date.Weekday() != time.Monday; date = date.AddDate(0, 0, 1) {
		// A draft with no time is stored at zero.
		by.From, by.Before = max(v.dayStart(date), 1), max(v.dayStart(date.AddDate(0, 0, 1)), 1)
		rows, rest, err := v.findPosts(by)
		if err != nil {
			return err
		}
		day := calendarDay{date, rows, rest != (db.Cursor{}), date.Month() != month.Month(), date.Equal(today), date.Before(today), nil}
		page.Days, page.Empty = append(page.Days, day), page.Empty && len(rows) == 0 && !day.More
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	if err := v.addComing(&page); err != nil {
		return err
	}
	return v.render("calendar", page)
}
