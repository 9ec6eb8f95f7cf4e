package db

import "time"

// Figures are a post's totals. One that the network does not give is nil.
type Figures struct {
	Views    *int64 `json:"views"`
	Likes    *int64 `json:"likes"`
	Comments *int64 `json:"comments"`
	Shares   *int64 `json:"shares"`
}

func (f *Figures) fields() []any { return []any{&f.Views, &f.Likes, &f.Comments, &f.Shares} }

// DayFigures is a post's totals as they were read on one day.
type DayFigures struct {
	PostID string
	Figures
	CollectedAt Time
}

const figureColumns = `post_id, views, likes, comments, shares, collected_at`

func (m *DayFigures) fields() []any {
	return append(append([]any{&m.PostID}, m.Figures.fields()...), &m.CollectedAt)
}

// Day is the date in UTC.
func (t Time) Day() string { return t.UTC().Format(time.DateOnly) }

// PutDayFigures stores figures in place of any from the same day.
func (tx *Tx) PutDayFigures(m DayFigures) error {
	return tx.exec(`INSERT OR REPLACE INTO figures (`+figureColumns+`, day, workspace_id, account_id, network, sent_at)
		SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, workspace_id, account_id, network, sent_at FROM posts WHERE id = ?1`,
		append(m.fields(), m.CollectedAt.Day())...)
}

// DayFigures lists a post's figures, the latest day first.
func (r Reader) DayFigures(scope Scope, postID string, limit int) ([]DayFigures, error) {
	f := scope.where()
	return all[DayFigures](r, `SELECT `+figureColumns+` FROM figures`+f.sql+` AND post_id = ? ORDER BY day DESC LIMIT +?`,
		append(f.args, postID, limit)...)
}

// Gain is what posts gained on one day since their figures were last read.
type Gain struct {
	Day string `json:"day"`
	Figures
}

func (g *Gain) fields() []any { return append([]any{&g.Day}, g.Figures.fields()...) }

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

// TopPosts lists the measured posts sent from by.From on, by their latest
// likes, comments and shares together and then by views.
func (r Reader) TopPosts(by PostFilter) ([]PostSummary, error) {
	f := figuresOf(by)
	// With max, SQLite takes the other columns from the row that has it.
	return all[PostSummary](r, selectSummaries+` JOIN (
			SELECT post_id, max(day), views, coalesce(likes, 0) + coalesce(comments, 0) + coalesce(shares, 0) AS engagement
			FROM figures INDEXED BY metrics_by_day`+f.sql+` AND day >= ? AND sent_at >= ?
			GROUP BY post_id ORDER BY engagement DESC, views DESC, post_id LIMIT +?
		) ON id = post_id ORDER BY engagement DESC, views DESC, post_id`, append(f.args, by.From.Day(), by.From, by.Limit)...)
}

// SweepFigures deletes a batch of the figures of posts sent before a time.
func (tx *Tx) SweepFigures(before Time) (int, error) {
	return tx.change(`DELETE FROM figures WHERE (post_id, day) IN
		(SELECT post_id, day FROM figures WHERE sent_at < ? LIMIT ?)`, before, SweepBatch)
}
