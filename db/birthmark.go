package db

// Birthmark is what the file system gave the database's file when it was made.
// A rename keeps it, and a copy gets another. Zero means unknown.
type Birthmark struct {
	Inode int64
	// Born is in Unix nanoseconds.
	Born int64
}

func (b *Birthmark) fields() []any { return []any{&b.Inode, &b.Born} }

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
	return value[Time](r, `SELECT max(
		coalesce((SELECT created_at FROM audit WHERE id = (SELECT max(id) FROM audit)), 0),
		coalesce((SELECT max(updated_at) FROM posts), 0),
		coalesce((SELECT max(created_at) FROM workspaces), 0))`)
}
