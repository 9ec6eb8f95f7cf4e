package alerts

import (
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// Tenants belong to the operator, but their events pass through the default
// workspace, which can have members. This file keeps the two apart.

// Offered lists the types of event that a person can choose for a kind of webhook.
func Offered(caller access.Caller, kind string) []Type {
	return slices.DeleteFunc(slices.Clone(Types), func(t Type) bool {
		onlyForPrograms := t.Title == "" && kind != Signed
		return onlyForPrograms || t.Name == hiddenFrom(caller)
	})
}

// hiddenFrom is the type of event that the caller may not see, or "".
func hiddenFrom(caller access.Caller) string {
	if caller.MemberID == "" {
		return ""
	}
	return TenantUnhealthy
}

// checkControl refuses a member who would disable or remove a webhook by which the operator hears of tenants.
func checkControl(r db.Reader, caller access.Caller, webhook db.Webhook) error {
	if caller.MemberID == "" || caller.Workspace.Name != access.DefaultWorkspace || !takes(webhook, TenantUnhealthy) {
		return nil
	}
	inUse, err := r.HasTenants()
	if inUse {
		return fault.New(fault.Denied, "The operator's own alerts go here too, so only the operator can change this webhook.")
	}
	return err
}

// TenantsUnreported reports a workspace that gets the events of tenants, and has no webhook for them.
func TenantsUnreported(r db.Reader, workspace db.Workspace) (bool, error) {
	if workspace.Name != access.DefaultWorkspace {
		return false, nil
	}
	inUse, err := r.HasTenants()
	if err != nil || !inUse {
		return false, err
	}
	webhooks, err := r.Webhooks(workspace.ID)
	return !anyTakes(webhooks, TenantUnhealthy), err
}
