package db

// Attempt is a sign-in at a network that is under way.
type Attempt struct {
	ID, WorkspaceID string
	ExpiresAt       Time
	Sealed          []byte
}

func (a *Attempt) fields() []any { return []any{&a.ID, &a.WorkspaceID, &a.ExpiresAt, &a.Sealed} }

// Attempt finds one that has not expired.
func (r Reader) Attempt(id string) (Attempt, error) {
	return one[Attempt](r, `SELECT id, workspace_id, expires_at, sealed FROM network_sign_ins WHERE id = ? AND expires_at > ?`, id, Now())
}

// PutAttempt adds or replaces one.
func (tx *Tx) PutAttempt(a Attempt) error {
	return tx.exec(`INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES (?, ?, ?, ?)`, a.fields()...)
}

// DeleteAttempt removes one.
func (tx *Tx) DeleteAttempt(id string) error { return tx.exec(`DELETE FROM network_sign_ins WHERE id = ?`, id) }

// SweepAttempts deletes a batch of expired ones.
func (tx *Tx) SweepAttempts() (int, error) {
	return tx.change(`DELETE FROM network_sign_ins WHERE id IN (SELECT id FROM network_sign_ins WHERE expires_at <= ? LIMIT ?)`, Now(), SweepBatch)
}
