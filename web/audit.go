package web

import (
	"cmp"
	"encoding/csv"
	"net/http"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/service/audit"
)

func (s *site) routeAudit() {
	// The operator's log has every workspace's rows, and those that belong to none.
	for path, who := range map[string]audience{inWorkspace + "/audit": people, "/server/audit": operators} {
		s.page(path, who, s.showAudit)
		s.page(path+"/export", who, s.exportAudit)
	}
	s.page(inWorkspace+"/audit/sessions", people, s.showSessions)
}

type auditPage struct {
	Calls    []db.FoundCall
	Keys     []db.Key
	Statuses []string
	Path     string
	Whole    bool
	More     more
}

func (v *visit) auditSearch() db.AuditSearch {
	by := db.AuditSearch{KeyID: v.Field("key"), SessionID: v.Field("session"), Window: 4 * searchWindow}
	by.Tool, by.Status, by.Limit = strings.TrimSpace(v.Field("tool")), v.Field("status"), pageRows
	if v.r.PathValue("workspace") != "" {
		by.WorkspaceID = v.Workspace.ID
	}
	return by
}

// WorkspaceName names one of the person's workspaces, or is "".
func (v *visit) WorkspaceName(id string) string {
	for _, workspace := range v.Workspaces {
		if workspace.ID == id {
			return workspace.Name
		}
	}
	return ""
}

func (s *site) showAudit(v *visit) error {
	by := v.auditSearch()
	by.After, _ = strconv.ParseInt(v.Field("after"), 10, 64) // with none, the list starts
	calls, next, err := s.Store.SearchAudit(by)
	if err != nil {
		return err
	}
	page := auditPage{Calls: calls, Statuses: audit.Statuses, Path: v.r.URL.EscapedPath(), Whole: by.WorkspaceID == ""}
	if next != 0 {
		page.More = v.more(strconv.FormatInt(next, 10), len(calls))
	}
	if page.Keys, err = s.Store.Credentials(by.WorkspaceID); err != nil {
		return err
	}
	return v.render("audit", page)
}

// exportAudit streams every row that the filters match.
func (s *site) exportAudit(v *visit) error {
	by := v.auditSearch()
	by.Limit = searchWindow
	v.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.w.Header().Set("Content-Disposition", `attachment; filename="audit.csv"`)
	out := csv.NewWriter(v.w)
	_ = out.Write(strings.Fields("time workspace key client transport tool status latency_ms arguments request_id session_id user_agent")) // Error reports it
	for more := true; more && out.Error() == nil; more = by.After != 0 {
		calls, next, err := s.Store.SearchAudit(by)
		if err != nil {
			// A broken download shows that rows are missing, where a short file would not.
			v.refuse(err)
			panic(http.ErrAbortHandler)
		}
		for _, c := range calls {
			_ = out.Write(asText(c.CreatedAt.String(), v.WorkspaceName(c.WorkspaceID), cmp.Or(c.Key, c.KeyID), c.Client, c.Transport, c.Tool, c.Status,
				strconv.FormatInt(c.LatencyMS, 10), string(c.Arguments), c.RequestID, c.SessionID, c.UserAgent))
		}
		out.Flush()
		by.After = next
	}
	return nil
}

// asText keeps a spreadsheet from running a cell as a formula.
func asText(cells ...string) []string {
	for i, cell := range cells {
		if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 {
			cells[i] = "'" + cell
		}
	}
	return cells
}

func (s *site) showSessions(v *visit) error {
	sessions, err := s.Store.Sessions(v.Workspace.ID, 2*pageRows)
	if err != nil {
		return err
	}
	keys, err := s.Store.Credentials(v.Workspace.ID)
	if err != nil {
		return err
	}
	names := map[string]string{}
	for _, key := range keys {
		names[key.ID] = key.Name
	}
	return v.render("sessions", struct {
		Sessions []db.Session
		Keys     map[string]string
	}{sessions, names})
}
