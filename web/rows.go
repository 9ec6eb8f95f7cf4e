package web

import (
	"cmp"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/posts"
)

// accountView is an account as the "mark" and "account" templates show it.
type accountView struct {
	db.Account
	// Label names its network, and Title the account itself.
	Label, Title string
	TakesPosts   bool
}

func (s *site) viewAccount(account db.Account) accountView {
	view := accountView{Account: account, Label: account.Network, Title: cmp.Or(account.Handle, account.Name, account.ID)}
	if network := s.Networks.Find(account.Network); network != nil {
		view.Label, view.TakesPosts = network.Label, network.TakesPosts()
	}
	return view
}

func (v *visit) accounts() ([]accountView, error) {
	all, err := v.call.Reader.Accounts(v.Scope())
	views := make([]accountView, len(all))
	for i, account := range all {
		views[i] = v.site.viewAccount(account)
	}
	return views, err
}

// account finds one, removed or not, reading each only once in a visit.
func (v *visit) account(id string) (accountView, error) {
	if view, known := v.seenAccounts[id]; known {
		return view, nil
	}
	account, err := v.call.Reader.Account(v.Scope(), id)
	if err != nil {
		return accountView{}, err
	}
	v.seenAccounts[id] = v.site.viewAccount(account)
	return v.seenAccounts[id], nil
}

// postRow is a post as the "posts" template lists it.
type postRow struct {
	*db.PostSummary
	Account                    accountView
	Excerpt, Path, When, Clock string
	Stuck                      bool
}

func (v *visit) rows(page *posts.Page) []postRow {
	rows := make([]postRow, len(page.Posts))
	for i := range page.Posts {
		post := &page.Posts[i]
		rows[i] = postRow{
			PostSummary: post, Account: v.site.viewAccount(page.Accounts[post.AccountID]),
			Excerpt: fault.Clip(cmp.Or(post.Text, post.Title), 300), Path: v.postPath(post.ID),
			When: cmp.Or(v.Time(post.ScheduledAt), "No time yet"), Clock: v.local(post.ScheduledAt).Format("15:04"),
		}
	}
	return rows
}

// listPosts also gives the cursor of the next page, or "" on the last.
func (v *visit) listPosts(query posts.Query) (rows []postRow, next string, err error) {
	page, err := app.ListPosts.Do(v.r.Context(), v.call, query)
	if err != nil {
		return nil, "", err
	}
	return v.rows(page), page.Next, nil
}

func (v *visit) postPath(id string) string { return v.Base() + "/posts/" + id }

func (v *visit) dayStart(date time.Time) db.Time { return db.At(when.DayStart(date, v.Zone())) }

// With is the page's own address with some of its query changed, given as names and values. It starts the list again.
func (v *visit) With(changes ...string) string {
	query := v.r.URL.Query()
	query.Del("after")
	for i := 0; i+1 < len(changes); i += 2 {
		query.Set(changes[i], changes[i+1])
	}
	return "?" + query.Encode()
}
