package db

// Receipt is a part that a network has accepted.
type Receipt struct {
	RemoteID, Ref string
	Removed       bool
}

// PutReceipts replaces a post's receipts.
func (tx *Tx) PutReceipts(p *Post, receipts []Receipt) error {
	if err := tx.exec(`DELETE FROM receipts WHERE post_id = ?`, p.ID); err != nil {
		return err
	}
	for part, receipt := range receipts {
		err := tx.exec(`INSERT INTO receipts (post_id, part, network, remote_id, ref, removed) VALUES (?, ?, ?, ?, ?, ?)`,
			p.ID, part, p.Network, receipt.RemoteID, receipt.Ref, receipt.Removed)
		if err != nil {
			return err
		}
	}
	return nil
}

// HasReceipt reports whether this network post is recorded as a part of any post, in any workspace.
// Only networks whose ids are unique across accounts can be looked up, and so ask.
func (r Reader) HasReceipt(network, remoteID string) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM receipts WHERE network = ? AND remote_id = ?)`, network, remoteID)
}

// LivePart is the place of a receipt whose part has not been taken down.
type LivePart struct {
	PostID string
	Index  int
}

func (p *LivePart) fields() []any { return []any{&p.PostID, &p.Index} }

// LiveParts finds those of a workspace that have an id as their remote id or their ref.
func (r Reader) LiveParts(workspaceID, network, id string) ([]LivePart, error) {
	const live = `SELECT post_id, part FROM receipts CROSS JOIN posts ON posts.id = post_id
		WHERE workspace_id = ?1 AND receipts.network = ?2 AND NOT removed`
	return all[LivePart](r, live+` AND receipts.remote_id = ?3
		UNION ALL `+live+` AND ref = ?3 AND ref != '' AND receipts.remote_id != ?3`, workspaceID, network, id)
}

// MarkRemoved records that a part has been taken down.
func (tx *Tx) MarkRemoved(part LivePart) error {
	return tx.exec(`UPDATE receipts SET removed = 1 WHERE post_id = ? AND part = ?`, part.PostID, part.Index)
}

// RemovedParts lists the indexes of a post's parts that have been taken down.
func (r Reader) RemovedParts(postID string) ([]int, error) {
	return column[int](r, `SELECT part FROM receipts WHERE post_id = ? AND removed`, postID)
}
