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

// BackdatePost gives a post the time of the record that it was taken from.
func (tx *Tx) BackdatePost(id string, updatedAt Time) error {
	return tx.exec(`UPDATE posts SET updated_at = ? WHERE id = ?`, updatedAt, id)
}

// FreeKey takes a post's idempotency key from it.
func (tx *Tx) FreeKey(postID string) error {
	return tx.exec(`UPDATE posts SET idempotency_key = '' WHERE id = ?`, postID)
}

// StoredFile is a file that has arrived.
type StoredFile struct {
	Path string
	Size int64
}

// StoredFiles lists those of one workspace, or with "" of all.
func (r Reader) StoredFiles(workspaceID string) ([]StoredFile, error) {
	return all[StoredFile](r, `SELECT path, size FROM media
		WHERE upload_hash = '' AND ?1 IN ('', workspace_id) ORDER BY path`, workspaceID)
}

// Birthmark is what the file system gave the database's file when it was made.
// A rename keeps it, and a copy gets another. Zero means unknown.
type Birthmark struct {
	Inode int64
	// Born is in Unix nanoseconds.
	Born int64
}

// Contradicts reports proof that the two marks are of different files.
func (b Birthmark) Contradicts(other Birthmark) bool {
	// The time decides where both have one: shrinking a file system renumbers
	// its inodes, and a new file may be given the number of a deleted one.
	if b.Born != 0 && other.Born != 0 {
		return b.Born != other.Born
	}
	return b.Inode != 0 && other.Inode != 0 && b.Inode != other.Inode
}

// Birthmark is the one that was last recorded.
func (r Reader) Birthmark() (Birthmark, error) {
	return one[Birthmark](r, `SELECT file_inode, file_born FROM folder`)
}

// PutBirthmark records which file holds the database.
func (tx *Tx) PutBirthmark(b Birthmark) error {
	return tx.exec(`UPDATE folder SET file_inode = ?, file_born = ?`, b.Inode, b.Born)
}

// LastSignOfLife is the latest time at which the database is known to have been written.
func (r Reader) LastSignOfLife() (Time, error) {
	return one[Time](r, `SELECT max(
		coalesce((SELECT created_at FROM audit WHERE id = (SELECT max(id) FROM audit)), 0),
		coalesce((SELECT max(updated_at) FROM posts), 0),
		coalesce((SELECT max(created_at) FROM workspaces), 0))`)
}

// These queries are also put to a database that a restore replaces, so they
// name only what format 8 had, unless they say otherwise.

// HasWorkspace reports whether there is one with this id.
func (r Reader) HasWorkspace(id string) (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM workspaces WHERE id = ?)`, id)
}

// RevokedAgents lists the ids of the revoked keys and grants.
func (r Reader) RevokedAgents() ([]string, error) {
	return all[string](r, `SELECT id FROM keys WHERE revoked_at != 0 UNION ALL SELECT id FROM grants WHERE revoked_at != 0`)
}

// KeysWithSuccessor lists the keys whose line of replacements by setup ends in one that is not revoked. It fails in format 8.
func (r Reader) KeysWithSuccessor() ([]string, error) {
	return all[string](r, `WITH RECURSIVE line (id) AS (
		SELECT id FROM keys WHERE revoked_at = 0 UNION SELECT keys.id FROM keys JOIN line ON keys.replaced_by = line.id
	) SELECT id FROM line`)
}

// Members lists the ids of a workspace's members.
func (r Reader) Members(workspaceID string) ([]string, error) {
	return all[string](r, `SELECT user_id FROM members WHERE workspace_id = ?`, workspaceID)
}

// Admission is the audit row of a member's being let into a workspace.
type Admission struct {
	ID        int64
	RequestID string
	At        Time
}

// LastAdmission finds a workspace's newest.
func (r Reader) LastAdmission(workspaceID string) (Admission, error) {
	return one[Admission](r, `SELECT id, request_id, created_at FROM audit
		WHERE workspace_id = ? AND tool IN ('invite_member', 'add_member') AND status = 'ok' ORDER BY id DESC LIMIT 1`, workspaceID)
}

// Witnessed reports whether this database has the row, or is so much later that it would have been swept.
func (r Reader) Witnessed(a Admission) (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM audit WHERE id = ? AND request_id = ?)
		OR coalesce((SELECT created_at FROM audit ORDER BY id LIMIT 1), 0) > ?`, a.ID, a.RequestID, a.At)
}
