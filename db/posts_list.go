package db

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"unicode"
)

// PostSummary is the columns that a list shows.
type PostSummary struct {
	ID, AccountID, Network         string
	Status                         Status
	ScheduledAt, SentAt, CreatedAt Time
	Revision                       int64
	NeedsApproval                  bool
	Decision                       Decision
	ReviewNote                     string
	Title, Text, Error             string
	MediaType, MediaPath           string
	BatchID, RepeatID, CreatedVia  string
	RemoteID, URL, Author          string
}

var summaryTable = tableOf[PostSummary]("posts", "id", nil)

// PostFilter chooses and orders the posts of every list. Empty fields match all.
type PostFilter struct {
	Scope                                         Scope
	Network, AccountID, BatchID, Author, RemoteID string
	// Text is looked for in the title, every part and the first comment, in either case.
	Text string
	// Sent keeps the posts of which something may have gone out, and makes that moment their time.
	Sent bool
	// Troubled keeps the failed and unconfirmed posts that no person has dealt with.
	Troubled bool
	// Undecided leaves out the drafts that a person has sent back.
	Undecided bool
	// Stuck keeps the posts that are Overdue and that no person has dismissed.
	Stuck   bool
	Overdue Overdue
	// From and To are both included.
	From, To    Time
	NewestFirst bool
	// After is the id of the last post of the page before.
	After string
	// Limit is -1 for none.
	Limit int
}

// position is a post's place in a list.
type position struct {
	At  Time
	Seq int64
}

func (p position) before(other position) bool {
	return p.At < other.At || (p.At == other.At && p.Seq < other.Seq)
}

func (by PostFilter) timeColumn() string {
	if by.Sent {
		return "sent_at"
	}
	return "scheduled_at"
}

// bounds are the positions that the list lies between. It returns ErrNotFound if After is no post in scope.
func (r Reader) bounds(by PostFilter) (low, high position, err error) {
	low = position{At: by.From}
	high = position{At: math.MaxInt64, Seq: math.MaxInt64}
	if by.To != 0 {
		low.At = max(low.At, 1) // a draft with no time is stored at zero
		high.At = by.To
	}
	if by.Stuck {
		high.At = min(high.At, by.Overdue.DueBy)
	}
	if by.After == "" {
		return low, high, nil
	}
	f := by.Scope.where()
	last, err := one[position](r, `SELECT `+by.timeColumn()+`, seq FROM posts`+f.sql+` AND id = ?`, append(f.args, by.After)...)
	if by.NewestFirst && last.before(high) {
		high = last
	}
	if !by.NewestFirst && low.before(last) {
		low = last
	}
	return low, high, err
}

// chosenAccounts takes a workspace, and the ids of some of its accounts or "" for all.
const chosenAccounts = `SELECT id FROM accounts WHERE workspace_id = ?1 AND (?2 = '' OR instr(?2, id))`

// ofChosenAccounts takes what chosenAccounts does, and then statuses as JSON. For each account and status it finds the
// authors who have such a post: it starts with the empty name, and steps through the index from one author to the next.
const ofChosenAccounts = `(account_id, status, author) IN (WITH RECURSIVE authors (in_account, in_status, name) AS (
		SELECT chosen.id, value, '' FROM (` + chosenAccounts + `) AS chosen CROSS JOIN json_each(?3)
		UNION ALL SELECT in_account, in_status, (SELECT min(author) FROM posts INDEXED BY posts_by_account
			WHERE account_id = in_account AND status = in_status AND author > name) FROM authors WHERE name IS NOT NULL)
	SELECT in_account, in_status, name FROM authors WHERE name IS NOT NULL)`

func withStatuses(f filter, statuses []Status) filter {
	// Without the plus signs, here and on the patterns, SQLite would plan the statement again at each call.
	f.and(true, "status IN (+?"+strings.Repeat(", +?", len(statuses)-1)+")")
	for _, status := range statuses {
		f.args = append(f.args, status)
	}
	return f
}

// index starts the statement with the narrowest index for the filter, and with the conditions that seek in it.
func (by PostFilter) index(candidates string, statuses []Status) filter {
	seek := func(index, condition string, args ...any) filter {
		return withStatuses(filter{sql: ` FROM posts INDEXED BY ` + index + ` WHERE ` + condition, args: args}, statuses)
	}
	workspace, accounts := by.Scope.WorkspaceID, cmp.Or(by.AccountID, strings.Join(by.Scope.Accounts, ","))
	accountsOrAll := func(byAccount, byWorkspace string) filter {
		if accounts == "" {
			return seek(byWorkspace, `workspace_id = ?`, workspace)
		}
		return seek(byAccount, `account_id IN (`+chosenAccounts+`)`, workspace, accounts)
	}
	switch {
	case candidates != "":
		const among = ` FROM posts NOT INDEXED WHERE seq IN (SELECT value FROM json_each(?)) AND workspace_id = ?`
		return withStatuses(filter{sql: among, args: []any{candidates, workspace}}, statuses)
	case by.Sent && by.RemoteID != "":
		return seek("posts_sent_by_remote_id", `remote_id = ? AND workspace_id = ?`, by.RemoteID, workspace)
	case by.Sent:
		return accountsOrAll("posts_sent_by_account", "posts_sent")
	case by.Troubled:
		return accountsOrAll("posts_troubled_by_account", "posts_troubled")
	case by.BatchID != "":
		return seek("posts_by_batch", `workspace_id = ? AND batch_id = ?`, workspace, by.BatchID)
	case by.Stuck:
		// Few posts are overdue, whoever they are by.
	case by.Author != "":
		return seek("posts_by_account", `account_id IN (`+chosenAccounts+`) AND author = ?`, workspace, accounts, by.Author)
	case accounts != "":
		return filter{sql: ` FROM posts INDEXED BY posts_by_account WHERE ` + ofChosenAccounts, args: []any{workspace, accounts, asJSON{&statuses}}}
	}
	return seek("posts_by_time", `workspace_id = ?`, workspace)
}

// matching is the FROM and WHERE of the posts that a filter chooses. No statuses means all.
func (r Reader) matching(by PostFilter, statuses []Status) (filter, error) {
	candidates, err := r.candidates(by.Text)
	if err != nil {
		return filter{}, err
	}
	low, high, err := r.bounds(by)
	if len(statuses) == 0 {
		statuses = Statuses
	}
	f := by.index(candidates, statuses)
	key := "(" + by.timeColumn() + ", seq)"
	f.and(true, key+" > (?, ?) AND "+key+" < (?, ?)", low.At, low.Seq, high.At, high.Seq)
	f.and(by.Sent, "sent_at > 0")
	// A portal call's post is stored as unconfirmed, with a next_at, while its request is under way.
	f.and(by.Troubled, isTroubled+" AND next_at <= ?", Now())
	// Asking for each draft's decision would read its row.
	f.and(by.Undecided, "seq NOT IN (SELECT seq FROM posts INDEXED BY posts_declined WHERE workspace_id = ? AND "+isDeclined+
		" AND decision = 'changes_requested')", by.Scope.WorkspaceID)
	f.and(by.Stuck, "agent_changed_at <= ? AND stuck_dismissed_for != scheduled_at", by.Overdue.ChangedBy)
	// These come all together or not at all, so that few statements need preparing. An empty value reads no column.
	narrowed := len(by.Scope.Accounts) > 0 || cmp.Or(by.Network, by.AccountID, by.BatchID, by.Author, by.RemoteID) != ""
	f.and(narrowed, "(? = 0 OR instr(?, account_id))", len(by.Scope.Accounts), by.Scope.Accounts)
	f.and(narrowed, "? IN ('', network) AND ? IN ('', account_id)", by.Network, by.AccountID)
	f.and(narrowed, "? IN ('', batch_id) AND ? IN ('', author) AND ? IN ('', remote_id)", by.BatchID, by.Author, by.RemoteID)
	like, glob := containing(by.Text)
	f.and(by.Text != "", "((text LIKE +? AND text GLOB +?) OR (title LIKE +? AND title GLOB +?) OR "+laterTextsMatch+")",
		like, glob, like, glob, glob, glob)
	return f, err
}

// laterTextsMatch takes a GLOB pattern twice. It parses the extras only of a post that has a thread or a comment.
const laterTextsMatch = `CASE WHEN instr(extras, '"thread":') OR instr(extras, '"first_comment":')
	THEN extras ->> 'first_comment' GLOB +? OR EXISTS (SELECT 1 FROM json_each(extras, '$.thread') WHERE value ->> 'text' GLOB +?)
	ELSE 0 END`

// containing gives two patterns for a text in either case. GLOB's is exact but slow.
// LIKE's is quick and matches too much, since LIKE folds only ASCII and any other character is left open.
func containing(text string) (like, glob string) {
	for _, r := range text {
		if r <= unicode.MaxASCII {
			like += string(r)
		} else {
			like += "_"
		}
		lower, upper := unicode.ToLower(r), unicode.ToUpper(r)
		if lower != upper || strings.ContainsRune("*?[", r) {
			glob += fmt.Sprintf("[%c%c]", lower, upper)
		} else {
			glob += string(r)
		}
	}
	return "%" + like + "%", "*" + glob + "*"
}

// Posts lists the posts that match and have one of the statuses, or any if none is given.
// It returns ErrNotFound if by.After is no post in scope.
func (r Reader) Posts(by PostFilter, statuses ...Status) ([]PostSummary, error) {
	f, err := r.matching(by, statuses)
	if err != nil {
		return nil, err
	}
	if by.Text != "" {
		r.statements.searching.Lock()
		defer r.statements.searching.Unlock()
	}
	order := ` ORDER BY page_at, page_seq`
	if by.NewestFirst {
		order = ` ORDER BY page_at DESC, page_seq DESC`
	}
	// Sorting only the keys keeps whole rows out of the sorter.
	keys := `SELECT ` + by.timeColumn() + ` AS page_at, seq AS page_seq` + f.sql + order + ` LIMIT +?`
	return summaryTable.all(r, `JOIN (`+keys+`) ON seq = page_seq`+order, append(f.args, by.Limit)...)
}

// CountPosts counts what Posts would list.
func (r Reader) CountPosts(by PostFilter, statuses ...Status) (int, error) {
	f, err := r.matching(by, statuses)
	if err != nil {
		return 0, err
	}
	return one[int](r, `SELECT count(*) FROM (SELECT 1`+f.sql+` LIMIT +?)`, append(f.args, by.Limit)...)
}

// WaitingPostIDs lists an account's posts that have not ended and of which nothing went out.
func (r Reader) WaitingPostIDs(workspaceID, accountID string) ([]string, error) {
	return all[string](r, `SELECT id FROM posts INDEXED BY posts_by_account
		WHERE workspace_id = ? AND account_id = ? AND status IN ('draft', 'scheduled', 'processing') AND sent_at = 0`,
		workspaceID, accountID)
}

// ImportedPost is what is needed to tell whether a row of a sheet made it, or is an edit of it.
type ImportedPost struct {
	ID, AccountID, BatchID, IdempotencyKey, Zone string
	Status                                       Status
	Decision                                     Decision
	Fingerprint, Revision                        int64
	ScheduledAt, KeyTime                         Time
	Slotted                                      bool
	Extras                                       Extras `db:",json"`
}

// ImportedPosts lists the workspace's posts that came from sheets.
func (r Reader) ImportedPosts(workspaceID string) ([]ImportedPost, error) {
	return all[ImportedPost](r, `SELECT id, account_id, batch_id, idempotency_key, zone, status, decision, fingerprint, revision,
		scheduled_at, key_time, slotted, extras FROM posts
		WHERE workspace_id = ? AND immediate = 0 AND idempotency_key != '' AND idempotency_key GLOB 'import:*'`, workspaceID)
}
