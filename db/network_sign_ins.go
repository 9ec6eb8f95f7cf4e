package db

// NetworkSignIn is a sign-in at a network that is under way.
type NetworkSignIn struct {
	ID, WorkspaceID string
	ExpiresAt       Time
	Sealed          []byte
}

func (s *NetworkSignIn) fields() []any { return []any{&s.ID, &s.WorkspaceID, &s.ExpiresAt, &s.Sealed} }

// NetworkSignIn finds one that has not expired.
func (r Reader) NetworkSignIn(id string) (NetworkSignIn, error) {
	return one[NetworkSignIn](r, `SELECT id, workspace_id, expires_at, sealed FROM network_sign_ins WHERE id = ? AND expires_at > ?`, id, Now())
}

// PutNetworkSignIn adds or replaces one.
func (tx *Tx) PutNetworkSignIn(s NetworkSignIn) error {
	return tx.exec(`INSERT OR REPLACE INTO network_sign_ins (id, workspace_id, expires_at, sealed) VALUES (?, ?, ?, ?)`, s.fields()...)
}

// DeleteNetworkSignIn removes one.
func (tx *Tx) DeleteNetworkSignIn(id string) error {
	return tx.exec(`DELETE FROM network_sign_ins WHERE id = ?`, id)
}

// SweepNetworkSignIns deletes a batch of expired ones.
func (tx *Tx) SweepNetworkSignIns() (int, error) {
	return tx.change(`DELETE FROM network_sign_ins WHERE id IN (SELECT id FROM network_sign_ins WHERE expires_at <= ? LIMIT ?)`, Now(), SweepBatch)
}
