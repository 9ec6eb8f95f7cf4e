package db

// Message is a reply or a chat message that is remembered so that it does not go out twice.
type Message struct {
	WorkspaceID string
	Fingerprint int64
	// Reply is the network's answer, or "" while there is none.
	Reply     string
	ExpiresAt Time
}

const messageColumns = `workspace_id, fingerprint, reply, expires_at`

func (m *Message) fields() []any {
	return []any{&m.WorkspaceID, &m.Fingerprint, &m.Reply, &m.ExpiresAt}
}

// Message finds one.
func (r Reader) Message(workspaceID string, fingerprint int64) (Message, error) {
	return one[Message](r, `SELECT `+messageColumns+` FROM messages WHERE workspace_id = ? AND fingerprint = ?`, workspaceID, fingerprint)
}

// PutMessage adds or replaces one.
func (tx *Tx) PutMessage(m Message) error {
	return tx.exec(`INSERT OR REPLACE INTO messages (`+messageColumns+`) VALUES (?, ?, ?, ?)`, m.fields()...)
}

// DeleteMessage forgets one.
func (tx *Tx) DeleteMessage(m Message) error {
	return tx.exec(`DELETE FROM messages WHERE workspace_id = ? AND fingerprint = ?`, m.WorkspaceID, m.Fingerprint)
}

// SweepMessages forgets those that have expired.
func (tx *Tx) SweepMessages() error {
	return tx.exec(`DELETE FROM messages WHERE expires_at <= ?`, Now())
}
