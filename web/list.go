package web

import (
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

func (s *site) routeList() { s.page(inWorkspace+"/posts", people, s.showList) }

const pageRows = 50

// listView is a tab of the list.
type listView struct {
	Name, Label string
	statuses    []db.Status
	newestFirst bool
}

var listViews = []listView{
	{"all", "All", nil, true},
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
	Next     string
}

func (s *site) showList(v *visit) (err error) {
	chosen := slices.IndexFunc(listViews, func(view listView) bool { return view.Name == v.Field("view") })
	page := listPage{Views: listViews, View: listViews[max(0, chosen)]}
	query := posts.Query{
		Statuses: page.View.statuses, NewestFirst: page.View.newestFirst, After: v.Field("after"), Limit: pageRows,
		AccountID: v.Field("account"), Text: fault.Clip(strings.TrimSpace(v.Field("q")), 200),
	}
	if _, err := time.Parse(time.DateOnly, v.Field("day")); err == nil {
		query.From = v.Field("day")
		query.To = query.From
		query.NewestFirst = false
	}
	page.Filtered = query.AccountID != "" || query.Text != "" || query.From != ""
	if page.Posts, page.Next, err = v.listPosts(query); err != nil {
		return err
	}
	if page.Accounts, err = v.accounts(); err != nil {
		return err
	}
	return v.render("list", page)
}
