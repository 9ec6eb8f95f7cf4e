package web

import (
	"cmp"
	"time"

	"postern/db"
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
		view.Label, view.TakesPosts = network.Label, network.Prepare != nil
	}
	return view
}

func (v *visit) accounts() ([]accountView, error) {
	all, err := v.site.Store.Accounts(v.Scope())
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
	account, err := v.site.Store.Account(v.Scope(), id)
	if err != nil {
		return accountView{}, err
	}
	v.seenAccounts[id] = v.site.viewAccount(account)
	return v.seenAccounts[id], nil
}

// postRow is a post as the "posts" template lists it.
type postRow struct {
	db.FoundPost
	Account          accountView
	URL, When, Clock string
	Stuck            bool
}

func (v *visit) row(post db.FoundPost, account accountView) postRow {
	return postRow{
		FoundPost: post, Account: account, URL: v.postPath(post.ID),
		When: cmp.Or(v.Time(post.At), "No time yet"), Clock: v.local(post.At).Format("15:04"),
	}
}

// findPosts searches the visit's workspace.
func (v *visit) findPosts(by db.PostSearch) ([]postRow, db.Cursor, error) {
	by.WorkspaceID = v.Workspace.ID
	found, next, err := v.site.Store.SearchPosts(by)
	if err != nil {
		return nil, next, err
	}
	rows := make([]postRow, len(found))
	for i, post := range found {
		account, err := v.account(post.AccountID)
		if err != nil {
			return nil, next, err
		}
		rows[i] = v.row(post, account)
	}
	return rows, next, nil
}

func (v *visit) postPath(id string) string { return v.Base() + "/posts/" + id }

// dayStart is when a date begins in the workspace's zone. Where a clock change skips midnight, that is 01:00.
func (v *visit) dayStart(date time.Time) db.Time {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, v.Zone())
	if start.Day() != date.Day() {
		_, start = start.ZoneBounds()
	}
	return db.At(start)
}

// With is the page's own address with some of its query changed, given as names and values. It starts the list again.
func (v *visit) With(changes ...string) string {
	query := v.r.URL.Query()
	query.Del("after")
	for i := 0; i+1 < len(changes); i += 2 {
		query.Set(changes[i], changes[i+1])
	}
	return "?" + query.Encode()
}
