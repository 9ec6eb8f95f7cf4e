package db

// Maker is the person who set something up.
type Maker struct {
	// MakerID is a member's id, and "" for the operator.
	MakerID string `json:"-"`
	// MadeBy is their name, and "" where that was not recorded.
	MadeBy string `json:"made_by,omitempty"`
}

// Admitted reports whether the key, grant or member with this id has not been shut out of a workspace.
func (r Reader) Admitted(workspaceID, id string) (bool, error) {
	return value[bool](r, `SELECT CASE
		WHEN EXISTS (SELECT 1 FROM keys WHERE id = ?2 AND revoked_at = 0) THEN 1
		WHEN EXISTS (SELECT 1 FROM members WHERE user_id = ?2 AND workspace_id = ?1) THEN 1
		ELSE EXISTS (SELECT 1 FROM grants JOIN oauth_clients ON oauth_clients.id = client_id
			WHERE grants.id = ?2 AND grants.revoked_at = 0 AND oauth_clients.revoked_at = 0 AND trust != '`+Blocked+`') END`, workspaceID, id)
}

// stillToSend is true of the posts of which more may yet be published.
const stillToSend = `status IN ('draft', 'scheduled', 'processing', 'unconfirmed', 'failed', 'cancelled')`

// UnapprovedPost is a post that agents have made or changed since any approval, and of which more may yet be published.
type UnapprovedPost struct {
	ID            string
	Status        Status
	NeedsApproval bool
	Agents        IDs
}

func (p *UnapprovedPost) fields() []any { return []any{&p.ID, &p.Status, &p.NeedsApproval, &p.Agents} }

// UnapprovedPosts lists a workspace's.
func (r Reader) UnapprovedPosts(workspaceID string) ([]UnapprovedPost, error) {
	return all[UnapprovedPost](r, `SELECT id, status, needs_approval, unapproved_agents FROM posts
		WHERE workspace_id = ? AND `+stillToSend+` AND unapproved_agents != ''`, workspaceID)
}
