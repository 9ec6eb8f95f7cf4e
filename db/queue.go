package db

// DuePost is a post that the publisher has something to do for.
type DuePost struct {
	ID, WorkspaceID, AccountID string
	Status                     Status
	NextAt                     Time
}

// dueInSpan is the FROM of the posts whose next_at is after ?1 and at most ?2.
// SQLite uses posts_due only if a statement repeats its condition.
const dueInSpan = ` FROM (
	SELECT seq AS due_seq FROM workspaces CROSS JOIN posts INDEXED BY posts_by_time ON workspace_id = workspaces.id
	WHERE status = 'scheduled' AND scheduled_at > ?1 AND scheduled_at <= ?2 AND next_at = scheduled_at
	UNION ALL SELECT seq FROM posts INDEXED BY posts_due
	WHERE next_at > +?1 AND next_at <= +?2 AND next_at > 0 AND (status != 'scheduled' OR next_at != scheduled_at)
) CROSS JOIN posts ON seq = due_seq`

// DuePosts lists them in the order of their times.
func (r Reader) DuePosts(now Time) ([]DuePost, error) {
	return all[DuePost](r, `SELECT id, workspace_id, account_id, status, next_at`+dueInSpan+` ORDER BY scheduled_at, seq`, 0, now)
}

// QueueHolders lists the ids of the account's other posts that have asked later ones to wait.
func (r Reader) QueueHolders(accountID, exceptPostID string) ([]string, error) {
	return all[string](r, `SELECT id FROM posts INDEXED BY posts_holding WHERE account_id = ? AND holds_queue AND id != ?`,
		accountID, exceptPostID)
}

// MakeInFlightDue makes every look-up and poll due now. A post that holds its
// queue keeps its wait, which the network may have named.
func (tx *Tx) MakeInFlightDue() error {
	return tx.exec(`UPDATE posts INDEXED BY posts_by_time SET next_at = ?1 WHERE workspace_id IN (SELECT id FROM workspaces)
		AND status IN ('processing', 'handed_over') AND next_at > ?1 AND NOT holds_queue`, Now())
}

// waitsFromTheFuture selects the waits that began later than now.
const waitsFromTheFuture = ` WHERE workspace_id IN (SELECT id FROM workspaces)
	AND status IN ('processing', 'handed_over') AND next_at > ?1 AND updated_at > ?1`

// amendmentWaitBegan is when it was asked for or last tried, since each try stores its post.
const amendmentWaitBegan = `max(created_at, (SELECT updated_at FROM posts WHERE id = post_id))`

const amendmentsFromTheFuture = ` WHERE next_at > ?1 AND next_at > 0 AND ` + amendmentWaitBegan + ` BETWEEN ?1 + 1 AND next_at`

// ClockWasSetBack reports whether any post or amendment waits since a time that has not come.
func (r Reader) ClockWasSetBack() (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time`+waitsFromTheFuture+`)
		OR EXISTS (SELECT 1 FROM amendments INDEXED BY amendments_due`+amendmentsFromTheFuture+`)`, Now())
}

// RestartWaits has those waits begin now, each with the length that it had.
func (tx *Tx) RestartWaits() error {
	// The amendments go first, while their posts still have the old times.
	err := tx.exec(`UPDATE amendments INDEXED BY amendments_due SET next_at = ?1 + next_at - `+amendmentWaitBegan+amendmentsFromTheFuture, Now())
	if err != nil {
		return err
	}
	return tx.exec(`UPDATE posts INDEXED BY posts_by_time
		SET next_at = ?1 + max(next_at - updated_at, 0), updated_at = ?1`+waitsFromTheFuture, Now())
}
