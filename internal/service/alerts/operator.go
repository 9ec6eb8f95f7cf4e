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
		return t.Title == "" && kind != Signed || t.Name == HiddenFrom(caller)
	})
}

// HiddenFrom is the type of event that the caller may not see, or "".
func HiddenFrom(caller access.Caller) string {
	if caller.MemberID == "" {
		return ""
	}
	return TenantUnhealthy
}

// CheckControl refuses a member who would disable or remove a destination by which the operator hears of tenants.
func CheckControl(r db.Reader, caller access.Caller, hook db.Webhook) error {
	if caller.MemberID == "" || caller.Workspace.Name != access.DefaultWorkspace || !takes(hook, TenantUnhealthy) {
		return nil
	}
	inUse, err := r.HasTenants()
	if inUse {
		return fault.New(fault.Denied, "The operator's own alerts go here too, so only the operator can change this destination.")
	}
	return err
}

// TenantsUnheard reports a workspace that gets the events of tenants, and has no destination for them.
func TenantsUnheard(r db.Reader, workspace db.Workspace) (bool, error) {
	if workspace.Name != access.DefaultWorkspace {
		return false, nil
	}
	inUse, err := r.HasTenants()
	if err != nil || !inUse {
		return false, err
	}
	hooks, err := r.Webhooks(workspace.ID)
	return !heard(hooks, TenantUnhealthy), err
}
