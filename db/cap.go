package db

const (
	// The last term only admits the partial index; SQLite seeks on the first bound that it meets.
	sentTimes = `SELECT sent_at FROM posts INDEXED BY posts_sent
		WHERE workspace_id = ?1 AND network = ?2 AND sent_at > ?3 AND sent_at < ?4 AND sent_at > 0`
	countedTimes = sentTimes + ` UNION ALL SELECT scheduled_at FROM posts INDEXED BY posts_by_time
		WHERE workspace_id = ?1 AND status IN ('scheduled', 'processing') AND scheduled_at > ?3 AND scheduled_at < ?4 AND network = ?2 AND sent_at = 0`
)

// CountSent counts the posts that went out to a network strictly between two times, or may have.
func (r Reader) CountSent(workspaceID, network string, after, before Time) (int, error) {
	return value[int](r, `SELECT count(*) FROM (`+sentTimes+`)`, workspaceID, network, after, before)
}

// CountCapped counts what CappedTimes lists.
func (r Reader) CountCapped(workspaceID, network string, after, before Time) (int, error) {
	return value[int](r, `SELECT count(*) FROM (`+countedTimes+`)`, workspaceID, network, after, before)
}

// CappedTimes lists in order the times that count toward a network's daily
// cap, strictly between two: when each post went out, or is to.
func (r Reader) CappedTimes(workspaceID, network string, after, before Time) ([]Time, error) {
	return column[Time](r, countedTimes+` ORDER BY 1`, workspaceID, network, after, before)
}
