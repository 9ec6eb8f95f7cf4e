package db

// ImportedPost is what is needed to tell whether a row of a sheet is an edit of it.
type ImportedPost struct {
	ID, AccountID, BatchID string
	Status                 Status
	Fingerprint            int64
	ScheduledAt            Time
	Extras                 Extras
}

func (p *ImportedPost) fields() []any {
	return []any{&p.ID, &p.AccountID, &p.BatchID, &p.Status, &p.Fingerprint, &p.ScheduledAt, asJSON{&p.Extras}}
}

// ImportedPosts lists the workspace's posts that came from sheets.
func (r Reader) ImportedPosts(workspaceID string) ([]ImportedPost, error) {
	return all[ImportedPost](r, `SELECT id, account_id, batch_id, status, fingerprint, scheduled_at, extras FROM posts
		WHERE workspace_id = ? AND immediate = 0 AND idempotency_key != '' AND idempotency_key GLOB 'import:*'`, workspaceID)
}
