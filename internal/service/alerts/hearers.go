package alerts

import (
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// This file says who hears of what. Tenants belong to the operator, but their
// events pass through the default workspace, whose members must not get them.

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

// Unreported is a sentence about the troubles with posts that none of a workspace's webhooks takes, or "" if all are taken.
func Unreported(r db.Reader, workspaceID string) (string, error) {
	webhooks, err := r.Webhooks(workspaceID)
	if err != nil {
		return "", err
	}
	var troubles []string
	for _, eventType := range []string{PostFailed, PostUnconfirmed, PostStuck} {
		if !anyTakes(webhooks, eventType) {
			troubles = append(troubles, strings.TrimPrefix(eventType, "post."))
		}
	}
	if len(troubles) == 0 {
		return "", nil
	}
	return "Nobody would be told of " + strings.Join(troubles, " or ") + " posts: no webhook gets them.", nil
}

func anyTakes(webhooks []db.Webhook, eventType string) bool {
	return slices.ContainsFunc(webhooks, func(w db.Webhook) bool { return w.DisabledAt == 0 && takes(w, eventType) })
}
