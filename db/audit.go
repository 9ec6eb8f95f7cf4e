package db

import "encoding/json"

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
}

// JSONText is JSON kept as text, with "" for null.
type JSONText string

// MarshalJSON writes the text as it is.
func (t JSONText) MarshalJSON() ([]byte, error) {
	if t == "" {
		return json.Marshal(nil)
	}
	return []byte(t), nil
}

const auditColumns = `created_at, request_id, workspace_id, key_id, client_id, session_id, transport, tool, arguments, status, latency_ms, ip_hash, user_agent, caller, outcome`

func (a *AuditRow) fields() []any {
	return []any{&a.ID, &a.CreatedAt, &a.RequestID, &a.WorkspaceID, &a.KeyID, &a.ClientID, &a.SessionID, &a.Transport, &a.Tool, &a.Arguments, &a.Status, &a.LatencyMS, &a.IPHash, &a.UserAgent, &a.Caller, &a.Outcome}
}

var insertAudit = `INSERT INTO audit (` + auditColumns + `) VALUES (` + marks(auditColumns) + `)`

// AddAudit appends a row.
func (tx *Tx) AddAudit(a AuditRow) error { return tx.exec(insertAudit, a.fields()[1:]...) }

// AuditFilter chooses rows. Empty fields match all.
type AuditFilter struct {
	WorkspaceID, Tool, Status string
	After                     int64
	Limit                     int
}

// Audit lists rows, newest first.
func (r Reader) Audit(by AuditFilter) ([]AuditRow, error) {
	f := filter{sql: " WHERE 1"}
	f.and(by.WorkspaceID != "", "workspace_id = ?", by.WorkspaceID)
	f.and(by.Tool != "", "tool = ?", by.Tool)
	f.and(by.Status != "", "status = ?", by.Status)
	// SQLite uses audit_failures only if the statement repeats its condition.
	f.and(by.Status != "" && by.Status != "ok", "status != 'ok'")
	f.and(by.After != 0, "id < ?", by.After)
	return all[AuditRow](r, `SELECT id, `+auditColumns+` FROM audit`+f.sql+` ORDER BY id DESC LIMIT ?`, append(f.args, by.Limit)...)
}

// SweepAudit deletes a batch of old rows. Ids follow time, so only the first need be read.
// Rows that a wrong clock dated in the future are passed over, or they would stop the sweep.
func (tx *Tx) SweepAudit(before Time) (int, error) {
	return tx.change(`DELETE FROM audit WHERE id IN (SELECT id FROM audit WHERE created_at <= ? ORDER BY id LIMIT ?) AND created_at < ?`, Now(), SweepBatch, before)
}
