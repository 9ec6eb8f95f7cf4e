package web_test

import (
	"net/http"
	"testing"

	"postern/db"
	"postern/internal/service/alerts"
)

func TestAlertsAboutTenantsAreTheOperatorsAlone(t *testing.T) {
	s := newSite(t)
	operator, member := s.operator(), s.join("users", "invite", "editor")
	s.Write(func(tx *db.Tx) error { return db.Put(tx, db.Tenant{ID: "florist", Definition: []byte{0}}) })
	theirs := member.post(home+"/alerts", "kind", "ntfy", "url", "https://theirs.example/topic").lacks("tenant").path
	member.post(home+"/alerts", "kind", "webhook", "url", "https://theirs.example/hook", "event", alerts.TenantUnhealthy).
		is(http.StatusForbidden, "only the operator")
	s.Contains(s.Try("", "doctor").Out, "Nobody would be told of a tenant")

	ours := operator.post(home+"/alerts", "kind", "ntfy", "url", "https://ours.example/topic").path
	s.Write(func(tx *db.Tx) error {
		return alerts.Emit(tx, alerts.Event{WorkspaceID: s.Workspace().ID, Type: alerts.TenantUnhealthy, Alert: "The florist is down."})
	})
	operator.get(ours).is(http.StatusOK, "The florist is down.")
	operator.get(theirs).is(http.StatusOK).lacks("florist")
	member.get(ours).is(http.StatusOK).lacks("florist")
	member.post(ours+"/switch", "to", "off").is(http.StatusForbidden, "only the operator")
	member.post(ours+"/remove").is(http.StatusForbidden, "only the operator")
	member.post(theirs+"/remove").is(http.StatusOK, "Removed")
}
