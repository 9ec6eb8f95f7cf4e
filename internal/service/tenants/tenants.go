// Package tenants keeps the gateway's tenants: their definitions, their tokens
// and how their tools are doing. They belong to the operator, not to a workspace.
package tenants

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/internal/lib/secret"
	"postern/internal/service/audit"
	"postern/internal/service/settings"
	"postern/tenant"
	"postern/tenant/evo"
)

// Tenants is the service. It holds no state of its own.
type Tenants struct {
	Store    *db.Store
	Key      *secret.Key
	Settings *settings.Settings
	Audit    *audit.Log
	Logger   *slog.Logger
	// Guard and Client reach the tenants' APIs.
	Guard  safehttp.Guard
	Client *http.Client
}

// Tenant is a stored tenant. Its JSON holds no secret.
type Tenant struct {
	ID       string `json:"tenantId"`
	Revision string `json:"-"`
	// Preset is "" for a tenant with a manifest of its own.
	Preset    string  `json:"preset,omitempty"`
	HasToken  bool    `json:"hasToken"`
	UpdatedAt db.Time `json:"updatedAt"`
	// Manifest is nil if what is stored cannot be used, and Problem then says why.
	Manifest *tenant.Manifest `json:"-"`
	Problem  string           `json:"error,omitempty"`
}

// Get finds a tenant, usable or not.
func (s *Tenants) Get(id string) (Status, error) {
	row, err := find(s.Store.Reader, id)
	if err != nil {
		return Status{}, err
	}
	return s.status(row)
}

func find(r db.Reader, id string) (db.Tenant, error) {
	row, err := db.Find[db.Tenant](r, id)
	if errors.Is(err, db.ErrNotFound) {
		err = fault.New(fault.NotFound, "There is no tenant %s.", fault.Quote(id)).Then(advice.ListTenants)
	}
	return row, err
}

// sealedFor binds a definition to its tenant, so that it opens for no other.
func sealedFor(id string) string { return "tenant:" + id }

func (s *Tenants) open(row db.Tenant) Tenant {
	t := Tenant{ID: row.ID, Revision: row.Revision, Preset: row.Preset, HasToken: row.TokenHash != "", UpdatedAt: row.UpdatedAt}
	var err error
	if t.Manifest, err = s.manifestOf(row); err != nil {
		t.Problem = err.Error()
	}
	return t
}

func (s *Tenants) manifestOf(row db.Tenant) (*tenant.Manifest, error) {
	var definition []byte
	if s.Key.Open(sealedFor(row.ID), row.Definition, &definition) != nil {
		return nil, fault.New(fault.Invalid, "It is damaged, or was stored for another tenant.")
	}
	if row.Preset == "" {
		return tenant.Load(definition)
	}
	params, _, err := parsePreset(row.Preset, definition)
	if err != nil {
		return nil, err
	}
	return params.Manifest(row.ID)
}

func parsePreset(name string, body []byte) (evo.Params, []string, error) {
	if name != evo.Name {
		return evo.Params{}, nil, fault.New(fault.NotFound, "There is no preset %s. The only one is %s.", fault.Quote(name), evo.Name)
	}
	return evo.Parse(body)
}

// Usable is nil if the tenant has a Manifest, and otherwise says what to do.
func (t Tenant) Usable() error {
	if t.Manifest == nil {
		return fault.New(fault.Internal, "The stored manifest of %s cannot be used, and the operator must put it again. %s",
			fault.Quote(t.ID), t.Problem)
	}
	return nil
}

// Gateway makes the tenant ready for calls.
func (t Tenant) Gateway() (*tenant.Gateway, error) {
	if err := t.Usable(); err != nil {
		return nil, err
	}
	return tenant.Compile(t.Manifest)
}

// Removal is the answer to a deletion.
type Removal struct {
	ID      string `json:"tenantId"`
	Removed bool   `json:"removed"`
}

// Delete removes a tenant and revokes its token. One that is not there is a NotFound fault.
func Delete(tx *db.Tx, id string) error {
	if _, err := find(tx.Reader, id); err != nil {
		return err
	}
	return db.Delete[db.Tenant](tx, id)
}

// loadSettings has the guard see an exception that another process has just changed.
func (s *Tenants) loadSettings() error {
	_, err := s.Settings.Load(s.Store.Reader)
	return err
}

// Definition is a tenant as someone submitted it: checked, and not yet stored.
type Definition struct {
	Manifest *tenant.Manifest
	// Preset is nil for a manifest of the tenant's own.
	Preset *evo.Params `json:"-"`
	// Warnings name what is ignored. They come with an error too, which a misspelt key often explains.
	Warnings []string
}

// Check reads a manifest. An error's Parts list all that is wrong, each with its position.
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

// Tools are a tenant's.
type Tools []Tool

func (tools Tools) String() string {
	names := make([]string, len(tools))
	for i, t := range tools {
		names[i] = fmt.Sprintf("%s (%s)", t.Name, t.Scope)
	}
	return strings.Join(names, ", ")
}

// Tools lists the definition's.
func (d Definition) Tools() Tools {
	tools := make(Tools, len(d.Manifest.Tools))
	for i, t := range d.Manifest.Tools {
		tools[i] = Tool{t.Name, t.Scope}
	}
	return tools
}

// Saved is a stored definition. Only one from a preset has Preset, Include and ToolPolicy.
type Saved struct {
	Issued
	Tools      Tools          `json:"tools"`
	Preset     string         `json:"preset,omitempty"`
	Include    evo.Include    `json:"include,omitempty"`
	ToolPolicy *tenant.Policy `json:"toolPolicy,omitempty"`
	// LeftPreset names the preset that the tenant followed until now, and no longer does.
	LeftPreset string `json:"-"`
}

// Request adds or replaces a tenant, together with its token.
type Request struct {
	Definition
	Token Token
	// Seen, if set, is the revision that the person edited, or "" if they are adding a tenant.
	Seen *string
}

// Put stores a tenant. A manifest whose auth is as it is shown keeps the stored credential.
func (s *Tenants) Put(tx *db.Tx, request Request) (saved Saved, err error) {
	id := request.Manifest.TenantID
	row, err := db.Find[db.Tenant](tx.Reader, id)
	switch {
	case err != nil && !errors.Is(err, db.ErrNotFound):
		return saved, err
	case request.Seen == nil || *request.Seen == row.Revision:
	case *request.Seen == "":
		return saved, fault.New(fault.Invalid, "tenantId: there is already a tenant %s. Choose another id, or edit that tenant.",
			fault.Quote(id))
	default:
		return saved, fault.New(fault.Conflict, "The tenant was changed while you were editing, so nothing was saved. "+
			"Copy what you need from here, then open it again.")
	}
	definition, err := request.encode(s.open(row).Manifest)
	if err != nil {
		return saved, err
	}
	if row.Definition, err = s.Key.Seal(sealedFor(id), definition); err != nil {
		return saved, err
	}
	saved.Tools = request.Tools()
	if request.Preset != nil {
		saved.Preset, saved.Include, saved.ToolPolicy = evo.Name, request.Preset.Include, new(request.Manifest.Policy())
	}
	if row.Preset != saved.Preset {
		saved.LeftPreset = row.Preset
	}
	row.ID, row.Revision, row.Preset = id, db.NewID(), saved.Preset
	saved.Issued, err = request.Token.store(tx, row)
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
		return fault.New(fault.Invalid, "tenantId: is %s, but the address names %s. Make them the same.",
			fault.Quote(d.Manifest.TenantID), fault.Quote(id))
	}
	return nil
}
