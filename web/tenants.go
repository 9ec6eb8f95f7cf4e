package web

import (
	"encoding/json"
	"net/url"
	"strings"

	"postern/internal/app"
	"postern/internal/service/tenants"
	"postern/server/gateway"
	"postern/tenant"
	"postern/tenant/evo"
)

// A tenant's id can be any text, so it travels in the query, as id.
func (s *site) routeTenants() {
	s.page("/tenants", operators, s.showTenants)
	s.page("/tenants/tenant", operators, s.showTenant)
	s.form("/tenants/rotate", operators, s.rotateToken, s.showTenant)
	s.form("/tenants/delete", operators, s.deleteTenant, s.showTenant)
	s.page("/tenants/evo", operators, s.showEVO)
	s.form("/tenants/evo", operators, s.saveEVO, s.showEVO)
	s.page("/tenants/manifest", operators, s.showManifest)
	s.form("/tenants/manifest", operators, s.saveManifest, s.showManifest)
}

type tenantView struct {
	tenants.Status
	Unhealthy bool
	// Endpoint and Policy are what the calling platform needs.
	Endpoint, Policy string
}

func viewTenant(status tenants.Status) tenantView {
	view := tenantView{Status: status}
	for _, t := range status.Tools {
		view.Unhealthy = view.Unhealthy || t.UnhealthySince != 0
	}
	return view
}

func tenantPath(id string) string { return "/tenants/tenant?id=" + url.QueryEscape(id) }

func (s *site) showTenants(v *visit) error {
	all, err := app.ListTenants.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	views := make([]tenantView, len(all))
	for i, status := range all {
		views[i] = viewTenant(status)
	}
	return v.render("tenants", views)
}

func (s *site) showTenant(v *visit) error {
	status, err := app.GetTenant.Do(v.r.Context(), v.call, v.Field("id"))
	if err != nil {
		return err
	}
	view := viewTenant(status)
	if view.Endpoint = v.Address() + gateway.Path; status.Manifest != nil {
		if view.Policy, err = laidOut(status.Manifest.Policy()); err != nil {
			return err
		}
	}
	return v.render("tenant", view)
}

// laidOut is JSON for a person to read or edit.
func laidOut(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return strings.TrimSpace(text.String()), err
}

func (s *site) rotateToken(v *visit) error {
	issued, err := app.RotateTenantToken.Do(v.r.Context(), v.call, app.Rotation{TenantID: v.Field("id"), Token: tenants.NewToken()})
	if err != nil {
		return err
	}
	return v.doneWith(tenantPath(issued.ID), notice{Text: "The old token no longer works.", Secret: issued.Token})
}

func (s *site) deleteTenant(v *visit) error {
	if _, err := app.DeleteTenant.Do(v.r.Context(), v.call, v.Field("id")); err != nil {
		return err
	}
	return v.done("/tenants", "The tenant is deleted.")
}

// edited is the tenant that a form is about, or is zero for a new one.
func (v *visit) edited() (tenants.Tenant, error) {
	if v.Field("id") == "" {
		return tenants.Tenant{}, nil
	}
	status, err := app.GetTenant.Do(v.r.Context(), v.call, v.Field("id"))
	return status.Tenant, err
}

// putTenant stores a definition, unless it would replace one that the form did not show.
func (v *visit) putTenant(d tenants.Definition) error {
	request := tenants.Request{Definition: d, Token: tenants.NewTokenIfMissing(), Seen: new(v.Field("revision"))}
	saved, err := app.PutTenant.Do(v.r.Context(), v.call, request)
	if err != nil {
		return err
	}
	return v.doneWith(tenantPath(saved.ID), notice{Text: strings.Join(append([]string{"Saved."}, d.Warnings...), " "), Secret: saved.Token})
}

func (s *site) showEVO(v *visit) error {
	stored, err := v.edited()
	if err != nil {
		return err
	}
	return v.render("evo", stored)
}

func (s *site) saveEVO(v *visit) error {
	branch, err := input{Label: "The branch", Type: "integer", Value: v.Field("branch")}.encode()
	if err != nil {
		return err
	}
	body, err := json.Marshal(struct {
		DNS       string           `json:"dns"`
		SecretKey string           `json:"secretKey"`
		Branch    json.RawMessage  `json:"idBranch,omitempty"`
		Label     string           `json:"label,omitempty"`
		Include   string           `json:"include,omitempty"`
		Transform tenant.Transform `json:"phoneTransform,omitempty"`
	}{v.Field("dns"), v.Field("secret"), branch, v.Field("label"), v.Field("include"), tenant.Transform(v.Field("transform"))})
	if err != nil {
		return err
	}
	id := v.Field("id")
	if id == "" {
		id = strings.TrimSpace(v.Field("tenant"))
	}
	d, err := tenants.CheckPreset(id, evo.Name, body)
	if err != nil {
		return err
	}
	return v.putTenant(d)
}
