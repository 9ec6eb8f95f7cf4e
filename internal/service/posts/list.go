package posts

import (
	"errors"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
)

// Query chooses posts, in a caller's own words. Empty fields match all.
type Query struct {
	Platform, AccountID, BatchID string
	From, To, Timezone           string
	// After is the id of the last post of the page before.
	After string
	Limit int
}

// Page is some posts, with what is needed to show them.
type Page struct {
	Posts []db.PostSummary
	// Accounts has removed ones too, since their posts remain.
	Accounts map[string]db.Account
	Zone     *time.Location
}

// List reads posts of the given statuses by their time, earliest first.
func List(r db.Reader, caller access.Caller, query Query, statuses ...db.Status) (*Page, error) {
	return readPage(r, caller, query, func(filter db.PostFilter) ([]db.PostSummary, error) { return r.Posts(filter, statuses...) })
}

// History reads the posts of which something went out, or may have, newest first.
func History(r db.Reader, caller access.Caller, query Query) (*Page, error) {
	return readPage(r, caller, query, r.History)
}

func readPage(r db.Reader, caller access.Caller, query Query, read func(db.PostFilter) ([]db.PostSummary, error)) (_ *Page, err error) {
	page := &Page{Accounts: map[string]db.Account{}}
	if page.Zone, err = when.Zone(query.Timezone, caller.Settings.Zone); err != nil {
		return nil, fault.New(fault.Invalid, "timezone: %v", err)
	}
	filter := db.PostFilter{
		Scope: caller.Scope(), Network: query.Platform, AccountID: strings.ToLower(query.AccountID),
		BatchID: query.BatchID, After: strings.ToLower(query.After), Limit: query.Limit,
	}
	if filter.From, err = page.bound("from", query.From); err != nil {
		return nil, err
	}
	if filter.To, err = page.bound("to", query.To); err != nil {
		return nil, err
	}
	if filter.To != 0 && filter.From > filter.To {
		return nil, fault.New(fault.Invalid, "from is later than to. Swap them.")
	}
	if err := page.addAccount(r, filter.Scope, filter.AccountID); err != nil {
		return nil, err
	}
	if page.Posts, err = read(filter); errors.Is(err, db.ErrNotFound) {
		return nil, fault.New(fault.NotFound, "after: post %s was not found; it may have been deleted. Use the id of another row, or from.", fault.Quote(query.After))
	}
	for i := range page.Posts {
		err = errors.Join(err, page.addAccount(r, filter.Scope, page.Posts[i].AccountID))
	}
	return page, err
}

func (p *Page) addAccount(r db.Reader, scope db.Scope, id string) (err error) {
	if _, known := p.Accounts[id]; known || id == "" {
		return nil
	}
	if p.Accounts[id], err = r.Account(scope, id); errors.Is(err, db.ErrNotFound) {
		return accounts.NotFound(id)
	}
	return err
}

func (p *Page) bound(argument, text string) (db.Time, error) {
	if text == "" {
		return 0, nil
	}
	at, err := when.Bound(text, p.Zone, argument == "to")
	if err != nil {
		return 0, fault.New(fault.Invalid, "%s: %v", argument, err)
	}
	return max(db.At(at), 1), nil
}
