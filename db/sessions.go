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

var sessionTable = tableOf[Session]("sessions", "id", computed{"workspace": workspaceName, "key": keyName, "client": "''"})

type openSession struct{ KeyID, ClientName string }

// ClientOfOpenSession names a session's client. It returns ErrNotFound unless the key has this session and has not ended it.
func (r Reader) ClientOfOpenSession(keyID, id string) (string, error) {
	session, err := remembered(r, memoKey{"sessions", id}, func() (openSession, error) {
		return one[openSession](r, `SELECT key_id, client_name FROM sessions WHERE id = ? AND ended_at = 0`, id)
	})
	if err == nil && session.KeyID != keyID {
		return "", ErrNotFound
	}
	return session.ClientName, err
}

// Sessions lists the most recently active, of one workspace or with "" of all.
func (r Reader) Sessions(workspaceID string, limit int) ([]Session, error) {
	f := filter{sql: " WHERE 1"}
	f.and(workspaceID != "", "workspace_id = ?", workspaceID)
	return sessionTable.all(r, f.sql+` ORDER BY last_activity_at DESC LIMIT +?`, append(f.args, limit)...)
}

// TouchSession adds a session or records its activity.
func (tx *Tx) TouchSession(s Session) error {
	return tx.exec(sessionTable.insertSQL+` ON CONFLICT DO UPDATE SET last_activity_at = excluded.last_activity_at,
			client_name = iif(client_name = '', excluded.client_name, client_name),
			client_version = iif(client_name = '', excluded.client_version, client_version)`, values(&s, sessionTable.stored)...)
}

// EndSession closes a key's session.
func (tx *Tx) EndSession(keyID, id string) error {
	return tx.exec(`UPDATE sessions SET ended_at = ? WHERE id = ? AND key_id = ?`, Now(), id, keyID)
}
