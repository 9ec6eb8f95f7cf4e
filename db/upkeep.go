package db

// TokenCheck is the care of an account's token. The schema explains the columns.
type TokenCheck struct {
	AccountID        string
	DueAt, RenewedAt Time
	Failures         int
	Warned           bool
}

func (u *TokenCheck) fields() []any {
	return []any{&u.AccountID, &u.DueAt, &u.RenewedAt, &u.Failures, &u.Warned}
}

const tokenCheckColumns = `account_id, due_at, renewed_at, failures, warned`

// TokenCheck finds an account's.
func (r Reader) TokenCheck(accountID string) (TokenCheck, error) {
	return one[TokenCheck](r, `SELECT `+tokenCheckColumns+` FROM upkeep WHERE account_id = ?`, accountID)
}

// PutTokenCheck adds or replaces an account's.
func (tx *Tx) PutTokenCheck(u TokenCheck) error {
	return tx.exec(`INSERT OR REPLACE INTO upkeep (`+tokenCheckColumns+`) VALUES (`+marks(tokenCheckColumns)+`)`, u.fields()...)
}

// NoteRenewal records that an account's token was refreshed just now.
func (tx *Tx) NoteRenewal(accountID string) error {
	return tx.exec(`UPDATE upkeep SET due_at = 0, renewed_at = ?, failures = 0 WHERE account_id = ?`, Now(), accountID)
}

// AccountsDueTokenCheck lists the available accounts, of every workspace, whose tokens should be looked at.
func (r Reader) AccountsDueTokenCheck() ([]Account, error) {
	return all[Account](r, `SELECT `+accountColumns+` FROM accounts
		WHERE id IN (SELECT account_id FROM upkeep WHERE due_at <= ?) AND trouble = '' AND removed_at = 0`, Now())
}

// HasPostAfter reports whether one of the account's posts is scheduled for after a time.
func (r Reader) HasPostAfter(a Account, after Time) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time
		WHERE workspace_id = ? AND status = 'scheduled' AND scheduled_at > ? AND network = ? AND account_id = ?)`, a.WorkspaceID, after, a.Network, a.ID)
}
