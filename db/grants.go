package db

// Grant is a person's consent to a client. Its Key, which has no secret, is what the client calls as.
type Grant struct {
	Key
	ClientID    string `json:"client_id"`
	UserID      string `json:"user_id"`
	Resource    string `json:"resource"`
	RedirectURI string `json:"redirect_uri"`
	Challenge   string `json:"-"`
}

var grantTable = tableOf[Grant]("grants", "id", computed{"prefix": "''", "maker_id": "''", "made_by": "''", "replaced_by": "''"})

// Credentials lists all that an agent's audit row can name: a workspace's keys, then its grants.
func (r Reader) Credentials(workspaceID string) ([]Key, error) {
	keys, err := List[Key](r, workspaceID)
	if err != nil {
		return nil, err
	}
	grants, err := List[Grant](r, workspaceID)
	for _, grant := range grants {
		keys = append(keys, grant.Key)
	}
	return keys, err
}

// LiveGrants lists a client's, oldest first.
func (r Reader) LiveGrants(clientID string) ([]Grant, error) {
	return grantTable.all(r, `WHERE client_id = ? AND revoked_at = 0 AND expires_at > ? ORDER BY id`, clientID, Now())
}

// GrantsOf lists a client's, live or not.
func (r Reader) GrantsOf(clientID string) ([]Grant, error) {
	return grantTable.all(r, `WHERE client_id = ?`, clientID)
}

// RevokeGrantsOf ends all of a client's.
func (tx *Tx) RevokeGrantsOf(clientID string) error {
	return tx.exec(`UPDATE grants SET revoked_at = ? WHERE client_id = ? AND revoked_at = 0`, Now(), clientID)
}

// The kinds of token.
const (
	CodeToken    = "code"
	AccessToken  = "access"
	RefreshToken = "refresh"
)

// TokenHolder is a token with all that decides whether it works.
type TokenHolder struct {
	Kind              string
	ExpiresAt, UsedAt Time
	// Barred is true if the client is blocked or revoked.
	Barred    bool
	Grant     Grant
	Workspace Workspace
}

// TokenByHash finds a token, live or not.
func (r Reader) TokenByHash(hash string) (TokenHolder, error) {
	return one[TokenHolder](r, `SELECT kind, oauth_tokens.expires_at, used_at, trust = '`+Blocked+`' OR oauth_clients.revoked_at != 0,
		`+grantTable.columns+`, `+workspaceTable.columns+`
		FROM oauth_tokens JOIN grants ON grants.id = grant_id JOIN oauth_clients ON oauth_clients.id = client_id
		JOIN workspaces ON workspaces.id = grants.workspace_id WHERE hash = ?`, hash)
}

// AddToken stores a token, makes its grant last as long, and keeps only the grant's newest of that kind.
func (tx *Tx) AddToken(hash, kind, grantID string, expires Time, keep int) error {
	if err := tx.exec(`INSERT INTO oauth_tokens (hash, kind, grant_id, expires_at, used_at) VALUES (?, ?, ?, ?, 0)`,
		hash, kind, grantID, expires); err != nil {
		return err
	}
	if err := tx.exec(`UPDATE grants SET expires_at = max(expires_at, ?) WHERE id = ?`, expires, grantID); err != nil {
		return err
	}
	return tx.exec(`DELETE FROM oauth_tokens WHERE seq IN
		(SELECT seq FROM oauth_tokens WHERE grant_id = ? AND kind = ? ORDER BY seq DESC LIMIT -1 OFFSET ?)`, grantID, kind, keep)
}

// UseToken records a token's one use.
func (tx *Tx) UseToken(hash string) error {
	return tx.exec(`UPDATE oauth_tokens SET used_at = ? WHERE hash = ?`, Now(), hash)
}
