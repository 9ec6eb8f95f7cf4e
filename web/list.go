package web

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
)

func (s *site) routeList() { s.page(inWorkspace+"/posts", people, s.showList) }

const (
	pageRows = 50
	// searchWindow is the most rows that one page looks through.
	searchWindow = 2500
)

// listView is a tab of the list.
type listView struct {
	Name, Label string
	statuses    []db.Status
	newestFirst bool
}

var listViews = []listView{
	{"all", "All", db.Statuses, true},
	{"scheduled", "Upcoming", []db.Status{db.Scheduled, db.Processing}, false},
	{"draft", "Drafts", []db.Status{db.Draft}, false},
	{"posted", "Sent", []db.Status{db.Posted, db.HandedOver}, true},
	{"failed", "Failed", []db.Status{db.Failed}, true},
	{"unconfirmed", "Unconfirmed", []db.Status{db.Unconfirmed}, true},
	{"cancelled", "Cancelled", []db.Status{db.Cancelled}, true},
}

type listPage struct {
	Views    []listView
	View     listView
	Accounts []accountView
	Posts    []postRow
	Filtered bool
	More     more
}

// more is the link to the rest of a list, for the "more" template.
type more struct{ URL, Label string }

func (v *visit) more(after string, shown int) more {
	if shown < pageRows {
		return more{v.With("after", after), "Search further"}
	}
	return more{v.With("after", after), "Next page"}
}

func (s *site) showList(v *visit) (err error) {
	page := listPage{Views: listViews, View: listViews[max(0, slices.IndexFunc(listViews, func(l listView) bool { return l.Name == v.Field("view") }))]}
	by := db.PostSearch{
		Statuses: page.View.statuses, NewestFirst: page.View.newestFirst, Limit: pageRows, Window: searchWindow,
		AccountID: v.Field("account"), Text: fault.Clip(strings.TrimSpace(v.Field("q")), 200),
	}
	if day, err := time.Parse(time.DateOnly, v.Field("day")); err == nil {
		by.From, by.Before, by.NewestFirst = v.dayStart(day), v.dayStart(day.AddDate(0, 0, 1)), false
	}
	_, _ = fmt.Sscanf(v.Field("after"), "%d.%d", &by.After.At, &by.After.Seq) // with none, the list starts
	page.Filtered = by.AccountID != "" || by.Text != "" || by.Before != 0
	var next db.Cursor
	if page.Posts, next, err = v.findPosts(by); err != nil {
		return err
	}
	if next != (db.Cursor{}) {
		page.More = v.more(fmt.Sprintf("%d.%d", next.At, next.Seq), len(page.Posts))
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	return v.render("list", page)
}
