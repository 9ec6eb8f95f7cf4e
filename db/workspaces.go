package db

// Workspace owns accounts, posts, media and keys.
type Workspace struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Plan      string `json:"plan"`
	CreatedAt Time   `json:"created_at" db:",fixed"`
	// IsDefault marks the one that commands use when they name none. It answers to "default" under any name.
	IsDefault bool `json:"-" db:",fixed"`
}

var workspaceTable = tableOf[Workspace]("workspaces", "id", nil)

// Workspace finds one by name or id.
func (r Reader) Workspace(nameOrID string) (Workspace, error) {
	return workspaceTable.one(r, `WHERE id = ?1 OR name = ?1 OR (is_default AND ?1 = 'default')`, nameOrID)
}

// Workspaces lists them all, oldest first.
func (r Reader) Workspaces() ([]Workspace, error) {
	return workspaceTable.all(r, `ORDER BY id`)
}

// Usage counts a workspace's calls that made new work in a month, written YYYY-MM, by their tool.
func (r Reader) Usage(workspaceID, month string) (map[string]int, error) {
	rows, err := all[struct {
		Tool  string
		Calls int
	}](r, `SELECT tool, calls FROM usage WHERE workspace_id = ? AND month = ?`, workspaceID, month)
	calls := map[string]int{}
	for _, row := range rows {
		calls[row.Tool] = row.Calls
	}
	return calls, err
}

// CountUse adds one call, with the transaction's tail.
func (tx *Tx) CountUse(workspaceID, month, tool string) error {
	tx.heldTail.add(addition{
		query: `INSERT INTO usage (workspace_id, month, tool, calls) VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET calls = calls + ?4`,
		key:   [3]string{workspaceID, month, tool}, amounts: [3]int64{1},
	})
	return tx.broken
}
