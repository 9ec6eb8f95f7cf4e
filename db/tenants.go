package db

// Tenant is a business whose API the gateway serves.
type Tenant struct {
	ID, TokenHash, Revision, Preset string
	UpdatedAt                       Time
	// Definition is sealed.
	Definition []byte
}

const tenantColumns = `id, token_hash, revision, preset, updated_at, definition`

func (t *Tenant) fields() []any {
	return []any{&t.ID, &t.TokenHash, &t.Revision, &t.Preset, &t.UpdatedAt, &t.Definition}
}

// The second condition lets SQLite use the partial index.
const tenantWithToken = ` FROM tenants WHERE token_hash = ? AND token_hash != ''`

// Tenant finds one by its id.
func (r Reader) Tenant(id string) (Tenant, error) {
	return one[Tenant](r, `SELECT `+tenantColumns+` FROM tenants WHERE id = ?`, id)
}

// TenantByToken finds the one whose token has this hash.
func (r Reader) TenantByToken(hash string) (Tenant, error) {
	return one[Tenant](r, `SELECT `+tenantColumns+tenantWithToken, hash)
}

// TenantVersion names a tenant's definition without holding it.
type TenantVersion struct{ ID, Revision string }

func (v *TenantVersion) fields() []any { return []any{&v.ID, &v.Revision} }

// TenantVersionByToken is the part of TenantByToken that every request needs.
func (r Reader) TenantVersionByToken(hash string) (TenantVersion, error) {
	return one[TenantVersion](r, `SELECT id, revision`+tenantWithToken, hash)
}

// TenantExists reports whether there is one with this id.
func (r Reader) TenantExists(id string) (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM tenants WHERE id = ?)`, id)
}

// HasTenants reports whether there is any.
func (r Reader) HasTenants() (bool, error) {
	return value[bool](r, `SELECT EXISTS (SELECT 1 FROM tenants)`)
}

// Tenants lists them all, by id.
func (r Reader) Tenants() ([]Tenant, error) {
	return all[Tenant](r, `SELECT `+tenantColumns+` FROM tenants ORDER BY id`)
}

// PutTenant adds or replaces one.
func (tx *Tx) PutTenant(t Tenant) error {
	return tx.exec(`INSERT INTO tenants (`+tenantColumns+`) VALUES (`+marks(tenantColumns)+`)
		ON CONFLICT (id) DO UPDATE SET token_hash = excluded.token_hash, revision = excluded.revision,
			preset = excluded.preset, updated_at = excluded.updated_at, definition = excluded.definition`, t.fields()...)
}

// DeleteTenant removes one with its token and figures, and reports whether it was there.
func (tx *Tx) DeleteTenant(id string) (bool, error) {
	count, err := tx.change(`DELETE FROM tenants WHERE id = ?`, id)
	return count > 0, err
}
