// Package rest is the REST API: a table of routes onto the scheduler's tools.
package rest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"postern/internal/lib/fault"
	"postern/internal/lib/jsondepth"
	"postern/internal/service/audit"
	"postern/platforms"
	"postern/server/httpapi"
	"postern/server/scheduler"
	"postern/server/tool"
)

// Prefix starts every route.
const Prefix = "/api/v1"

type api struct {
	auth  *httpapi.Auth
	tools func() []*tool.Tool
}

// Route adds the API to mux.
func Route(mux *http.ServeMux, auth *httpapi.Auth, version string) {
	a := &api{auth: auth, tools: sync.OnceValue(func() []*tool.Tool { return scheduler.ResourceTools(auth.App) })}
	for _, route := range routes {
		wildcards := route.wildcards()
		mux.HandleFunc(route.method+" "+Prefix+route.path, func(w http.ResponseWriter, r *http.Request) {
			a.serve(w, r, route, wildcards)
		})
	}
	document := sync.OnceValue(func() *openapi3.T { return describe(a.tools(), version) })
	mux.HandleFunc("GET "+Prefix+"/openapi.json", func(w http.ResponseWriter, _ *http.Request) {
		httpapi.JSON(w, http.StatusOK, document())
	})
	mux.HandleFunc(Prefix+"/", func(w http.ResponseWriter, r *http.Request) {
		origin := a.origin(w, r)
		auth.AuditStray(r, origin)
		httpapi.Fail(w, origin, fault.New(fault.NotFound, "There is no route %s %s. %s/openapi.json lists them.",
			r.Method, fault.Clip(r.URL.Path, 80), Prefix))
	})
}

var wildcard = regexp.MustCompile(`\{(\w+)`)

func (r route) wildcards() []string {
	var names []string
	for _, match := range wildcard.FindAllStringSubmatch(r.path, -1) {
		names = append(names, match[1])
	}
	return names
}

func (a *api) origin(w http.ResponseWriter, r *http.Request) audit.Origin {
	origin := a.auth.Origin(w, r)
	origin.Transport = httpapi.REST
	return origin
}

func (a *api) serve(w http.ResponseWriter, r *http.Request, route route, wildcards []string) {
	origin := a.origin(w, r)
	caller, ok := a.auth.AgentWithoutRateLimit(w, r, origin)
	if !ok {
		return
	}
	call := httpapi.AgentCall(a.auth.App, r, caller, origin)
	given, err := gather(r, wildcards)
	if err != nil {
		call.Refuse(route.tool, nil, err)
		httpapi.Fail(w, origin, err)
		return
	}
	// The argument is the stronger word: some HTTP libraries add the header by themselves.
	if key := r.Header.Get("Idempotency-Key"); key != "" && route.key != "" && given.lack(route.key) {
		given[route.key] = platforms.MustJSON(key)
	}
	result := tool.Find(a.tools(), route.tool).Run(r.Context(), call, platforms.MustJSON(given))
	if result.Err != nil {
		httpapi.Fail(w, origin, result.Err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = io.WriteString(w, result.Text+"\n") // the client has gone
}

// arguments are a call's, each as JSON.
type arguments map[string]json.RawMessage

func (a arguments) lack(name string) bool {
	return slices.Contains([]string{"", "null", `""`}, string(a[name]))
}

func gather(r *http.Request, wildcards []string) (arguments, error) {
	body, err := httpapi.ReadBody(r)
	if err = cmp.Or(err, jsondepth.Check(body)); err != nil {
		return nil, err
	}
	given := arguments{}
	body = bytes.TrimSpace(bytes.TrimPrefix(body, []byte("\uFEFF")))
	if len(body) > 0 && (body[0] != '{' || json.Unmarshal(body, &given) != nil) {
		return nil, fault.New(fault.Invalid, `The body is not a JSON object. Send one, such as {"name": "value"}.`)
	}
	texts, err := url.ParseQuery(r.URL.RawQuery)
	if err != nil {
		return nil, fault.New(fault.Invalid, "The query cannot be read: %v.", err)
	}
	for _, name := range wildcards {
		texts.Add(name, r.PathValue(name))
	}
	for name, values := range texts {
		if len(values) > 1 || given[name] != nil {
			return nil, fault.New(fault.Invalid, "%s is given twice. Give it once.", fault.Quote(name))
		}
		// An offset's + that was not escaped arrives as a space.
		if name == "from" || name == "to" {
			values[0] = offsetSpace.ReplaceAllString(values[0], "$1+$2")
		}
		given[name] = platforms.MustJSON(values[0])
	}
	return given, nil
}

var offsetSpace = regexp.MustCompile(`(T[\d:.]+) (\d\d:?\d\d)$`)
