package db

// Tenant is a business whose API the gateway serves.
type Tenant struct {
	ID, TokenHash, Revision, Preset string
	UpdatedAt                       Time
	// Definition is sealed.
	Definition []byte
}

var tenantTable = tableOf[Tenant]("tenants", "id", nil)

// The second condition lets SQLite use the partial index.
const tenantWithToken = `WHERE token_hash = ? AND token_hash != ''`

// TenantByToken finds the one whose token has this hash.
func (r Reader) TenantByToken(hash string) (Tenant, error) {
	return tenantTable.one(r, tenantWithToken, hash)
}

// TenantVersion names a tenant's definition without holding it.
type TenantVersion struct{ ID, Revision string }

// TenantVersionByToken is the part of TenantByToken that every request needs.
func (r Reader) TenantVersionByToken(hash string) (TenantVersion, error) {
	return one[TenantVersion](r, `SELECT id, revision FROM tenants `+tenantWithToken, hash)
}

// TenantExists reports whether there is one with this id.
func (r Reader) TenantExists(id string) (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM tenants WHERE id = ?)`, id)
}

// HasTenants reports whether there is any.
func (r Reader) HasTenants() (bool, error) {
	return one[bool](r, `SELECT EXISTS (SELECT 1 FROM tenants)`)
}

// Tenants lists them all, by id.
func (r Reader) Tenants() ([]Tenant, error) {
	return tenantTable.all(r, `ORDER BY id`)
}

// TenantCalls counts one hour's calls of a tenant's tool.
type TenantCalls struct {
	TenantID, Tool       string
	Hour                 Time
	Calls, Empty, Errors int
	// Latencies counts calls by their rounded milliseconds.
	Latencies map[int]int `db:",json"`
}

var tenantCallsTable = tableOf[TenantCalls]("tenant_calls", "tenant_id, tool, hour", nil)

// TenantCalls lists a tool's hours from since on, oldest first.
func (r Reader) TenantCalls(tenantID, tool string, since Time) ([]TenantCalls, error) {
	return tenantCallsTable.all(r, `WHERE tenant_id = ? AND tool = ? AND hour >= ? ORDER BY hour`, tenantID, tool, since)
}

// TenantHealth is how the latest calls of a tenant's tool ended.
type TenantHealth struct {
	TenantID, Tool, Latest   string
	UnhealthySince, CalledAt Time
}

var tenantHealthTable = tableOf[TenantHealth]("tenant_health", "tenant_id, tool", nil)

// TenantHealth finds a tool's. One that was never called has a blank one.
func (r Reader) TenantHealth(tenantID, tool string) (TenantHealth, error) {
	health, err := tenantHealthTable.one(r, `WHERE tenant_id = ? AND tool = ?`, tenantID, tool)
	health.TenantID, health.Tool = tenantID, tool
	return health, UnlessNotFound(err)
}
