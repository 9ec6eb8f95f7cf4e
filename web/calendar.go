package web

import (
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
)

func (s *site) routeCalendar() { s.page(inWorkspace+"/calendar", people, s.showCalendar) }

const (
	monthLayout   = "2006-01"
	maxPostsInDay = 4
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
	if err != nil || month.Year() < 1970 || month.Year() > 9998 {
		month = today.AddDate(0, 0, 1-today.Day())
	}
	next := month.AddDate(0, 1, 0)
	page := calendarPage{
		Month: month, Earlier: month.AddDate(0, -1, 0).Format(monthLayout), Later: next.Format(monthLayout), Empty: true,
	}
	query := posts.Query{Statuses: app.StatusesExcept(db.Cancelled), AccountID: v.Field("account"), Limit: maxPostsInDay}
	monday := month.AddDate(0, 0, -(int(month.Weekday())+6)%7)
	for date := monday; date.Before(next) || date.Weekday() != time.Monday; date = date.AddDate(0, 0, 1) {
		query.From = date.Format(time.DateOnly)
		query.To = query.From
		rows, rest, err := v.listPosts(query)
		if err != nil {
			return err
		}
		page.Days = append(page.Days, calendarDay{
			Date: date, Posts: rows, More: rest != "",
			Outside: date.Month() != month.Month(), Today: date.Equal(today), Past: date.Before(today),
		})
		page.Empty = page.Empty && len(rows) == 0
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	if err := v.addComing(&page); err != nil {
		return err
	}
	return v.render("calendar", page)
}
