package db

// These queries are also put to a database that a restore replaces, so they
// name only what format 8 had, unless they say otherwise.

// RevokedKeys lists the ids of the revoked keys.
func (r Reader) RevokedKeys() ([]string, error) {
	return column[string](r, `SELECT id FROM keys WHERE revoked_at != 0`)
}

// KeysWithSuccessor lists the keys whose line of replacements by setup ends in one that is not revoked. It fails in format 8.
func (r Reader) KeysWithSuccessor() ([]string, error) {
	return column[string](r, `WITH RECURSIVE line (id) AS (
		SELECT id FROM keys WHERE revoked_at = 0 UNION SELECT keys.id FROM keys JOIN line ON keys.replaced_by = line.id
	) SELECT id FROM line`)
}

// RevokedGrants lists the ids of the revoked grants.
func (r Reader) RevokedGrants() ([]string, error) {
	return column[string](r, `SELECT id FROM grants WHERE revoked_at != 0`)
}

// Members lists the ids of a workspace's members.
func (r Reader) Members(workspaceID string) ([]string, error) {
	return column[string](r, `SELECT user_id FROM members WHERE workspace_id = ?`, workspaceID)
}

// Admission is the audit row of a member's being let into a workspace.
type Admission struct {
	id        int64
	requestID string
	at        Time
}

func (a *Admission) fields() []any { return []any{&a.id, &a.requestID, &a.at} }

// LastAdmission finds a workspace's newest.
func (r Reader) LastAdmission(workspaceID string) (Admission, error) {
	return one[Admission](r, `SELECT id, request_id, created_at FROM audit
		WHERE workspace_id = ? AND tool IN ('invite_member', 'add_member') AND status = 'ok' ORDER BY id DESC LIMIT 1`, workspaceID)
}

// Witnessed reports whether this database has the row, or is so much later that it would have been swept.
func (r Reader) Witnessed(a Admission) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM audit WHERE id = ? AND request_id = ?)
		OR coalesce((SELECT created_at FROM audit ORDER BY id LIMIT 1), 0) > ?`, a.id, a.requestID, a.at)
}
