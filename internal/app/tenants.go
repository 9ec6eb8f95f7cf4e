package app

import (
	"context"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/tenants"
	"postern/tenant"
)

// PutTenant adds or replaces a tenant.
var PutTenant = change(Spec{Name: "put_tenant", Needs: access.Operator, Folder: true},
	func(call *Call, tx *db.Tx, request tenants.Request) (tenants.Saved, error) {
		saved, err := call.App.Tenants.Put(tx, request)
		call.Changed("Stored the tenant %q, at %s. Its tools: %s. New token: %t.",
			saved.ID, request.Manifest.BaseURL, saved.Tools, saved.TokenIndexed)
		return saved, err
	})

// Rotation gives a tenant another token.
type Rotation struct {
	TenantID string
	Token    tenants.Token
}

// RotateTenantToken replaces a tenant's token. The old one stops working at once.
var RotateTenantToken = change(Spec{Name: "rotate_tenant_token", Needs: access.Operator, Folder: true},
	func(call *Call, tx *db.Tx, rotation Rotation) (tenants.Issued, error) {
		call.Changed("Replaced the token of the tenant %q.", rotation.TenantID)
		return tenants.Rotate(tx, rotation.TenantID, rotation.Token)
	})

// DeleteTenant removes a tenant and revokes its token.
var DeleteTenant = change(Spec{Name: "delete_tenant", Needs: access.Operator, Folder: true},
	func(call *Call, tx *db.Tx, id string) (tenants.Removal, error) {
		call.Changed("Deleted the tenant %q.", id)
		return tenants.Removal{ID: id, Removed: true}, tenants.Delete(tx, id)
	})

// ListTenants lists every tenant, with how its tools are doing.
var ListTenants = read("list_tenants", access.Operator, func(call *Call, _ None) ([]tenants.Status, error) {
	return call.App.Tenants.List()
})

// GetTenant finds one tenant, usable or not.
var GetTenant = read("get_tenant", access.Operator, func(call *Call, id string) (tenants.Status, error) {
	return call.App.Tenants.Get(id)
})

// TestTenantTool makes a real call, and gives an account of it that shows the customer's identity.
var TestTenantTool = operation(Spec{Name: "test_tenant_tool", Needs: access.Operator, Reads: true},
	func(ctx context.Context, call *Call, test tenants.Test) (tenant.Trace, error) {
		return call.App.Tenants.Test(ctx, test)
	})
