package app

import (
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/service/access"
	"postern/internal/service/audit"
)

// ListAudit lists the calls in the caller's workspace, newest first.
var ListAudit = read("list_audit", access.Person, func(call *Call, by db.AuditFilter) ([]db.AuditRow, error) {
	by.WorkspaceID = call.Workspace.ID
	return listAudit(call, by)
})

// ListWholeAudit lists the calls in every workspace, and those that belong to none.
var ListWholeAudit = read("list_whole_audit", access.Operator, listAudit)

func listAudit(call *Call, by db.AuditFilter) ([]db.AuditRow, error) {
	if by.Status != "" && !slices.Contains(audit.Statuses, by.Status) {
		return nil, fault.New(fault.Invalid, "%v: %s is not a status. Use: %s.",
			field.Status, fault.Quote(by.Status), strings.Join(audit.Statuses, ", "))
	}
	return call.Reader.Audit(by)
}

// ListSessions lists the sessions in the caller's workspace that were last active, up to a limit.
var ListSessions = read("list_sessions", access.Person, func(call *Call, limit int) ([]db.Session, error) {
	return call.Reader.Sessions(call.Workspace.ID, limit)
})

// ListAllSessions is ListSessions for every workspace.
var ListAllSessions = read("list_all_sessions", access.Operator, func(call *Call, limit int) ([]db.Session, error) {
	return call.Reader.Sessions("", limit)
})
