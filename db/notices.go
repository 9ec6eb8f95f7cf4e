package db

// Notice is what a network's webhook has said of a post, which it knows by Ref.
type Notice struct{ Network, Ref, RemoteID, Failure string }

func (n *Notice) fields() []any { return []any{&n.Network, &n.Ref, &n.RemoteID, &n.Failure} }

// Notice finds one.
func (r Reader) Notice(network, ref string) (Notice, error) {
	return one[Notice](r, `SELECT network, ref, remote_id, failure FROM notices WHERE network = ? AND ref = ?`, network, ref)
}

// AddNotice keeps the first outcome. A later notice can only add the id that a success lacked.
func (tx *Tx) AddNotice(n Notice) error {
	return tx.exec(`INSERT INTO notices (network, ref, remote_id, failure, pending, created_at) VALUES (?, ?, ?, ?, 1, ?)
		ON CONFLICT DO UPDATE SET remote_id = excluded.remote_id, pending = 1
		WHERE failure = '' AND remote_id = '' AND excluded.remote_id != ''`, append(n.fields(), Now())...)
}

// NoticedPost is a pending notice and the post that it is about.
type NoticedPost struct {
	Notice
	WorkspaceID, PostID string
}

func (n *NoticedPost) fields() []any { return append(n.Notice.fields(), &n.WorkspaceID, &n.PostID) }

// PendingNotices lists a batch of those that are about a known post.
func (r Reader) PendingNotices() ([]NoticedPost, error) {
	return all[NoticedPost](r, `SELECT n.network, n.ref, n.remote_id, n.failure, p.workspace_id, p.id
		FROM notices n INDEXED BY notices_pending
		CROSS JOIN receipts r ON r.network = n.network AND r.ref = n.ref AND r.ref != ''
		CROSS JOIN posts p ON p.id = r.post_id WHERE n.pending LIMIT ?`, SweepBatch)
}

// SettleNotice records that a notice has nothing more to change.
func (tx *Tx) SettleNotice(n Notice) error {
	return tx.exec(`UPDATE notices SET pending = 0 WHERE network = ? AND ref = ?`, n.Network, n.Ref)
}

// MakePostDue brings a post's next step forward to now, and changes nothing else.
func (tx *Tx) MakePostDue(id string) error {
	return tx.exec(`UPDATE posts SET next_at = ?1 WHERE id = ?2 AND next_at > ?1`, Now(), id)
}

// SweepNotices deletes a batch of old ones.
func (tx *Tx) SweepNotices(before Time) (int, error) {
	return tx.change(`DELETE FROM notices WHERE (network, ref) IN
		(SELECT network, ref FROM notices WHERE created_at < ? LIMIT ?)`, before, SweepBatch)
}
