package db

import (
	"cmp"
	"time"
)

// Figures are a post's totals. One that the network does not give is nil.
type Figures struct {
	Views    *int64 `json:"views"`
	Likes    *int64 `json:"likes"`
	Comments *int64 `json:"comments"`
	Shares   *int64 `json:"shares"`
}

// DayFigures is a post's totals as they were read on one day.
type DayFigures struct {
	PostID string
	Figures
	CollectedAt Time
}

var figureTable = tableOf[DayFigures]("figures", "post_id, day", nil)

// Day is the date in UTC.
func (t Time) Day() string { return t.UTC().Format(time.DateOnly) }

// PutDayFigures stores figures in place of any from the same day.
func (tx *Tx) PutDayFigures(m DayFigures) error {
	return tx.exec(`INSERT OR REPLACE INTO figures (`+list(figureTable.stored, "@")+`, day, workspace_id, account_id, network, sent_at)
		SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, workspace_id, account_id, network, sent_at FROM posts WHERE id = ?1`,
		append(values(&m, figureTable.stored), m.CollectedAt.Day())...)
}

// DayFigures lists a post's figures, the latest day first.
func (r Reader) DayFigures(scope Scope, postID string, limit int) ([]DayFigures, error) {
	f := scope.where()
	return figureTable.all(r, f.sql+` AND post_id = ? ORDER BY day DESC LIMIT +?`,
		append(f.args, postID, limit)...)
}

// Gain is what posts gained on one day since their figures were last read.
type Gain struct {
	Day string `json:"day"`
	Figures
}

func figuresOf(by PostFilter) filter {
	f := by.Scope.where()
	f.and(by.Network != "", "network = ?", by.Network)
	f.and(by.AccountID != "", "account_id = ?", by.AccountID)
	return f
}

// Gains sums them by day, oldest first, for the days from by.From on that have figures.
func (r Reader) Gains(by PostFilter) ([]Gain, error) {
	f := figuresOf(by)
	gained := func(figure string) string {
		return `sum(` + figure + ` - coalesce((SELECT e.` + figure + ` FROM figures e
			WHERE e.post_id = m.post_id AND e.day < m.day AND e.` + figure + ` NOT NULL ORDER BY e.day DESC LIMIT 1), 0))`
	}
	return all[Gain](r, `SELECT day, `+gained("views")+`, `+gained("likes")+`, `+gained("comments")+`, `+gained("shares")+`
		FROM figures m`+f.sql+` AND day >= ? GROUP BY day ORDER BY day`, append(f.args, by.From.Day())...)
}

// PostGain is what one post gained in a period. CollectedAt is its last reading in that period.
type PostGain struct {
	DayFigures
	AccountID string
	SentAt    Time
}

// PostGains lists the posts that were read on the days from by.From to by.To, or with no To until now.
func (r Reader) PostGains(by PostFilter) ([]PostGain, error) {
	f := figuresOf(by)
	latest := func(figure, days string) string {
		return `(SELECT e.` + figure + ` FROM figures e
			WHERE e.post_id = m.post_id AND ` + days + ` AND e.` + figure + ` NOT NULL ORDER BY e.day DESC LIMIT 1)`
	}
	gained := func(figure string) string {
		return latest(figure, `e.day BETWEEN ?1 AND ?2`) + ` - coalesce(` + latest(figure, `e.day < ?1`) + `, 0)`
	}
	days := []any{by.From.Day(), cmp.Or(by.To, Now()).Day()}
	return all[PostGain](r, `SELECT post_id, `+gained("views")+`, `+gained("likes")+`, `+gained("comments")+`, `+gained("shares")+`,
		max(collected_at), account_id, sent_at
		FROM figures m INDEXED BY metrics_by_day`+f.sql+` AND day BETWEEN ?1 AND ?2 GROUP BY post_id`, append(days, f.args...)...)
}

// CountOwnReplies counts a post's live parts after its first, up to the one of this index.
func (r Reader) CountOwnReplies(postID string, lastPart int) (int64, error) {
	return one[int64](r, `SELECT count(*) FROM receipts WHERE post_id = ? AND part BETWEEN 1 AND ? AND NOT removed`, postID, lastPart)
}

// AddFiguresDue starts the collecting of a post that has just gone out, unless it has started.
func (tx *Tx) AddFiguresDue(p *Post, due Time) error {
	return tx.exec(`INSERT OR IGNORE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at)
		VALUES (?, ?, ?, ?, ?, 0)`, p.ID, p.AccountID, p.Network, Now(), due)
}

// EndFiguresDue ends the collecting of one post.
func (tx *Tx) EndFiguresDue(postID string) error {
	return tx.exec(`DELETE FROM figures_due WHERE post_id = ?`, postID)
}

// AccountsDueFigures lists a network's available accounts, of every workspace,
// that are not waiting and have a post to read among those posted after a time.
func (r Reader) AccountsDueFigures(network string, postedAfter Time) ([]Account, error) {
	return accountTable.all(r, `WHERE network = ?1 AND trouble = '' AND removed_at = 0
		AND NOT EXISTS (SELECT 1 FROM figures_waits WHERE account_id = accounts.id AND until > ?2)
		AND EXISTS (SELECT 1 FROM figures_due WHERE network = ?1 AND account_id = accounts.id AND due_at <= ?2 AND posted_at > ?3)`,
		network, Now(), postedAfter)
}

// PostsDueFigures lists an account's, those due longest first.
func (r Reader) PostsDueFigures(a Account, postedAfter Time, limit int) ([]PostSummary, error) {
	return summaryTable.all(r, `WHERE id IN (SELECT post_id FROM figures_due
		WHERE network = ? AND account_id = ? AND due_at <= ? AND posted_at > ? ORDER BY due_at LIMIT +?)`,
		a.Network, a.ID, Now(), postedAfter, limit)
}

// LastAsked is when the network last answered about a post that is being collected, or ErrNotFound.
func (r Reader) LastAsked(postID string, postedAfter Time) (Time, error) {
	return one[Time](r, `SELECT asked_at FROM figures_due WHERE post_id = ? AND posted_at > ?`, postID, postedAfter)
}

// NoteAsked records an answer about a post, and whether it left the post out.
// If its figures were due, they are due again at the given time.
func (tx *Tx) NoteAsked(postID string, missing bool, next Time) error {
	return tx.exec(`UPDATE figures_due SET asked_at = ?1, missing = ?2, due_at = iif(due_at <= ?1, ?3, due_at) WHERE post_id = ?4`,
		Now(), missing, next, postID)
}

// FiguresMissing reports whether the network's last answer left the post out.
func (r Reader) FiguresMissing(postID string) (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM figures_due WHERE post_id = ? AND missing)`, postID)
}

// PostSummary finds one in scope.
func (r Reader) PostSummary(scope Scope, id string) (PostSummary, error) {
	f := scope.where()
	return summaryTable.one(r, f.sql+` AND id = ?`, append(f.args, id)...)
}

// FiguresWait keeps an account's figures from being asked for, after a failure.
type FiguresWait struct {
	AccountID string
	Until     Time
	Failures  int
	Reason    string
}

var figuresWaitTable = tableOf[FiguresWait]("figures_waits", "account_id", nil)
