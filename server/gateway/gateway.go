// Package gateway serves each tenant's manifest as MCP tools, and the routes by
// which a script provisions tenants.
package gateway

import (
	"io"
	"net/http"
	"sync"

	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/tenants"
	"postern/server/httpapi"
	"postern/server/mcp"
)

const (
	// Path is where every tenant's platform connects.
	Path = "/mcp/tenant"
	// The name and version are those that the calling platforms already know.
	namePrefix = "Tenant API Gateway — "
	version    = "2.0.0"
	// maxReady bounds the tenants whose endpoints are kept in memory.
	maxReady = 1024
)

// Gateway answers a process's tenants.
type Gateway struct {
	auth    *httpapi.Auth
	tenants *tenants.Tenants
	traffic *tenants.Traffic

	mu    sync.Mutex
	ready map[string]prepared
}

// prepared is one revision of one tenant. Tenants share no MCP server, so none can be shown another's tools.
type prepared struct {
	db.TenantVersion
	endpoint *mcp.HTTP
}

// New makes a gateway. Close it before the core.
func New(d *httpapi.Auth) *Gateway {
	return &Gateway{auth: d, tenants: d.App.Tenants, traffic: tenants.NewTraffic(d.App.Tenants), ready: map[string]prepared{}}
}

// Close stores the figures that are still in memory.
func (g *Gateway) Close() { g.traffic.Close() }

// ServeMCP answers at Path.
func (g *Gateway) ServeMCP(w http.ResponseWriter, r *http.Request) {
	c, origin := g.auth.App, g.auth.Origin(w, r)
	found, err := g.find(httpapi.Bearer(r))
	if found.ID == "" {
		g.auth.TurnAway(w, r, access.Caller{}, origin, err)
		return
	}
	caller := tenants.Caller(found.ID)
	if err == nil {
		caller.Settings, err = c.Settings.For(c.Store.Reader, db.FolderScope)
	}
	if err != nil {
		body, _ := io.ReadAll(io.LimitReader(r.Body, httpapi.MaxBodyBytes)) // whatever came is enough to name the call
		name, _ := httpapi.CallIn(body)
		g.auth.App.NewCall(caller, origin, phrase.Agent).Refuse(name, nil, err)
		httpapi.Fail(w, origin, err)
		return
	}
	found.endpoint.Serve(w, r, caller, origin)
}

// find reads the database each time, so a new token or manifest counts at once,
// whichever process stored it. With an error it still names a tenant that is known.
func (g *Gateway) find(token string) (prepared, error) {
	current, err := g.tenants.Identify(token)
	if err != nil {
		return prepared{}, err
	}
	g.mu.Lock()
	found := g.ready[current.ID]
	g.mu.Unlock()
	if found.TenantVersion == current {
		return found, nil
	}
	// By token again: the id may have passed to a new tenant since.
	t, err := g.tenants.ByToken(token)
	if err != nil {
		return prepared{}, err
	}
	found = prepared{TenantVersion: db.TenantVersion{ID: t.ID, Revision: t.Revision}}
	tools, err := g.toolsOf(t)
	if err != nil {
		return found, err
	}
	found.endpoint = mcp.New(g.auth.App, mcp.Spec{Name: namePrefix + t.Manifest.Label, Version: version, Tools: tools, Stateless: true}).OverHTTP()
	g.keep(found)
	return found, nil
}

// keep makes room at random, which costs the loser one rebuild.
func (g *Gateway) keep(p prepared) {
	g.mu.Lock()
	defer g.mu.Unlock()
	delete(g.ready, p.ID)
	for id := range g.ready {
		if len(g.ready) < maxReady {
			break
		}
		delete(g.ready, id)
	}
	g.ready[p.ID] = p
}
