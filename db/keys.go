package db

// Key is an agent's credential, less the secret.
type Key struct {
	ID          string `json:"id"`
	WorkspaceID string `json:"workspace_id"`
	Name        string `json:"name"`
	Prefix      string `json:"prefix"`
	Access      string `json:"access"`
	Accounts    IDs    `json:"accounts"`
	CreatedAt   Time   `json:"created_at"`
	ExpiresAt   Time   `json:"expires_at"`
	RevokedAt   Time   `json:"revoked_at"`
	LastUsedAt  Time   `json:"last_used_at"`
	Maker
	// ReplacedBy is the key that setup put in its place.
	ReplacedBy string `json:"replaced_by,omitempty"`
}

const keyColumns = `keys.id, workspace_id, keys.name, prefix, access, accounts, keys.created_at, expires_at, revoked_at, last_used_at,
	maker_id, made_by, replaced_by`

func (k *Key) fields() []any {
	return []any{
		&k.ID, &k.WorkspaceID, &k.Name, &k.Prefix, &k.Access, &k.Accounts, &k.CreatedAt, &k.ExpiresAt, &k.RevokedAt, &k.LastUsedAt,
		&k.MakerID, &k.MadeBy, &k.ReplacedBy,
	}
}

// Live reports a key that is neither revoked nor expired.
func (k Key) Live() bool { return k.RevokedAt == 0 && (k.ExpiresAt == 0 || k.ExpiresAt > Now()) }

// KeyInWorkspace is a key with its workspace.
type KeyInWorkspace struct {
	Key       Key
	Workspace Workspace
}

func (h *KeyInWorkspace) fields() []any { return append(h.Key.fields(), h.Workspace.fields()...) }

// KeyByHash finds a key, live or not.
func (r Reader) KeyByHash(hash string) (KeyInWorkspace, error) {
	return remembered(r, memoKey{"keys", hash}, func() (KeyInWorkspace, error) {
		return one[KeyInWorkspace](r, `SELECT `+keyColumns+`, `+workspaceColumns+`
			FROM keys JOIN workspaces ON workspaces.id = workspace_id WHERE hash = ?`, hash)
	})
}

// Keys lists a workspace's keys, oldest first.
func (r Reader) Keys(workspaceID string) ([]Key, error) {
	return all[Key](r, `SELECT `+keyColumns+` FROM keys WHERE workspace_id = ? ORDER BY id`, workspaceID)
}

// AddKey stores a new key.
func (tx *Tx) AddKey(k Key, hash string) error {
	return tx.exec(`INSERT INTO keys (id, workspace_id, name, prefix, access, accounts, created_at, expires_at, revoked_at, last_used_at,
		maker_id, made_by, replaced_by, hash)
		VALUES (`+marks(keyColumns)+`, ?)`, append(k.fields(), hash)...)
}

// RevokeKey ends a key and keeps its row.
func (tx *Tx) RevokeKey(id string) error {
	return tx.exec(`UPDATE keys SET revoked_at = ? WHERE id = ? AND revoked_at = 0`, Now(), id)
}

// MarkKeyReplaced records which key took a revoked one's place.
func (tx *Tx) MarkKeyReplaced(id, successorID string) error {
	return tx.exec(`UPDATE keys SET replaced_by = ? WHERE id = ?`, successorID, id)
}

// TouchKey records a use.
func (tx *Tx) TouchKey(id string) error {
	return tx.exec(`UPDATE keys SET last_used_at = ? WHERE id = ?`, Now(), id)
}
