package db

// The levels of trust in a client. Only a blocked one is refused.
const (
	Unverified = "unverified"
	Verified   = "verified"
	Blocked    = "blocked"
)

// Client is an application that connects by OAuth.
type Client struct {
	ID           string   `json:"client_id"`
	Name         string   `json:"client_name"`
	RedirectURIs []string `json:"redirect_uris" db:"redirect_uris,json"`
	AuthMethod   string   `json:"token_endpoint_auth_method"`
	SecretHash   string   `json:"-" db:",fixed"`
	JWKSURI      string   `json:"-" db:"jwks_uri"`
	Trust        string   `json:"trust_level"`
	UserID       string   `json:"registered_by_user_id"`
	WorkspaceID  string   `json:"workspace_id"`
	CreatedAt    Time     `json:"created_at" db:",fixed"`
	SeenAt       Time     `json:"seen_at"`
	RevokedAt    Time     `json:"revoked_at"`
}

var clientTable = tableOf[Client]("oauth_clients", "id", nil)

// Barred reports a client that is blocked or revoked.
func (c Client) Barred() bool { return c.Trust == Blocked || c.RevokedAt != 0 }

// Clients lists those that a person has let in or judged, and if asked the bare registrations too. The latest come first.
func (r Reader) Clients(registrations bool) ([]Client, error) {
	return clientTable.all(r, `WHERE ? OR seen_at > 0 ORDER BY seen_at DESC, created_at DESC`, registrations)
}

// CountVerified counts the verified clients that a user was the first to let in.
func (r Reader) CountVerified(userID string) (int, error) {
	return one[int](r, `SELECT count(*) FROM oauth_clients WHERE user_id = ? AND trust = ? AND revoked_at = 0`, userID, Verified)
}

// TrimRegistrations keeps only the newest of the clients that nobody has let in.
func (tx *Tx) TrimRegistrations(keep int) error {
	return tx.exec(`DELETE FROM oauth_clients WHERE rowid IN
		(SELECT rowid FROM oauth_clients WHERE seen_at = 0 ORDER BY created_at DESC, rowid DESC LIMIT -1 OFFSET ?)`, keep)
}
