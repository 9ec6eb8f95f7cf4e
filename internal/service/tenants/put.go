package tenants

import (
	"encoding/json"
	"errors"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/tenant"
	"postern/tenant/evo"
)

// Definition is a tenant as someone submitted it: checked, and not yet stored.
type Definition struct {
	Manifest *tenant.Manifest
	// Preset is nil for a manifest of the tenant's own.
	Preset *evo.Params `json:"-"`
	// Warnings name what is ignored. They come with an error too, which a misspelt key often explains.
	Warnings []string
}

// Check reads a manifest. An error's Problems list all that is wrong, each with its position.
func (s *Tenants) Check(manifest []byte) (d Definition, err error) {
	if err := s.loadSettings(); err != nil {
		return d, err
	}
	d.Manifest, d.Warnings, err = tenant.Parse(manifest, s.Guard)
	return d, err
}

// CheckPreset reads the JSON parameters of the named preset, for a tenant.
func CheckPreset(id, name string, body []byte) (Definition, error) {
	params, warnings, err := parsePreset(name, body)
	d := Definition{Preset: &params, Warnings: warnings}
	if err == nil {
		d.Manifest, err = params.Manifest(id)
	}
	return d, err
}

// Tool is a tool's name and scope.
type Tool struct {
	Name  string       `json:"name"`
	Scope tenant.Scope `json:"scope"`
}

// Tools lists the definition's.
func (d Definition) Tools() []Tool {
	tools := make([]Tool, len(d.Manifest.Tools))
	for i, t := range d.Manifest.Tools {
		tools[i] = Tool{t.Name, t.Scope}
	}
	return tools
}

// Saved is a stored definition. Only one from a preset has Preset, Include and ToolPolicy.
type Saved struct {
	Issued
	Tools      []Tool         `json:"tools"`
	Preset     string         `json:"preset,omitempty"`
	Include    evo.Include    `json:"include,omitempty"`
	ToolPolicy *tenant.Policy `json:"toolPolicy,omitempty"`
	// LeftPreset names the preset that the tenant followed until now, and no longer does.
	LeftPreset string `json:"-"`
}

// Put adds or replaces a tenant, together with its token. A manifest whose
// auth is as it is shown keeps the stored credential.
func (s *Tenants) Put(d Definition, token Token) (Saved, error) {
	id, saved := d.Manifest.TenantID, Saved{Tools: d.Tools()}
	if d.Preset != nil {
		saved.Preset, saved.Include, saved.ToolPolicy = evo.Name, d.Preset.Include, new(d.Manifest.Policy())
	}
	err := s.Store.Write(func(tx *db.Tx) error {
		row, err := tx.Tenant(id)
		if err != nil && !errors.Is(err, db.ErrNotFound) {
			return err
		}
		definition, err := d.encode(s.open(row).Manifest)
		if err != nil {
			return err
		}
		if row.Definition, err = s.Key.Seal(sealedFor(id), definition); err != nil {
			return err
		}
		if row.Preset != saved.Preset {
			saved.LeftPreset = row.Preset
		}
		row.ID, row.Revision, row.Preset = id, db.NewID(), saved.Preset
		saved.Issued, err = token.store(tx, row)
		return err
	})
	return saved, err
}

// encode keeps a preset's parameters and not its manifest, so that the tenant follows each release.
func (d Definition) encode(stored *tenant.Manifest) ([]byte, error) {
	if d.Preset != nil {
		return json.Marshal(d.Preset)
	}
	whole := *d.Manifest
	if err := whole.KeepCredential(stored); err != nil {
		return nil, err
	}
	return whole.Encode()
}

// For refuses a definition that is of another tenant than the one being edited.
func (d Definition) For(id string) error {
	if d.Manifest.TenantID != id {
		return fault.List([]string{"tenantId: is " + fault.Quote(d.Manifest.TenantID) + ", but the address names " + fault.Quote(id) + ". Make them the same."})
	}
	return nil
}
