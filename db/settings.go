package db

// The scopes of a setting, beside a workspace's id.
const (
	FolderScope = ""
	ServeScope  = "serve"
)

// Setting is one stored value, sealed by the caller.
type Setting struct {
	Scope, Name string
	Value       []byte
}

// KeyCheck returns what StartFolder stored, or ErrNotFound in a new database.
func (r Reader) KeyCheck() (string, error) {
	return one[string](r, `SELECT key_check FROM folder`)
}

// StartFolder marks a new database as belonging to a key.
func (tx *Tx) StartFolder(keyCheck string) error {
	return tx.exec(`INSERT INTO folder (key_check) VALUES (?)`, keyCheck)
}

// Settings lists every stored setting.
func (r Reader) Settings() ([]Setting, error) {
	return all[Setting](r, `SELECT scope, name, value FROM settings`)
}

// PutSetting stores a value, or removes it if Value is nil.
func (tx *Tx) PutSetting(s Setting) error {
	if s.Value == nil {
		return tx.exec(`DELETE FROM settings WHERE scope = ? AND name = ?`, s.Scope, s.Name)
	}
	return tx.exec(`INSERT OR REPLACE INTO settings (scope, name, value) VALUES (?, ?, ?)`, s.Scope, s.Name, s.Value)
}

// ClearSettings removes a scope's values.
func (tx *Tx) ClearSettings(scope string) error {
	return tx.exec(`DELETE FROM settings WHERE scope = ?`, scope)
}
