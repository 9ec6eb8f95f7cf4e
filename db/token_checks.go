package db

// TokenCheck says when an account's token is next looked at, and how its renewals have gone.
type TokenCheck struct {
	AccountID        string
	DueAt, RenewedAt Time
	Failures         int
	// Warned is set once a person has been told that the token will end.
	Warned bool
}

func (c *TokenCheck) fields() []any {
	return []any{&c.AccountID, &c.DueAt, &c.RenewedAt, &c.Failures, &c.Warned}
}

const tokenCheckColumns = `account_id, due_at, renewed_at, failures, warned`

// TokenCheck finds an account's.
func (r Reader) TokenCheck(accountID string) (TokenCheck, error) {
	return one[TokenCheck](r, `SELECT `+tokenCheckColumns+` FROM token_checks WHERE account_id = ?`, accountID)
}

// PutTokenCheck adds or replaces an account's.
func (tx *Tx) PutTokenCheck(c TokenCheck) error {
	return tx.exec(`INSERT OR REPLACE INTO token_checks (`+tokenCheckColumns+`) VALUES (`+marks(tokenCheckColumns)+`)`, c.fields()...)
}

// NoteRenewal records that an account's token was refreshed just now.
func (tx *Tx) NoteRenewal(accountID string) error {
	return tx.exec(`UPDATE token_checks SET due_at = 0, renewed_at = ?, failures = 0 WHERE account_id = ?`, Now(), accountID)
}

// AccountsDueTokenCheck lists the available accounts, of every workspace, whose tokens should be looked at.
func (r Reader) AccountsDueTokenCheck() ([]Account, error) {
	return all[Account](r, `SELECT `+accountColumns+` FROM accounts
		WHERE id IN (SELECT account_id FROM token_checks WHERE due_at <= ?) AND trouble = '' AND removed_at = 0`, Now())
}

// HasPostAfter reports whether one of the account's posts is scheduled for after a time.
func (r Reader) HasPostAfter(a Account, after Time) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM posts INDEXED BY posts_by_time
		WHERE workspace_id = ? AND status = 'scheduled' AND scheduled_at > ? AND network = ? AND account_id = ?)`, a.WorkspaceID, after, a.Network, a.ID)
}
