package posts

import (
	"postern/db"
	"postern/internal/service/access"
)

// Published reads the posts that are posted, newest first; with a remoteID, only the one that has it.
func Published(r db.Reader, caller access.Caller, query Query, remoteID string) (*Page, error) {
	return readPage(r, caller, query, func(filter db.PostFilter) ([]db.PostSummary, error) { return r.Published(filter, remoteID) })
}

// Top reads the posts sent since query.From that have the most likes, comments and shares.
func Top(r db.Reader, caller access.Caller, query Query) (*Page, error) {
	return readPage(r, caller, query, r.TopPosts)
}
