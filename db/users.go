package db

// User is a person who can sign in to the pages.
type User struct {
	ID            string `json:"id"`
	Name          string `json:"name"`
	Operator      bool   `json:"operator"`
	Password      string `json:"-"`
	LinkHash      string `json:"-"`
	LinkExpiresAt Time   `json:"link_expires_at"`
	CreatedAt     Time   `json:"created_at"`
}

const userColumns = `id, name, operator, password, link_hash, link_expires_at, created_at`

func (u *User) fields() []any {
	return []any{&u.ID, &u.Name, &u.Operator, &u.Password, &u.LinkHash, &u.LinkExpiresAt, &u.CreatedAt}
}

// User finds one by id.
func (r Reader) User(id string) (User, error) {
	return one[User](r, `SELECT `+userColumns+` FROM users WHERE id = ?`, id)
}

// UserByName finds one whatever the case.
func (r Reader) UserByName(name string) (User, error) {
	return one[User](r, `SELECT `+userColumns+` FROM users WHERE name = ?`, name)
}

// UserByLink finds the one whose link this is, unless it has expired.
func (r Reader) UserByLink(hash string) (User, error) {
	return one[User](r, `SELECT `+userColumns+` FROM users WHERE link_hash = ? AND link_hash != '' AND link_expires_at > ?`, hash, Now())
}

// Users lists the operator and then the members, by name.
func (r Reader) Users() ([]User, error) {
	return all[User](r, `SELECT `+userColumns+` FROM users ORDER BY operator DESC, name`)
}

// PutUser adds a user, or changes their password and link.
func (tx *Tx) PutUser(u User) error {
	return tx.exec(`INSERT INTO users (`+userColumns+`) VALUES (`+marks(userColumns)+`) ON CONFLICT (id) DO UPDATE
		SET (password, link_hash, link_expires_at) = (excluded.password, excluded.link_hash, excluded.link_expires_at)`, u.fields()...)
}

// DeleteUser removes a user with their memberships and logins.
func (tx *Tx) DeleteUser(id string) error { return tx.exec(`DELETE FROM users WHERE id = ?`, id) }

// WorkspacesOf lists those that a user may enter, oldest first.
func (r Reader) WorkspacesOf(u User) ([]Workspace, error) {
	return all[Workspace](r, `SELECT `+workspaceColumns+` FROM workspaces
		WHERE ? OR id IN (SELECT workspace_id FROM members WHERE user_id = ?) ORDER BY id`, u.Operator, u.ID)
}

// AddMember lets a user into a workspace.
func (tx *Tx) AddMember(userID, workspaceID string) error {
	return tx.exec(`INSERT OR IGNORE INTO members (user_id, workspace_id) VALUES (?, ?)`, userID, workspaceID)
}

// DeleteMember undoes AddMember.
func (tx *Tx) DeleteMember(userID, workspaceID string) error {
	return tx.exec(`DELETE FROM members WHERE user_id = ? AND workspace_id = ?`, userID, workspaceID)
}
