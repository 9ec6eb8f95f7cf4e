package db

// Message is a reply or a chat message that is remembered so that it does not go out twice.
type Message struct {
	WorkspaceID string
	Fingerprint int64
	// Reply is the network's answer, or "" while there is none.
	Reply     string
	ExpiresAt Time
}

var messageTable = tableOf[Message]("messages", "workspace_id, fingerprint", nil)

// Message finds one.
func (r Reader) Message(workspaceID string, fingerprint int64) (Message, error) {
	return messageTable.one(r, `WHERE workspace_id = ? AND fingerprint = ?`, workspaceID, fingerprint)
}

// DeleteMessage forgets one.
func (tx *Tx) DeleteMessage(m Message) error {
	return tx.exec(`DELETE FROM messages WHERE workspace_id = ? AND fingerprint = ?`, m.WorkspaceID, m.Fingerprint)
}

// SweepMessages forgets those that have expired.
func (tx *Tx) SweepMessages() error {
	return tx.exec(`DELETE FROM messages WHERE expires_at <= ?`, Now())
}
