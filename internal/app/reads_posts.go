package app

import (
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/posts"
)

// GetPost reads the post that has an id.
var GetPost = read("get_post", access.Read, func(call *Call, id string) (Post, error) {
	post, err := posts.Get(call.Reader, call.Scope(), id)
	if err != nil {
		return Post{}, err
	}
	return ShowPost(call, &post)
})

// ListPosts reads a page of posts by their scheduled time.
var ListPosts = read("list_scheduled_posts", access.Read, func(call *Call, query posts.Query) (*posts.Page, error) {
	return posts.List(call.Reader, call.Caller, query)
})

// ListHistory reads a page of the posts of which something went out, or may have, newest first.
var ListHistory = read("list_content_history", access.Read, func(call *Call, query posts.Query) (*posts.Page, error) {
	query.Statuses = StatusesExcept(db.Processing)
	query.Sent = true
	query.NewestFirst = true
	return posts.List(call.Reader, call.Caller, query)
})

// ListRepeats lists the repeats that have not ended.
var ListRepeats = read("list_repeats", access.Read, func(call *Call, _ None) ([]Repeat, error) {
	repeats, err := posts.Repeats(call.Reader, call.Scope())
	rows := make([]Repeat, len(repeats))
	for i, repeat := range repeats {
		rows[i] = Repeat{
			ID: repeat.ID, AccountID: repeat.AccountID, Rule: repeat.Rule(), Draft: repeat.IsDraft(), PostID: repeat.PostID,
			NextAt: repeat.NextAt, Description: fault.Clip(repeat.Text, 120), CreatedBy: repeat.Author,
		}
	}
	return rows, err
})

// StatusesExcept lists every status but one.
func StatusesExcept(left db.Status) []db.Status {
	return slices.DeleteFunc(slices.Clone(db.Statuses), func(status db.Status) bool { return status == left })
}
