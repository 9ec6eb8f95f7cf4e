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

// SweepMessages forgets those that have expired.
func (tx *Tx) SweepMessages() error {
	return tx.exec(`DELETE FROM messages WHERE expires_at <= ?`, Now())
}
