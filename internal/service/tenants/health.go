package tenants

import (
	"fmt"
	"strings"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
)

// The letters of db.TenantHealth.Latest.
const (
	gaveData = "d"
	wasEmpty = "e"
	failed   = "f"
)

// Of the calls judged, how few with data make a tool unhealthy, and how many
// make it well again. The gap keeps a tool near the line from alerting twice.
const (
	judged      = 20
	unhealthyAt = 2
	recoveredAt = 10
)

// judge adds calls to a tool's health, and alerts if that turns it unhealthy.
func judge(tx *db.Tx, of toolKey, calls []byte, lastError string) error {
	health, err := tx.TenantHealth(of.tenant, of.tool)
	if err != nil {
		return err
	}
	health.CalledAt = db.Now()
	var turned string
	for _, letter := range calls {
		health.Latest = health.Latest[max(0, len(health.Latest)-judged+1):] + string(letter)
		switch good := strings.Count(health.Latest, gaveData); {
		case good >= recoveredAt:
			health.UnhealthySince = 0
		case good <= unhealthyAt && len(health.Latest) == judged && health.UnhealthySince == 0:
			health.UnhealthySince, turned = health.CalledAt, health.Latest
		}
	}
	if turned != "" {
		if err := alert(tx, of, turned, lastError); err != nil {
			return err
		}
	}
	return tx.PutTenantHealth(health)
}

func alert(tx *db.Tx, of toolKey, latest, lastError string) error {
	workspace, err := access.FindWorkspace(tx.Reader, access.DefaultWorkspace)
	if err != nil {
		return err
	}
	words := fmt.Sprintf("Of the last %d calls of %s for the tenant %q, %d were empty and %d failed.",
		judged, of.tool, of.tenant, strings.Count(latest, wasEmpty), strings.Count(latest, failed))
	if lastError != "" {
		words += " The last error: " + lastError
	}
	return alerts.Emit(tx, alerts.Event{
		WorkspaceID: workspace.ID, Type: alerts.TenantUnhealthy, Data: alerts.Data{Tenant: of.tenant, Tool: of.tool, ErrorMessage: lastError},
		Alert: fmt.Sprintf("%s\nTo see why, add the tool's arguments to: postern manifests test %q %s", words, of.tenant, of.tool),
	})
}
