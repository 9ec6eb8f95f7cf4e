package server

import (
	"net/http"
	"slices"
	"strings"
	"sync"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/suggest"
	"postern/server/gateway"
	"postern/server/httpapi"
	"postern/server/mcp"
	"postern/server/portal"
	"postern/server/scheduler"
	"postern/server/tool"
)

// SchedulerSet names the scheduler's tools. The other sets are the portal's endpoints.
const SchedulerSet = "scheduler"

func schedulerSpec(c *app.App, version, mediaDir string) mcp.Spec {
	return mcp.Spec{
		Name: "postern", Version: version, Instructions: scheduler.Instructions,
		Tools: scheduler.Tools(c, mediaDir), Prompts: scheduler.Prompts(),
	}
}

func portalSpec(e portal.Endpoint) mcp.Spec {
	return mcp.Spec{Name: e.Name, Version: portal.Version, Instructions: portal.Instructions, Tools: e.Tools, Stateless: true}
}

// routeMCP adds the scheduler's, the gateway's and the portal's endpoints, and gives every other path to the pages.
func (s *Server) routeMCP(version string, pages http.Handler) {
	endpoint := mcp.New(s.app, schedulerSpec(s.app, version, ""))
	overHTTP, overSSE, tenants := endpoint.OverHTTP(), endpoint.OverSSE(), gateway.New(s.auth)
	s.closers = []func(){overHTTP.Close, tenants.Close, overSSE.Close}
	route := func(path string, serve http.HandlerFunc) {
		s.routes.Handle(path, serve)
		s.routes.Handle(path+"/{$}", serve)
	}
	route(MCPPath, func(w http.ResponseWriter, r *http.Request) {
		if call := s.auth.Agent(w, r, s.auth.Origin(w, r)); call != nil {
			overHTTP.Serve(w, r, call)
		}
	})
	route(httpapi.SSEPath, func(w http.ResponseWriter, r *http.Request) {
		origin := s.auth.Origin(w, r)
		origin.Transport = "sse"
		if call := s.auth.Agent(w, r, origin); call != nil {
			overSSE.Serve(w, r, call)
		}
	})
	route(gateway.Path, tenants.ServeMCP)
	s.routes.HandleFunc(gateway.AdminPath, tenants.ServeAdmin)
	// No pattern can match a path such as /mcpx, which the portal answers too.
	servePortal := s.portal()
	s.routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/mcp") {
			servePortal(w, r)
		} else {
			pages.ServeHTTP(w, r)
		}
	})
}

func (s *Server) portal() http.HandlerFunc {
	// Most servers never get a request for most of these, so none is built before its first.
	routes := sync.OnceValues(func() (map[string]func() *mcp.HTTP, []string) {
		byPath, paths := map[string]func() *mcp.HTTP{}, []string{}
		for _, e := range portal.Endpoints(s.app) {
			byPath[e.Path] = sync.OnceValue(func() *mcp.HTTP { return mcp.New(s.app, portalSpec(e)).OverHTTP() })
			paths = append(paths, e.Path)
		}
		return byPath, append(paths, gateway.Path)
	})
	return func(w http.ResponseWriter, r *http.Request) {
		byPath, paths := routes()
		origin, found := s.auth.Origin(w, r), byPath[strings.TrimSuffix(r.URL.Path, "/")]
		if found == nil {
			s.auth.AuditStray(r, origin)
			httpapi.JSON(w, http.StatusNotFound, struct {
				Error     string   `json:"error"`
				Available []string `json:"available"`
			}{"Unknown MCP endpoint", paths})
		} else if call := s.auth.AgentWithoutRateLimit(w, r, origin); call != nil {
			found().Serve(w, r, call)
		}
	}
}

// Toolset joins the named sets of tools into one endpoint.
func Toolset(c *app.App, version, mediaDir string, sets ...string) (mcp.Spec, error) {
	joined := mcp.Spec{Name: "postern", Version: version}
	allEndpoints := sync.OnceValue(func() []portal.Endpoint { return portal.Endpoints(c) })
	for _, set := range sets {
		if set == SchedulerSet {
			join(&joined, schedulerSpec(c, version, mediaDir))
			continue
		}
		endpoints := allEndpoints()
		names := make([]string, len(endpoints))
		for i, e := range endpoints {
			names[i] = e.Set()
		}
		at := slices.Index(names, strings.ReplaceAll(set, "_", "-"))
		if names = append(names, SchedulerSet); at < 0 {
			return joined, fault.New(fault.Invalid, "--tools: there is no set %s.%s Postern has: %s.",
				fault.Quote(set), suggest.Hint(set, names), strings.Join(names, ", "))
		}
		join(&joined, portalSpec(endpoints[at]))
	}
	if len(joined.Tools) == 0 {
		return joined, fault.New(fault.Invalid, "--tools names no set. Give at least one, such as %s.", SchedulerSet)
	}
	return joined, nil
}

// join adds what joined lacks, since sets overlap.
func join(joined *mcp.Spec, more mcp.Spec) {
	if !strings.Contains(joined.Instructions, more.Instructions) {
		joined.Instructions = strings.TrimSpace(joined.Instructions + "\n\n" + more.Instructions)
		joined.Prompts = append(joined.Prompts, more.Prompts...)
	}
	for _, t := range more.Tools {
		if tool.Find(joined.Tools, t.Name) == nil {
			joined.Tools = append(joined.Tools, t)
		}
	}
}
