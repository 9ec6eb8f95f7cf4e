package db

// Login is a browser that is signed in.
type Login struct {
	ID, UserID, UserAgent string
	CreatedAt             Time
}

const loginColumns = `id, user_id, user_agent, created_at`

func (l *Login) fields() []any { return []any{&l.ID, &l.UserID, &l.UserAgent, &l.CreatedAt} }

// Login finds one that began after a time.
func (r Reader) Login(hash string, since Time) (Login, error) {
	return one[Login](r, `SELECT `+loginColumns+` FROM logins WHERE hash = ? AND created_at > ?`, hash, since)
}

// Logins lists a user's that began after a time, newest first.
func (r Reader) Logins(userID string, since Time) ([]Login, error) {
	return all[Login](r, `SELECT `+loginColumns+` FROM logins WHERE user_id = ? AND created_at > ? ORDER BY id DESC`, userID, since)
}

// AddLogin stores a login, and keeps only the user's newest few.
func (tx *Tx) AddLogin(l Login, hash string, keep int) error {
	if err := tx.exec(`INSERT INTO logins (`+loginColumns+`, hash) VALUES (`+marks(loginColumns)+`, ?)`,
		append(l.fields(), hash)...); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM logins WHERE hash IN
		(SELECT hash FROM logins WHERE user_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?)`, l.UserID, keep)
}

// EndLogin signs one of a user's browsers out.
func (tx *Tx) EndLogin(userID, id string) error {
	return tx.exec(`DELETE FROM logins WHERE user_id = ? AND id = ?`, userID, id)
}

// EndLogins signs a user out everywhere.
func (tx *Tx) EndLogins(userID string) error {
	return tx.exec(`DELETE FROM logins WHERE user_id = ?`, userID)
}
