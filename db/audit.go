package db

import "cmp"

// AuditRow is one call.
type AuditRow struct {
	ID          int64    `json:"id"`
	CreatedAt   Time     `json:"created_at"`
	RequestID   string   `json:"request_id"`
	WorkspaceID string   `json:"principal_id"`
	KeyID       string   `json:"api_key_id"`
	ClientID    string   `json:"oauth_client_id"`
	SessionID   string   `json:"session_id"`
	Transport   string   `json:"transport"`
	Tool        string   `json:"tool_name"`
	Arguments   JSONText `json:"args_redacted"`
	Status      string   `json:"result_status"`
	LatencyMS   int64    `json:"latency_ms"`
	IPHash      string   `json:"ip_hash"`
	UserAgent   string   `json:"user_agent"`
	Caller      string   `json:"caller"`
	// Outcome is what the call changed, or why it failed.
	Outcome string `json:"outcome"`
	Names   Names  `json:"-"`
}

// Names are what the ids in an audit row or a session stand for, or "" where that is gone.
type Names struct{ Workspace, Key, Client string }

const (
	workspaceName = `coalesce((SELECT name FROM workspaces WHERE workspaces.id = workspace_id), '')`
	keyName       = `coalesce((SELECT name FROM keys WHERE keys.id = key_id), (SELECT name FROM grants WHERE grants.id = key_id), '')`
	clientName    = `coalesce((SELECT client_name FROM sessions WHERE sessions.id = session_id), '')`
)

// Who names the caller. A row from version 0.1.0 has only a key or a client, and a stranger's has nothing.
func (a AuditRow) Who() string { return cmp.Or(a.Caller, a.Names.Key, a.Names.Client, a.KeyID) }

// JSONText is JSON kept as text, with "" for null.
type JSONText string

// MarshalJSON writes the text as it is.
func (t JSONText) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(t, "null")), nil }

var auditTable = tableOf[AuditRow]("audit", "id",
	computed{"id": "id", "workspace": workspaceName, "key": keyName, "client": clientName})

// AuditFilter chooses rows. Empty fields match all.
type AuditFilter struct {
	WorkspaceID, Status, KeyID, SessionID string
	// Tool is a whole name, and ToolPart any part of one.
	Tool, ToolPart string
	// Caller is any part of a person's or an agent's name, in either case.
	Caller string
	// After is the id of the last row of the page before.
	After int64
	// Limit is -1 for none.
	Limit int
}

// AddAuditRow stores a call, with the transaction's tail.
func (tx *Tx) AddAuditRow(row *AuditRow) error {
	tx.heldTail.auditRows = append(tx.heldTail.auditRows, values(row, auditTable.stored))
	return tx.broken
}

// Audit lists rows, newest first.
func (r Reader) Audit(by AuditFilter) ([]AuditRow, error) {
	f := by.index()
	f.and(by.After != 0, "id < ?", by.After)
	f.and(by.WorkspaceID != "", "workspace_id = ?", by.WorkspaceID)
	f.and(by.Status != "", "status = ?", by.Status)
	by.matchKind(&f)
	// Choosing the ids first keeps whole rows out of the sorter.
	return auditTable.all(r, `WHERE id IN (SELECT id FROM audit`+f.sql+` ORDER BY id DESC LIMIT +?) ORDER BY id DESC`, append(f.args, by.Limit)...)
}

// A row's kind is its workspace, tool, key and caller. SQLite uses audit_by_kind only for this very expression.
const auditKind = `concat(workspace_id, char(10), tool, char(10), key_id, char(10), caller)`

// oneOfEachKind steps through audit_by_kind from one kind to the next, between two bounds, and gives a row's id for each.
const oneOfEachKind = `WITH RECURSIVE kinds (kind) AS (
		SELECT ? UNION ALL SELECT (SELECT ` + auditKind + ` FROM audit INDEXED BY audit_by_kind
			WHERE ` + auditKind + ` > kind AND ` + auditKind + ` < ? ORDER BY 1 LIMIT 1) FROM kinds WHERE kind IS NOT NULL)
	SELECT (SELECT id FROM audit INDEXED BY audit_by_kind WHERE ` + auditKind + ` = kind) FROM kinds`

// index follows FROM with the narrowest index for the filter, and with the condition that seeks in it.
func (by AuditFilter) index() filter {
	switch {
	case by.SessionID != "":
		return filter{sql: ` INDEXED BY audit_by_session WHERE session_id = ? AND session_id != ''`, args: []any{by.SessionID}}
	case by.Status != "" && by.Status != "ok":
		return filter{sql: ` INDEXED BY audit_failures WHERE status != 'ok'`}
	case by.Tool+by.ToolPart+by.KeyID+by.Caller == "":
		return filter{sql: ` WHERE 1`}
	}
	// An id is ASCII, so a workspace's kinds all sort before its id and the last ASCII character.
	kinds := filter{sql: `SELECT ` + auditKind + ` FROM audit WHERE id IN (` + oneOfEachKind + `)`, args: []any{by.WorkspaceID, by.WorkspaceID + "\x7f"}}
	by.matchKind(&kinds)
	return filter{sql: ` INDEXED BY audit_by_kind WHERE ` + auditKind + ` IN (` + kinds.sql + `)`, args: kinds.args}
}

// matchKind adds the conditions that are the same for all the rows of a kind.
func (by AuditFilter) matchKind(f *filter) {
	f.and(by.Tool != "", "tool = ?", by.Tool)
	f.and(by.ToolPart != "", "instr(tool, ?)", by.ToolPart)
	_, glob := containing(by.Caller)
	f.and(by.Caller != "", "iif(caller != '', caller, "+keyName+") GLOB +?", glob)
	f.and(by.KeyID != "", "key_id = ?", by.KeyID)
}
