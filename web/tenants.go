package web

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/tenants"
	"postern/server/gateway"
	"postern/tenant"
	"postern/tenant/evo"
)

// A tenant's id can be any text, so it travels in the query, as id.
func (s *site) routeTenants() {
	s.page("/tenants", operators, shows(app.ListTenants, nothing, "tenants"))
	one := s.page("/tenants/tenant", operators, shows(app.GetTenant, typed("id"), "tenant"))
	rotation := func(v *visit) app.Rotation { return app.Rotation{TenantID: v.Field("id"), Token: tenants.NewToken()} }
	one.formAt("/tenants/rotate", calls(app.RotateTenantToken, rotation, func(v *visit, issued tenants.Issued) error {
		return v.doneWith(tenantPath(issued.ID), notice{Text: "The old token no longer works.", Secret: issued.Token})
	}))
	one.formAt("/tenants/delete", calls(app.DeleteTenant, typed("id"), func(v *visit, _ tenants.Removal) error {
		return v.done("/tenants", "The tenant is deleted.")
	}))
	s.page("/tenants/evo", operators, renders("evo", (*visit).edited)).form("", s.saveEVO)
	s.page("/tenants/manifest", operators, func(v *visit) error { return v.renderManifest(nil) }).form("", s.saveManifest)
}

// TenantEndpoint is where a tenant's calling platform connects.
func (v *visit) TenantEndpoint() string { return v.Address() + gateway.Path }

func tenantPath(id string) string { return "/tenants/tenant?id=" + url.QueryEscape(id) }

// LaidOut is JSON for a person to read or edit.
func LaidOut(value any) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return strings.TrimSpace(text.String()), err
}

// edited is the tenant that a form is about, or is zero for a new one.
func (v *visit) edited() (tenants.Tenant, error) {
	if v.Field("id") == "" {
		return tenants.Tenant{}, nil
	}
	status, err := do(v, app.GetTenant, v.Field("id"))
	return status.Tenant, err
}

// putTenant stores a definition, unless it would replace one that the form did not show.
func (v *visit) putTenant(d tenants.Definition) error {
	request := tenants.Request{Definition: d, Token: tenants.NewTokenIfMissing(), Seen: new(v.Field("revision"))}
	saved, err := do(v, app.PutTenant, request)
	if err != nil {
		return err
	}
	return v.doneWith(tenantPath(saved.ID), notice{Text: strings.Join(append([]string{"Saved."}, d.Warnings...), " "), Secret: saved.Token})
}

func (s *site) saveEVO(v *visit) error {
	params := evo.Params{
		DNS: v.Field("dns"), SecretKey: v.Field("secret"), Label: v.Field("label"),
		Include: cmp.Or(evo.Include(v.Field("include")), evo.All), PhoneTransform: tenant.Transform(v.Field("transform")),
	}
	if text := strings.TrimSpace(v.Field("branch")); text != "" {
		branch, err := strconv.Atoi(text)
		if err != nil {
			return fault.New(fault.Invalid, "The branch is %s, which is no integer.", fault.Quote(text))
		}
		params.IDBranch = &branch
	}
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	d, err := tenants.CheckPreset(cmp.Or(v.Field("id"), strings.TrimSpace(v.Field("tenant"))), evo.Name, body)
	if err != nil {
		return err
	}
	return v.putTenant(d)
}

const exampleManifest = `{
  "tenantId": "bakery",
  "label": "Corner Bakery",
  "baseUrl": "https://api.bakery.example/v1",
  "auth": { "type": "none" },
  "tools": [
    {
      "name": "opening_hours",
      "description": "Lists the hours at which the bakery is open.",
      "path": "/hours",
      "scope": "business",
      "fields": [
        { "path": "days[].name", "label": "Day" },
        { "path": "days[].open", "label": "Open" }
      ]
    }
  ]
}`

type manifestPage struct {
	tenants.Tenant
	Text string
	// Hidden is the credentials that were taken out of Text, sealed.
	Hidden   string
	Findings []finding
}

// finding is a problem or a warning. Line is zero if it has no place.
type finding struct {
	Text string
	Line int
}

func (v *visit) renderManifest(findings []string) (err error) {
	page := manifestPage{Text: exampleManifest}
	if page.Tenant, err = v.edited(); err != nil {
		return err
	}
	if v.r.PostForm.Has("manifest") {
		page.Text, page.Hidden, err = v.hideCredentials(v.typedManifest())
	} else if page.Manifest != nil {
		page.Text, err = LaidOut(page.Manifest)
	}
	if err != nil {
		return err
	}
	for _, text := range findings {
		page.Findings = append(page.Findings, finding{text, lineOf(v.typedManifest(), text)})
	}
	return v.render("manifest", page)
}

func (s *site) saveManifest(v *visit) error {
	d, err := s.Tenants.Check([]byte(v.typedManifest()))
	if id := v.Field("id"); err == nil && id != "" {
		err = d.For(id)
	}
	if err == nil && v.Field("do") == "check" {
		v.Notice.Text = "The manifest is valid. It is not saved yet."
		return v.renderManifest(d.Warnings)
	}
	if err == nil {
		if err = v.putTenant(d); err == nil {
			return nil
		}
	}
	v.refuse(err)
	findings := append(v.Problems, d.Warnings...) //nolint:gocritic // the problems move beside the editor
	v.Problems = []string{"Nothing was saved."}
	return v.renderManifest(findings)
}

// lineOf finds the line of the position that starts a finding, or of its nearest parent that is there.
func lineOf(manifest, finding string) int {
	lineAt := func(offset int) int { return 1 + strings.Count(manifest[:min(offset, len(manifest))], "\n") }
	if broken, is := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(manifest), new(json.RawMessage))); is {
		return lineAt(max(int(broken.Offset)-1, 0))
	}
	position, _, _ := strings.Cut(finding, ": ")
	keys := strings.Split(position, ".")
	for i, key := range keys {
		keys[i] = gjson.Escape(key)
	}
	for ; len(keys) > 0; keys = keys[:len(keys)-1] {
		if found := gjson.Get(manifest, strings.Join(keys, ".")); found.Exists() {
			return lineAt(found.Index)
		}
	}
	return 0
}

// It reads text and not JSON, since the manifest may be broken, and takes in the names that a credential is mistaken for.
var credentialMember = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)("[\w-]*(?:token|value|secret|password|key)"\s*:?\s*)("(?:[^"\\\n]|\\.)*"?|[^\s,}]+)`)
})

func placeholder(at int) string { return fmt.Sprintf(`"(hidden %d)"`, at+1) }

// hideCredentials lets a refused manifest be shown again whole, but with no credential in the page.
func (v *visit) hideCredentials(manifest string) (shown, hidden string, err error) {
	var taken []string
	shown = credentialMember().ReplaceAllStringFunc(manifest, func(member string) string {
		match := credentialMember().FindStringSubmatch(member)
		// Without a colon, the word was a value and no key.
		if !strings.Contains(match[1], ":") && !strings.HasPrefix(match[2], `"`) {
			return member
		}
		taken = append(taken, match[2])
		return match[1] + placeholder(len(taken)-1)
	})
	sealed, err := v.site.Key.Seal("manifest "+v.User.ID, taken)
	return shown, base64.RawURLEncoding.EncodeToString(sealed), err
}

// typedManifest undoes hideCredentials.
func (v *visit) typedManifest() string {
	var taken, swaps []string
	sealed, _ := base64.RawURLEncoding.DecodeString(v.Field("hidden"))
	_ = v.site.Key.Open("manifest "+v.User.ID, sealed, &taken) // a first try has none
	for at, credential := range taken {
		swaps = append(swaps, placeholder(at), credential)
	}
	return strings.NewReplacer(swaps...).Replace(v.Field("manifest"))
}
