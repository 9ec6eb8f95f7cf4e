package db

// AddFiguresDue starts the collecting of a post that has just gone out, unless it has started.
func (tx *Tx) AddFiguresDue(p *Post, due Time) error {
	return tx.exec(`INSERT OR IGNORE INTO figures_due (post_id, account_id, network, posted_at, due_at, asked_at)
		VALUES (?, ?, ?, ?, ?, 0)`, p.ID, p.AccountID, p.Network, Now(), due)
}

// AccountsDueFigures lists a network's available accounts, of every workspace,
// that are not waiting and have a post to read among those posted after a time.
func (r Reader) AccountsDueFigures(network string, postedAfter Time) ([]Account, error) {
	return all[Account](r, `SELECT `+accountColumns+` FROM accounts WHERE network = ?1 AND trouble = '' AND removed_at = 0
		AND NOT EXISTS (SELECT 1 FROM figures_waits WHERE account_id = accounts.id AND until > ?2)
		AND EXISTS (SELECT 1 FROM figures_due WHERE network = ?1 AND account_id = accounts.id AND due_at <= ?2 AND posted_at > ?3)`,
		network, Now(), postedAfter)
}

// PostsDueFigures lists an account's, those due longest first.
func (r Reader) PostsDueFigures(a Account, postedAfter Time, limit int) ([]PostSummary, error) {
	return all[PostSummary](r, selectSummaries+` WHERE id IN (SELECT post_id FROM figures_due
		WHERE network = ? AND account_id = ? AND due_at <= ? AND posted_at > ? ORDER BY due_at LIMIT +?)`,
		a.Network, a.ID, Now(), postedAfter, limit)
}

// LastAsked is when the network last answered about a post that is being collected, or ErrNotFound.
func (r Reader) LastAsked(postID string, postedAfter Time) (Time, error) {
	return value[Time](r, `SELECT asked_at FROM figures_due WHERE post_id = ? AND posted_at > ?`, postID, postedAfter)
}

// NoteAsked records an answer about a post. If its figures were due, they are due again at the given time.
func (tx *Tx) NoteAsked(postID string, next Time) error {
	return tx.exec(`UPDATE figures_due SET asked_at = ?1, due_at = iif(due_at <= ?1, ?2, due_at) WHERE post_id = ?3`, Now(), next, postID)
}

// SweepFiguresDue ends the collecting of a batch of posts.
func (tx *Tx) SweepFiguresDue(postedBefore Time) (int, error) {
	return tx.change(`DELETE FROM figures_due WHERE post_id IN (SELECT post_id FROM figures_due WHERE posted_at <= ? LIMIT ?)`,
		postedBefore, SweepBatch)
}

// FiguresWait keeps an account's figures from being asked for, after a failure.
type FiguresWait struct {
	Until    Time
	Failures int
	Reason   string
}

func (w *FiguresWait) fields() []any { return []any{&w.Until, &w.Failures, &w.Reason} }

// FiguresWait returns an account's, which is zero if its figures were last read with no failure.
func (r Reader) FiguresWait(accountID string) (FiguresWait, error) {
	wait, err := one[FiguresWait](r, `SELECT until, failures, reason FROM figures_waits WHERE account_id = ?`, accountID)
	return wait, unlessNotFound(err)
}

// PutFiguresWait replaces an account's.
func (tx *Tx) PutFiguresWait(accountID string, w FiguresWait) error {
	return tx.exec(`INSERT OR REPLACE INTO figures_waits (until, failures, reason, account_id) VALUES (?, ?, ?, ?)`,
		append(w.fields(), accountID)...)
}

// EndFiguresWait removes an account's.
func (tx *Tx) EndFiguresWait(accountID string) error {
	return tx.exec(`DELETE FROM figures_waits WHERE account_id = ?`, accountID)
}
