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
	RedirectURIs []string `json:"redirect_uris"`
	AuthMethod   string   `json:"token_endpoint_auth_method"`
	SecretHash   string   `json:"-"`
	JWKSURI      string   `json:"-"`
	Trust        string   `json:"trust_level"`
	UserID       string   `json:"registered_by_user_id"`
	WorkspaceID  string   `json:"workspace_id"`
	CreatedAt    Time     `json:"created_at"`
	SeenAt       Time     `json:"seen_at"`
	RevokedAt    Time     `json:"revoked_at"`
}

const clientColumns = `id, name, redirect_uris, auth_method, secret_hash, jwks_uri, trust,
		user_id, workspace_id, created_at, seen_at, revoked_at`

func (c *Client) fields() []any {
	return []any{&c.ID, &c.Name, asJSON{&c.RedirectURIs}, &c.AuthMethod, &c.SecretHash, &c.JWKSURI,
		&c.Trust, &c.UserID, &c.WorkspaceID, &c.CreatedAt, &c.SeenAt, &c.RevokedAt}
}

// Barred reports a client that is blocked or revoked.
func (c Client) Barred() bool { return c.Trust == Blocked || c.RevokedAt != 0 }

// Client finds one by id.
func (r Reader) Client(id string) (Client, error) {
	return one[Client](r, `SELECT `+clientColumns+` FROM oauth_clients WHERE id = ?`, id)
}

// Clients lists those that a person has let in or judged, and if asked the bare registrations too. The latest come first.
func (r Reader) Clients(registrations bool) ([]Client, error) {
	return all[Client](r, `SELECT `+clientColumns+` FROM oauth_clients
		WHERE ? OR seen_at > 0 ORDER BY seen_at DESC, created_at DESC`, registrations)
}

// CountVerified counts the verified clients that a user was the first to let in.
func (r Reader) CountVerified(userID string) (int, error) {
	return value[int](r, `SELECT count(*) FROM oauth_clients WHERE user_id = ? AND trust = ? AND revoked_at = 0`, userID, Verified)
}

// PutClient adds a client or replaces what is known of it.
func (tx *Tx) PutClient(c Client) error {
	return tx.exec(`INSERT INTO oauth_clients (`+clientColumns+`) VALUES (`+marks(clientColumns)+`) ON CONFLICT (id) DO UPDATE
		SET (name, redirect_uris, auth_method, jwks_uri, trust, user_id, workspace_id, seen_at, revoked_at) =
		(excluded.name, excluded.redirect_uris,
			excluded.auth_method, excluded.jwks_uri, excluded.trust,
		excluded.user_id, excluded.workspace_id, excluded.seen_at, excluded.revoked_at)`, c.fields()...)
}

// TrimRegistrations keeps only the newest of the clients that nobody has let in.
func (tx *Tx) TrimRegistrations(keep int) error {
	return tx.exec(`DELETE FROM oauth_clients WHERE rowid IN
		(SELECT rowid FROM oauth_clients WHERE seen_at = 0 ORDER BY created_at DESC, rowid DESC LIMIT -1 OFFSET ?)`, keep)
}

// SweepRegistrations deletes a batch of old clients that nobody has let in.
func (tx *Tx) SweepRegistrations(before Time) (int, error) {
	return tx.change(`DELETE FROM oauth_clients WHERE rowid IN
		(SELECT rowid FROM oauth_clients WHERE seen_at = 0 AND created_at < ? LIMIT ?)`, before, SweepBatch)
}

// SweepClients deletes a batch of old clients that have no grant left. One that is barred stays barred.
func (tx *Tx) SweepClients(before Time) (int, error) {
	return tx.change(`DELETE FROM oauth_clients WHERE rowid IN (SELECT rowid FROM oauth_clients
		WHERE seen_at BETWEEN 1 AND ? AND trust != ? AND revoked_at = 0
			AND NOT EXISTS (SELECT 1 FROM grants WHERE client_id = oauth_clients.id) LIMIT ?)`, before, Blocked, SweepBatch)
}
