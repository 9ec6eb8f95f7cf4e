package db

// Session is one client's run of calls.
type Session struct {
	ID             string `json:"id"`
	WorkspaceID    string `json:"principal_id"`
	KeyID          string `json:"api_key_id"`
	ClientID       string `json:"oauth_client_id"`
	Transport      string `json:"transport"`
	ClientName     string `json:"client_name"`
	ClientVersion  string `json:"client_version"`
	IPHash         string `json:"ip_hash"`
	CreatedAt      Time   `json:"created_at"`
	LastActivityAt Time   `json:"last_activity_at"`
	EndedAt        Time   `json:"ended_at"`
	Names          Names  `json:"-"`
}

const sessionColumns = `id, workspace_id, key_id, client_id, transport, client_name, client_version,
	ip_hash, created_at, last_activity_at, ended_at`

func (s *Session) fields() []any {
	return []any{
		&s.ID, &s.WorkspaceID, &s.KeyID, &s.ClientID, &s.Transport, &s.ClientName, &s.ClientVersion,
		&s.IPHash, &s.CreatedAt, &s.LastActivityAt, &s.EndedAt, &s.Names.Workspace, &s.Names.Key,
	}
}

// SessionOpen reports whether the key has this session and has not ended it.
func (r Reader) SessionOpen(keyID, id string) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM sessions WHERE id = ? AND key_id = ? AND ended_at = 0)`, id, keyID)
}

// Sessions lists the most recently active, of one workspace or with "" of all.
func (r Reader) Sessions(workspaceID string, limit int) ([]Session, error) {
	f := filter{sql: " WHERE 1"}
	f.and(workspaceID != "", "workspace_id = ?", workspaceID)
	return all[Session](r, `SELECT `+sessionColumns+`, `+nameColumns+` FROM sessions`+f.sql+`
		ORDER BY last_activity_at DESC LIMIT +?`, append(f.args, limit)...)
}

// TouchSession adds a session or records its activity.
func (tx *Tx) TouchSession(s Session) error {
	fields := s.fields()
	return tx.exec(`INSERT INTO sessions (`+sessionColumns+`) VALUES (`+marks(sessionColumns)+`)
		ON CONFLICT DO UPDATE SET last_activity_at = excluded.last_activity_at,
			client_name = iif(client_name = '', excluded.client_name, client_name),
			client_version = iif(client_name = '', excluded.client_version, client_version)`, fields[:len(fields)-2]...) // not the names
}

// EndSession closes a key's session.
func (tx *Tx) EndSession(keyID, id string) error {
	return tx.exec(`UPDATE sessions SET ended_at = ? WHERE id = ? AND key_id = ?`, Now(), id, keyID)
}

// SweepSessions deletes a batch of idle sessions.
func (tx *Tx) SweepSessions(before Time) (int, error) {
	return tx.change(`DELETE FROM sessions WHERE id IN (SELECT id FROM sessions WHERE last_activity_at < ? LIMIT ?)`, before, SweepBatch)
}
