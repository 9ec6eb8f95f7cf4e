package tenant

import (
	"cmp"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"postern/internal/lib/safehttp"
	"postern/tenant/internal/shape"
)

// Parse reads a manifest that someone submits, fills its defaults and checks
// baseUrl against guard. It accepts the redacted form of auth, which
// [Manifest.KeepCredential] must then complete.
//
// An error is an Invalid fault. Each of its problems stands
// alone: "tools.0.maxChars: must be …". Warnings have the same form, and come
// with an error too, since a misspelt key often explains one.
func Parse(data []byte, guard safehttp.Guard) (m *Manifest, warnings []string, err error) {
	return read(data, &guard)
}

// Load reads what [Manifest.Encode] wrote. It does not check baseUrl's host, so a manifest
// still loads after its host leaves private_hosts. The HTTP client then refuses its calls.
func Load(data []byte) (*Manifest, error) {
	m, _, err := read(data, nil)
	return m, err
}

func read(data []byte, guard *safehttp.Guard) (*Manifest, []string, error) {
	var report shape.Report
	o, err := report.Read("manifest", data, "tenantId", "label", "baseUrl", "auth", "timeoutMs", "tools")
	if err != nil {
		return nil, nil, err
	}
	m := &Manifest{
		TenantID:  o.Get("tenantId").Text(1, 64),
		Label:     o.Get("label").Text(1, 80),
		BaseURL:   readBaseURL(o.Get("baseUrl"), guard),
		Auth:      readAuth(o.Optional("auth"), guard != nil),
		TimeoutMs: cmp.Or(o.Optional("timeoutMs").Integer(500, 3500), DefaultTimeoutMs),
	}
	taken := names{}
	m.Tools = shape.List(o.Get("tools"), 1, 24, func(v shape.Value) Tool { return readTool(v, taken, m.Auth) })
	if err := report.Err(); err != nil {
		return nil, report.Warnings, err
	}
	return m, report.Warnings, nil
}

// The messages do not quote the URL, which may hold a password or a key.
func readBaseURL(v shape.Value, guard *safehttp.Guard) string {
	text := shape.Trim(v.Filled())
	u, err := url.Parse(text)
	switch {
	case err != nil || !safehttp.IsWebURL(u) || !validPort(u.Port()):
		v.Problem("must be an absolute URL such as https://api.example.com/v1.")
	case u.User != nil:
		v.Problem("must not hold a user name or password. Put the credential in auth.")
	case strings.ContainsAny(text, "?#"):
		v.Problem("must not have a query or a fragment. Put fixed pairs in each tool's query.")
	case guard != nil:
		if err := guard.Check(u); err != nil {
			v.Problem("%s", err)
		}
	}
	return text
}

func validPort(port string) bool {
	n, err := strconv.ParseUint(port, 10, 16)
	return port == "" || err == nil && n > 0
}

// names holds the names in use among tools, or among one tool's params.
type names map[string]bool

func (n names) claim(v shape.Value) string {
	name := v.Name()
	if n[name] {
		v.Problem("%q is used twice. Give each its own name.", name)
	}
	n[name] = true
	return name
}

func readTool(v shape.Value, taken names, auth Auth) Tool {
	o := v.Object("name", "description", "method", "path", "scope", "identityParam",
		"params", "query", "root", "single", "resolve", "fields", "maxChars")
	paramNames := names{}
	t := Tool{
		Name:          taken.claim(o.Get("name")),
		Description:   o.Get("description").Text(1, 200),
		Method:        cmp.Or(shape.OneOf(o.Optional("method"), http.MethodGet, http.MethodPost), http.MethodGet),
		Path:          readRoute(o.Get("path")),
		Scope:         shape.OneOf(o.Get("scope"), Customer, Business),
		IdentityParam: o.Optional("identityParam").Name(),
		Params:        shape.List(o.Optional("params"), 0, 12, func(v shape.Value) Param { return readParam(v, paramNames) }),
		Query:         readQuery(o.Optional("query")),
		Root:          shape.List(o.Optional("root"), 1, 4, readPath),
		Single:        o.Get("single").Flag(),
		Resolve:       readResolve(o.Optional("resolve")),
		Fields:        shape.List(o.Get("fields"), 1, 20, readField),
		MaxChars:      cmp.Or(o.Optional("maxChars").Integer(100, 1800), DefaultMaxChars),
	}
	t.check(v, auth)
	return t
}

func readParam(v shape.Value, taken names) Param {
	o := v.Object("name", "in", "required", "description", "transform")
	return Param{
		Name:        taken.claim(o.Get("name")),
		In:          shape.OneOf(o.Get("in"), InPath, InQuery, InHeader),
		Required:    o.Get("required").Flag(),
		Description: o.Optional("description").Text(0, 200),
		Transform:   shape.OneOf(o.Optional("transform"), Transforms...),
	}
}

func readQuery(v shape.Value) (query Query) {
	o := v.Object()
	for _, key := range o.Keys {
		if !shape.IsName(key) {
			o.Get(key).Problem("a key must be %s.", shape.NameRule)
		}
		query = append(query, Pair{key, o.Get(key).Text(0, 200)})
	}
	return query
}

func readResolve(v shape.Value) *Resolve {
	o := v.Object("path", "param", "query", "extract", "into")
	if !o.Present() {
		return nil
	}
	return &Resolve{
		Path:    readRoute(o.Get("path")),
		Param:   o.Get("param").Name(),
		Query:   readQuery(o.Optional("query")),
		Extract: shape.List(o.Get("extract"), 1, 4, readPath),
		Into:    o.Get("into").Name(),
	}
}

func readField(v shape.Value) Field {
	o := v.Object("path", "label")
	f := Field{Path: readPath(o.Get("path")), Label: o.Get("label").Text(1, 60)}
	if strings.Count(f.Path, "[]") > 1 {
		o.Get("path").Warn("matches nothing, since a path may have only one []. Use an index such as [0] for the inner list.")
	}
	return f
}

func readPath(v shape.Value) string { return v.Text(1, 120) }

func readRoute(v shape.Value) string {
	text := v.Text(1, 300)
	if strings.Contains(text, "#") {
		v.Problem("must not contain #, which would cut off the query. Write %%23 for the character itself.")
	}
	return text
}
