package server

import (
	"net/http"
	"strings"
	"sync"

	"postern/server/httpapi"
	"postern/server/mcp"
	"postern/server/portal"
)

func portalSpec(e portal.Endpoint) mcp.Spec {
	return mcp.Spec{Name: e.Name, Version: portal.Version, Instructions: portal.Instructions, Tools: e.Tools, Stateless: true}
}

// routePortal leaves /mcp/tenant to the gateway, whose pattern is the more exact. No pattern
// can match a path such as /mcpx, so it returns a wrapper that takes those from the pages.
func (s *Server) routePortal() func(pages http.Handler) http.HandlerFunc {
	// Most servers never get a request for most of these, so none is built before its first.
	routes := sync.OnceValues(func() (map[string]func() *mcp.HTTP, []string) {
		byPath, paths := map[string]func() *mcp.HTTP{}, []string{}
		for _, e := range portal.Endpoints(s.app) {
			byPath[e.Path] = sync.OnceValue(func() *mcp.HTTP { return mcp.New(s.auth.App, portalSpec(e)).OverHTTP() })
			paths = append(paths, e.Path)
		}
		return byPath, append(paths, "/mcp/tenant")
	})
	serve := func(w http.ResponseWriter, r *http.Request) {
		byPath, paths := routes()
		origin, found := s.auth.Origin(w, r), byPath[strings.TrimSuffix(r.URL.Path, "/")]
		if found == nil {
			s.auth.AuditStray(r, origin)
			httpapi.JSON(w, http.StatusNotFound, struct {
				Error     string   `json:"error"`
				Available []string `json:"available"`
			}{"Unknown MCP endpoint", paths})
		} else if caller, ok := s.auth.AgentWithoutRateLimit(w, r, origin); ok {
			caller.Via = "mcp"
			found().Serve(w, r, caller, origin)
		}
	}
	s.routes.HandleFunc("/mcp", serve)
	s.routes.HandleFunc("/mcp/", serve)
	return func(pages http.Handler) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			if strings.HasPrefix(r.URL.Path, "/mcp") {
				serve(w, r)
			} else {
				pages.ServeHTTP(w, r)
			}
		}
	}
}
