package db

// UnfinishedPosts lists, for every workspace, the posts of which something could yet be sent.
func (r Reader) UnfinishedPosts() ([]DuePost, error) {
	return all[DuePost](r, `SELECT id, workspace_id, account_id, status, next_at FROM posts
		WHERE status NOT IN ('posted', 'handed_over', 'removed') ORDER BY scheduled_at, seq`)
}

// SavePostSteps stores a post's steps and progress alone, and does not count as a change to it.
func (tx *Tx) SavePostSteps(p *Post) error {
	return tx.exec(`UPDATE posts SET steps = ?, progress = ? WHERE id = ?`, asJSON{&p.Steps}, p.Progress, p.ID)
}

// StoredFile is a file that has arrived.
type StoredFile struct {
	Path string
	Size int64
}

func (f *StoredFile) fields() []any { return []any{&f.Path, &f.Size} }

// StoredFiles lists those of one workspace, or with "" of all.
func (r Reader) StoredFiles(workspaceID string) ([]StoredFile, error) {
	return all[StoredFile](r, `SELECT path, size FROM media WHERE upload_hash = '' AND ?1 IN ('', workspace_id) ORDER BY path`, workspaceID)
}
