package app

import (
	"postern/internal/service/access"
	"postern/internal/service/posts"
)

// Drafts is a page of them, for a person to decide on.
type Drafts struct {
	posts.DraftPage
	// Trouble is set if other posts or accounts need the person too. It never is for a reviewer.
	Trouble bool
}

// ListDrafts reads a page of drafts, by batch.
var ListDrafts = read("list_drafts", access.Person, func(call *Call, query posts.DraftQuery) (drafts Drafts, err error) {
	// Each draft needs its account, which this reader has in memory.
	r, err := call.App.Store.Recent()
	if err != nil {
		return drafts, err
	}
	if drafts.DraftPage, err = call.App.Posts.PageOfDrafts(r, call.Caller, query); err != nil || call.Reviewer {
		return drafts, err
	}
	drafts.Trouble, err = posts.AnyTrouble(r, call.Caller)
	return drafts, err
})
