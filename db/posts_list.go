package db

import "strings"

// PostSummary is the columns that a list shows.
type PostSummary struct {
	ID, AccountID, Network         string
	Status                         Status
	ScheduledAt, SentAt, CreatedAt Time
	NeedsApproval                  bool
	Title, Text, Error             string
	MediaType, MediaPath           string
	BatchID, RepeatID, CreatedVia  string
	RemoteID, URL, Author          string
}

const selectSummaries = `SELECT id, account_id, network, status, scheduled_at, sent_at, created_at, needs_approval,
	title, text, error, media_type, media_path, batch_id, repeat_id, created_via, remote_id, url, author FROM posts`

func (p *PostSummary) fields() []any {
	return []any{
		&p.ID, &p.AccountID, &p.Network, &p.Status, &p.ScheduledAt, &p.SentAt, &p.CreatedAt, &p.NeedsApproval,
		&p.Title, &p.Text, &p.Error, &p.MediaType, &p.MediaPath, &p.BatchID, &p.RepeatID, &p.CreatedVia, &p.RemoteID, &p.URL, &p.Author,
	}
}

// PostFilter chooses posts. Empty fields match all.
type PostFilter struct {
	Scope                       Scope
	Network, AccountID, BatchID string
	From, To                    Time
	// After is the id of the last post of the page before.
	After string
	Limit int
}

type position struct {
	at  Time
	seq int64
}

func (p *position) fields() []any { return []any{&p.at, &p.seq} }

// where filters on a time column. It returns ErrNotFound if After is no post in scope.
func (r Reader) where(by PostFilter, timeColumn, beyond string) (filter, error) {
	f := by.Scope.where()
	if by.After != "" {
		last, err := one[position](r, `SELECT `+timeColumn+`, seq FROM posts`+f.sql+` AND id = ?`, append(f.args, by.After)...)
		if err != nil {
			return f, err
		}
		f.and(true, "("+timeColumn+", seq) "+beyond+" (?, ?)", last.at, last.seq)
	}
	f.and(by.Network != "", "network = ?", by.Network)
	f.and(by.AccountID != "", "account_id = ?", by.AccountID)
	f.and(by.BatchID != "", "batch_id = ?", by.BatchID)
	f.and(by.From != 0 || by.To != 0, timeColumn+" >= ?", max(by.From, 1))
	f.and(by.To != 0, timeColumn+" <= ?", by.To)
	return f, nil
}

// Posts lists posts of the given statuses by their time, earliest first.
func (r Reader) Posts(by PostFilter, statuses ...Status) ([]PostSummary, error) {
	f, err := r.where(by, "scheduled_at", ">")
	if err != nil {
		return nil, err
	}
	f.and(true, "status IN (?"+strings.Repeat(", ?", len(statuses)-1)+")")
	for _, status := range statuses {
		f.args = append(f.args, status)
	}
	// Sorting only the keys keeps whole rows out of the sorter.
	return all[PostSummary](r, selectSummaries+` JOIN (SELECT scheduled_at AS page_at, seq AS page_seq FROM posts INDEXED BY posts_by_time`+f.sql+`
		ORDER BY scheduled_at, seq LIMIT +?) ON seq = page_seq ORDER BY page_at, page_seq`, append(f.args, by.Limit)...)
}

func (by PostFilter) sentIndex() string {
	if by.AccountID != "" {
		return ` INDEXED BY posts_sent_by_account`
	}
	return ` INDEXED BY posts_sent`
}

// History lists the posts of which something went out, or may have, newest first.
func (r Reader) History(by PostFilter) ([]PostSummary, error) {
	f, err := r.where(by, "sent_at", "<")
	if err != nil {
		return nil, err
	}
	return all[PostSummary](r, selectSummaries+by.sentIndex()+f.sql+` AND sent_at > 0 AND status != 'processing'
		ORDER BY sent_at DESC, seq DESC LIMIT +?`, append(f.args, by.Limit)...)
}

// CountPosts counts the posts in scope that have a status, up to a limit.
func (r Reader) CountPosts(scope Scope, status Status, limit int) (int, error) {
	f := scope.where()
	return value[int](r, `SELECT count(*) FROM (SELECT 1 FROM posts`+f.sql+` AND status = ? LIMIT +?)`, append(f.args, status, limit)...)
}

// WaitingPostIDs lists an account's posts that have not ended and of which nothing went out.
func (r Reader) WaitingPostIDs(workspaceID, accountID string) ([]string, error) {
	return column[string](r, `SELECT id FROM posts WHERE workspace_id = ? AND status IN ('draft', 'scheduled', 'processing') AND sent_at = 0 AND account_id = ?`, workspaceID, accountID)
}
