package tenant

import (
	"encoding/json"
	"net"
	"net/url"
	"strings"
	"unicode"

	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/tenant/internal/shape"
)

// Auth is the credential for the tenant's API.
type Auth struct {
	Type AuthType `json:"type"`
	// Token is for AuthBearer; Name and Value are for AuthHeader.
	Token string `json:"token,omitempty"`
	Name  string `json:"name,omitempty"`
	Value string `json:"value,omitempty"`
}

// AuthType says how the credential is sent.
type AuthType string

// The types of Auth.
const (
	AuthNone   AuthType = "none"
	AuthBearer AuthType = "bearer"
	AuthHeader AuthType = "header"
)

// MarshalJSON leaves the credential out.
func (a Auth) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		Type       AuthType `json:"type"`
		Configured bool     `json:"configured"`
	}{a.Type, a.Type != AuthNone})
}

func (a Auth) redacted() bool {
	return (a.Type == AuthBearer && a.Token == "") || (a.Type == AuthHeader && a.Value == "")
}

// header returns the header to send, whose name is "" for AuthNone. It trims a line break that was pasted with the credential.
func (a Auth) header() Pair {
	if a.Type == AuthBearer {
		return Pair{"Authorization", "Bearer " + shape.Trim(a.Token)}
	}
	return Pair{a.Name, shape.Trim(a.Value)}
}

func readAuth(v shape.Value, mayBeRedacted bool) Auth {
	o := v.Object("type", "token", "name", "value", "configured")
	if !o.Present() {
		return Auth{Type: AuthNone}
	}
	auth := Auth{Type: shape.OneOf(o.Get("type"), AuthNone, AuthBearer, AuthHeader)}
	redacted := func(key string) bool {
		return mayBeRedacted && !o.Get(key).Present() && o.Get("configured").Flag()
	}
	if auth.Type == AuthBearer && !redacted("token") {
		auth.Token = readCredential(o.Get("token"))
	}
	if auth.Type == AuthHeader && (!redacted("value") || o.Get("name").Present()) {
		auth.Name = o.Get("name").Name()
	}
	if auth.Type == AuthHeader && !redacted("value") {
		auth.Value = readCredential(o.Get("value"))
	}
	for _, key := range unusedKeys[auth.Type] {
		if o.Get(key).Present() {
			o.Get(key).Warn("is ignored when the type is %s.", auth.Type)
		}
	}
	return auth
}

var unusedKeys = map[AuthType][]string{AuthNone: {"token", "name", "value"}, AuthBearer: {"name", "value"}, AuthHeader: {"token"}}

func readCredential(v shape.Value) string {
	if strings.ContainsFunc(v.Trimmed(), unicode.IsControl) {
		v.Problem("holds a line break or another control character, which a header cannot carry.")
	}
	return v.Filled()
}

// KeepCredential completes a manifest that was put back in redacted form with
// the credential of the tenant's stored manifest, which may be nil. So that a
// credential is never sent somewhere new, baseUrl's scheme, host and port must
// be unchanged. A manifest with a credential of its own, or none, is left alone.
func (m *Manifest) KeepCredential(stored *Manifest) error {
	switch {
	case !m.Auth.redacted():
		return nil
	case stored == nil || stored.TenantID != m.TenantID:
		return errNoCredential("this tenant has none stored")
	case stored.Auth.Type != m.Auth.Type:
		return errNoCredential("the stored auth has the type " + string(stored.Auth.Type))
	case m.Auth.Name != "" && !strings.EqualFold(m.Auth.Name, stored.Auth.Name):
		return errNoCredential("the stored one is for the header " + stored.Auth.Name)
	case origin(stored.BaseURL) != origin(m.BaseURL):
		return errNoCredential("the stored one is for " + origin(stored.BaseURL) + " and baseUrl now names " + origin(m.BaseURL))
	}
	whole := *m
	whole.Auth = stored.Auth
	// No param may use the credential's header, whose name the redacted form left out, so check again.
	if _, err := whole.Checked(); err != nil {
		return err
	}
	m.Auth = stored.Auth
	return nil
}

func errNoCredential(reason string) error {
	return fault.New(fault.Invalid,
		"auth: asks to keep the credential, but %s. Write auth in full, with its token, or its name and value.", reason)
}

func origin(baseURL string) string {
	u, err := url.Parse(baseURL)
	if err != nil {
		return baseURL
	}
	return u.Scheme + "://" + net.JoinHostPort(strings.ToLower(u.Hostname()), safehttp.Port(u))
}
