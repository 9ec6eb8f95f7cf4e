package db

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
)

// The pages' lists filter on columns that have no index, since each index
// would slow every call. So a list reads a window of rows, and says where the
// next window starts.

// Cursor is a place in a list of posts. The zero cursor is its start.
type Cursor struct {
	At  Time
	Seq int64
}

func (c *Cursor) fields() []any { return []any{&c.At, &c.Seq} }

// PostSearch chooses posts by their scheduled time. Empty fields match all.
type PostSearch struct {
	WorkspaceID     string
	Statuses        []Status
	AccountID, Text string
	// From is included and Before is not.
	From, Before Time
	NewestFirst  bool
	After        Cursor
	// Limit is the most posts to return, and Window the most to look at.
	Limit, Window int
}

// FoundPost is what a page shows of a post in a list.
type FoundPost struct {
	Cursor
	ID, AccountID           string
	Status                  Status
	NeedsApproval           bool
	Author, MediaType, Text string
	Error                   string
}

func (p *FoundPost) fields() []any {
	return append(p.Cursor.fields(), &p.ID, &p.AccountID, &p.Status, &p.NeedsApproval, &p.Author, &p.MediaType, &p.Text, &p.Error)
}

// SearchPosts returns a page of posts, and the cursor to go on from, which is zero at the end.
func (r Reader) SearchPosts(by PostSearch) ([]FoundPost, Cursor, error) {
	keys, order, args := by.keys()
	f := filter{sql: " WHERE 1"}
	f.and(by.AccountID != "", "account_id = ?", by.AccountID)
	f.and(by.Text != "", "(text GLOB ? OR title GLOB ?)", containing(by.Text), containing(by.Text))
	window := by.Window
	if len(f.args) == 0 {
		window = by.Limit + 1
	}
	found, err := all[FoundPost](r, `SELECT found_at, found_seq, id, account_id, status, needs_approval, author, media_type, substr(iif(text = '', title, text), 1, 300), error
		FROM (`+keys+order+` LIMIT +?) CROSS JOIN posts ON seq = found_seq`+f.sql+order+` LIMIT +?`,
		slices.Concat(args, []any{window}, f.args, []any{by.Limit + 1})...)
	switch {
	case err != nil:
		return nil, Cursor{}, err
	case len(found) > by.Limit:
		return found[:by.Limit], found[by.Limit-1].Cursor, nil
	case len(f.args) == 0:
		return found, Cursor{}, nil
	}
	last, err := one[Cursor](r, keys+order+` LIMIT 1 OFFSET +?`, append(args, window-1)...)
	return found, last, unlessNotFound(err)
}

// keys reads the index once for each status, so that SQLite merges the runs and sorts nothing.
func (by PostSearch) keys() (query, order string, args []any) {
	low, high := Cursor{At: by.From}, Cursor{At: math.MaxInt64}
	if by.Before != 0 {
		high.At = by.Before
	}
	order = ` ORDER BY found_at, found_seq`
	if by.NewestFirst {
		order = ` ORDER BY found_at DESC, found_seq DESC`
	}
	if by.After != (Cursor{}) && by.NewestFirst {
		high = by.After
	} else if by.After != (Cursor{}) {
		low = by.After
	}
	runs := make([]string, len(by.Statuses))
	for i, status := range by.Statuses {
		runs[i] = `SELECT scheduled_at AS found_at, seq AS found_seq FROM posts INDEXED BY posts_by_time
			WHERE workspace_id = ? AND status = ? AND (scheduled_at, seq) > (?, ?) AND (scheduled_at, seq) < (?, ?)`
		args = append(args, by.WorkspaceID, status, low.At, low.Seq, high.At, high.Seq)
	}
	return strings.Join(runs, " UNION ALL "), order, args
}

// containing is a GLOB pattern for text in either case. LIKE would fold only ASCII.
func containing(text string) string {
	var pattern strings.Builder
	for _, r := range text {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper || strings.ContainsRune("*?[", r) {
			fmt.Fprintf(&pattern, "[%c%c]", lower, upper)
		} else {
			pattern.WriteRune(r)
		}
	}
	return "*" + pattern.String() + "*"
}

func unlessNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// AuditSearch chooses audit rows. Empty fields match all.
type AuditSearch struct {
	AuditFilter
	KeyID, SessionID string
	Window           int
}

// FoundCall is an audit row with the names of its key and client.
type FoundCall struct {
	AuditRow
	Key, Client string
}

func (c *FoundCall) fields() []any { return append(c.AuditRow.fields(), &c.Key, &c.Client) }

// SearchAudit returns a page of rows, newest first, and the id to go on after, which is zero at the end.
func (r Reader) SearchAudit(by AuditSearch) ([]FoundCall, int64, error) {
	window := filter{sql: `SELECT id FROM audit WHERE 1`}
	window.and(by.WorkspaceID != "", "workspace_id = ?", by.WorkspaceID)
	window.and(by.After != 0, "id < ?", by.After)
	last, err := value[int64](r, window.sql+` ORDER BY id DESC LIMIT 1 OFFSET +?`, append(window.args, by.Window-1)...)
	if err = unlessNotFound(err); err != nil {
		return nil, 0, err
	}
	f := filter{sql: " WHERE id >= ?", args: []any{last}}
	f.and(by.After != 0, "id < ?", by.After)
	f.and(by.WorkspaceID != "", "workspace_id = ?", by.WorkspaceID)
	f.and(by.Tool != "", "instr(tool, ?)", by.Tool)
	f.and(by.Status != "", "status = ?", by.Status)
	f.and(by.KeyID != "", "key_id = ?", by.KeyID)
	f.and(by.SessionID != "", "session_id = ?", by.SessionID)
	found, err := all[FoundCall](r, `SELECT id, `+auditColumns+`, coalesce((SELECT name FROM keys WHERE keys.id = key_id), (SELECT name FROM grants WHERE grants.id = key_id), ''),
		coalesce((SELECT client_name FROM sessions WHERE sessions.id = session_id), '') FROM audit`+f.sql+` ORDER BY id DESC LIMIT +?`, append(f.args, by.Limit+1)...)
	if len(found) > by.Limit {
		return found[:by.Limit], found[by.Limit-1].ID, err
	}
	return found, last, err
}
