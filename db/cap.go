package db

import (
	"math"
	"slices"
	"time"
)

const (
	// The last term only admits the partial index; SQLite seeks on the first bound that it meets.
	// Without the plus signs, it would plan the statement again for each pair of bounds.
	sentPosts = ` FROM posts INDEXED BY posts_sent
		WHERE workspace_id = ?1 AND network = ?2 AND sent_at > +?3 AND sent_at < +?4 AND sent_at > 0`
	unsentPosts = ` FROM posts INDEXED BY posts_by_time
		WHERE workspace_id = ?1 AND scheduled_at > ?3 AND scheduled_at < ?4 AND network = ?2 AND sent_at = 0`
)

// NthLastSent is when the nth last post since a time went out to a network, or may have. With fewer posts it returns ErrNotFound.
func (r Reader) NthLastSent(workspaceID, network string, after Time, n int) (Time, error) {
	return one[Time](r, `SELECT sent_at`+sentPosts+` ORDER BY sent_at DESC LIMIT 1 OFFSET ?5`,
		workspaceID, network, after, math.MaxInt64, n-1)
}

// CountCapped counts what CappedTimes lists, and all the workspace's repeats, from indexes alone.
// It may count too many, since it takes every processing post, whatever its time.
func (r Reader) CountCapped(workspaceID, network string, after, before Time) (posts, repeats int, err error) {
	type standing struct {
		Processing, Repeats int
		LastSent            Time
	}
	known, err := AskOnce(r, Question{"cap", workspaceID, network}, func() (standing, error) {
		return one[standing](r, `SELECT (SELECT count(*)`+unsentPosts+` AND status = 'processing'),
			(SELECT count(*) FROM repeats WHERE workspace_id = ?1),
			(SELECT coalesce(max(sent_at), 0) FROM posts INDEXED BY posts_sent WHERE workspace_id = ?1 AND sent_at > 0)`,
			workspaceID, network, 0, math.MaxInt64)
	})
	if err != nil {
		return 0, 0, err
	}
	const scheduled = `SELECT (SELECT count(*)` + unsentPosts + ` AND status = 'scheduled')`
	query := scheduled
	if known.LastSent > after {
		query = scheduled + ` + (SELECT count(*)` + sentPosts + `)`
	}
	posts, err = one[int](r, query, workspaceID, network, after, before)
	return posts + known.Processing, known.Repeats, err
}

// CappedTimes lists in order the posts to a network that went out, or are to, strictly between
// two times. One that went out late is listed earlier, by up to the forgiven lateness.
func (r Reader) CappedTimes(workspaceID, network string, after, before Time, forgiven time.Duration) ([]Time, error) {
	times, err := all[Time](r, `SELECT max(min(scheduled_at, sent_at), sent_at - ?5)`+sentPosts+`
		UNION ALL SELECT scheduled_at`+unsentPosts+` AND status IN ('scheduled', 'processing')`,
		workspaceID, network, after, before, forgiven.Milliseconds())
	slices.Sort(times)
	return times, err
}

// RunningRepeats lists a workspace's repeats on a network that are not drafts.
func (r Reader) RunningRepeats(workspaceID, network string) ([]Repeat, error) {
	return repeatTable.all(r, `WHERE workspace_id = ?1 AND next_at != 0
		AND account_id IN (SELECT id FROM accounts WHERE workspace_id = ?1 AND network = ?2)`, workspaceID, network)
}

// SentTimes lists in order when the posts since a time went out to a network, or may have.
func (r Reader) SentTimes(workspaceID, network string, after Time) ([]Time, error) {
	return all[Time](r, `SELECT sent_at`+sentPosts+` ORDER BY sent_at`, workspaceID, network, after, math.MaxInt64)
}

// QueuedPost is one that is to go out, and has not begun to.
type QueuedPost struct {
	ID, RepeatID string
	At           Time
}

// QueuedPosts lists a network's in the order of their times.
func (r Reader) QueuedPosts(workspaceID, network string) ([]QueuedPost, error) {
	return all[QueuedPost](r, `SELECT id, repeat_id, scheduled_at`+unsentPosts+` AND status IN ('scheduled', 'processing')
		ORDER BY scheduled_at, seq`, workspaceID, network, 0, math.MaxInt64)
}
