package gateway

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/tenants"
	"postern/server/httpapi"
	"postern/tenant"
)

// AdminPath starts the routes that ADMIN_TOKEN opens.
const AdminPath = "/admin/"

// target is what a route names: a tenant's manifest or, with a preset's name, that preset.
type target struct{ id, preset string }

func targetOf(u *url.URL) (to target, methods []string) {
	rest, isTenant := strings.CutPrefix(strings.TrimRight(u.EscapedPath(), "/"), AdminPath+"tenants/")
	escaped, rest, _ := strings.Cut(rest, "/")
	id, err := url.PathUnescape(escaped)
	preset, isPreset := strings.CutPrefix(rest, "preset/")
	switch {
	case !isTenant || err != nil:
	case rest == "manifest":
		return target{id: id}, []string{http.MethodGet, http.MethodPut, http.MethodDelete}
	case isPreset && !strings.Contains(preset, "/"):
		return target{id, preset}, []string{http.MethodPut}
	}
	return target{}, nil
}

// ServeAdmin answers below AdminPath.
func (g *Gateway) ServeAdmin(w http.ResponseWriter, r *http.Request) {
	origin := g.door.Origin(w, r)
	to, methods := targetOf(r.URL)
	set, carried := g.door.Admin(r)
	switch {
	case methods == nil:
		httpapi.Fail(w, origin, fault.New(fault.NotFound, "There is no such route. Use /admin/tenants/ID/manifest or /admin/tenants/ID/preset/evo."))
	case !set:
		httpapi.Fail(w, origin, fault.New(fault.Unavailable, "The admin routes are off. Start serve with an ADMIN_TOKEN of at least 16 characters."))
	case !carried:
		g.door.TurnAway(w, r, access.Caller{}, origin, fault.New(fault.Unauthenticated, "The admin token is missing or wrong. Send it as Authorization: Bearer TOKEN."))
	case !slices.Contains(methods, r.Method):
		allowed := strings.Join(methods, ", ")
		w.Header().Set("Allow", allowed)
		httpapi.JSON(w, http.StatusMethodNotAllowed, struct {
			Error string `json:"error"`
		}{"This route takes " + allowed + "."})
	default:
		reply, err := g.administer(r, to)
		g.door.App.Logger.Info("admin request", "request_id", origin.RequestID, "method", r.Method, "tenant", fault.Clip(to.id, 64), "error", err)
		if err != nil {
			httpapi.Fail(w, origin, err)
			return
		}
		httpapi.JSON(w, http.StatusOK, reply)
	}
}

func (g *Gateway) administer(r *http.Request, to target) (any, error) {
	switch r.Method {
	case http.MethodGet:
		return g.show(to.id)
	case http.MethodDelete:
		return g.remove(to.id)
	}
	body, err := httpapi.ReadBody(r)
	if err != nil {
		return nil, err
	}
	return g.put(to, body)
}

func (g *Gateway) show(id string) (any, error) {
	t, err := g.tenants.Get(id)
	return struct {
		ID       string           `json:"tenantId"`
		Valid    bool             `json:"valid"`
		Manifest *tenant.Manifest `json:"manifest,omitempty"`
		Error    string           `json:"error,omitempty"`
	}{id, t.Manifest != nil, t.Manifest, t.Problem}, err
}

func (g *Gateway) remove(id string) (any, error) {
	if err := g.tenants.Delete(id); err != nil && fault.CodeOf(err) != fault.NotFound {
		return nil, err
	}
	return tenants.Removal{ID: id, Removed: true}, nil
}

func (g *Gateway) put(to target, body []byte) (any, error) {
	// A map, since a struct would match keys in any case and take null for absent.
	var members map[string]json.RawMessage
	unreadable := json.Unmarshal(bytes.TrimPrefix(body, []byte("\ufeff")), &members)
	var definition tenants.Definition
	var err error
	switch {
	case to.preset != "":
		definition, err = tenants.CheckPreset(to.id, to.preset, body)
	case unreadable != nil || members["manifest"] == nil:
		err = fault.New(fault.Invalid, `The body must be a JSON object such as {"manifest": {…}, "token": "…"}.`)
	default:
		definition, err = g.tenants.Check(members["manifest"])
	}
	if len(definition.Warnings) > 0 {
		g.door.App.Logger.Warn("keys ignored", "tenant", fault.Clip(to.id, 64), "warnings", definition.Warnings)
	}
	if err != nil {
		return nil, err
	}
	if err := definition.For(to.id); err != nil {
		return nil, err
	}
	token, err := tokenIn(members["token"])
	if err != nil {
		return nil, err
	}
	return g.tenants.Put(definition, token)
}

func tokenIn(member json.RawMessage) (tenants.Token, error) {
	if member == nil {
		return tenants.Token{}, nil
	}
	var text string
	_ = json.Unmarshal(member, &text) // what is no string stays "", which is refused
	return tenants.ParseToken(text)
}
