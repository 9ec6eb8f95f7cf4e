package posts_test

import (
	"encoding/json"
	"testing"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
	"postern/internal/test/platformtest"
)

const day = duration.Day

var toAgent = phrase.Audience{Kind: phrase.Agent}

// author is one caller at a desk, at first a person. The clock starts on Saturday 1 January 2000, at midnight UTC.
type author struct {
	*desk
	who who
}

func asAuthor(t *testing.T, name string, test func(*author)) {
	t.Run(name, func(t *testing.T) {
		atDesk(t, func(d *desk) { test(&author{d, aPerson}) })
	})
}

func (a *author) asAgent() *author { return &author{a.desk, who{access.Publish, db.NewID()}} }

func (a *author) caller() access.Caller { return a.desk.caller(a.who) }

// request asks for a text post after a while, or with 0 for now.
func (a *author) request(text string, after time.Duration) posts.Request {
	request := posts.Request{AccountID: a.account, Content: db.Content{Text: text}}
	if after != 0 {
		request.Time = new(apptest.In(after))
	}
	return request
}

func (a *author) requestAt(text, at string) posts.Request {
	request := a.request(text, 0)
	request.Time = &at
	return request
}

func (a *author) propose(request posts.Request) *posts.Proposal {
	a.t.Helper()
	proposal, err := a.Posts.Propose(a.t.Context(), a.caller(), request)
	a.check(err)
	return proposal
}

func (a *author) try(request posts.Request) (proposal *posts.Proposal, duplicate bool, err error) {
	a.t.Helper()
	proposal, caller := a.propose(request), a.caller()
	err = a.Store.Write(func(tx *db.Tx) (err error) {
		err = a.Posts.Create(tx, caller, proposal)
		duplicate = proposal.Duplicate
		return err
	})
	return proposal, duplicate, err
}

// create wants a new post.
func (a *author) create(request posts.Request) db.Post {
	a.t.Helper()
	proposal, duplicate, err := a.try(request)
	a.check(err)
	if duplicate {
		a.t.Fatalf("%q was taken for a duplicate", request.Content.Text)
	}
	return proposal.Post
}

func (a *author) rejects(request posts.Request, code fault.Code, words string) {
	a.t.Helper()
	_, _, err := a.try(request)
	a.refused(err, code, words)
}

func (a *author) edit(id string, edit posts.Edit) error {
	_, store, err := a.Posts.Update(a.t.Context(), a.caller(), id, edit)
	if err != nil {
		return err
	}
	return a.Store.Write(store)
}

func (a *author) cancelPost(id string) {
	a.t.Helper()
	a.check(a.do(a.who, a.Posts.Cancel, id))
}

// latestOf is the post that a repeat made last.
func (a *author) latestOf(first db.Post) db.Post {
	a.t.Helper()
	repeat, err := posts.RepeatOf(a.Store.Reader, &first)
	a.check(err)
	return a.post(repeat.PostID)
}

func (a *author) photo(size int) []db.Attachment {
	return []db.Attachment{{Path: a.Agent().Upload("image/jpeg", platformtest.JPEG(size, size))}}
}

func (a *author) setSlots(zone string, lines ...string) {
	caller := a.caller()
	account, err := a.Store.Account(caller.Scope(), a.account)
	a.check(err)
	a.Write(func(tx *db.Tx) error { return a.Posts.SetSlots(tx, caller, account, lines, zone) })
}

func (a *author) same(what string, got, want any) {
	a.t.Helper()
	if got != want {
		a.t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func withKey(request posts.Request, key string) posts.Request {
	request.Key = key
	return request
}

func withOption(request posts.Request, name, value string) posts.Request {
	request.Content.Options = map[string]json.RawMessage{name: json.RawMessage(value)}
	return request
}

func asDraft(request posts.Request) posts.Request {
	request.Draft = true
	return request
}

func repeating(request posts.Request, days, until, zone string) posts.Request {
	request.Repeat = &posts.RepeatRequest{Days: days, Until: until}
	request.Timezone = zone
	return request
}
