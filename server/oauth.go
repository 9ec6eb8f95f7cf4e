package server

import (
	"net/http"

	"postern/server/httpapi"
	"postern/server/oauth"
)

// routeOAuth adds what clients other than those with a key and Streamable HTTP need.
func (s *Server) routeOAuth() {
	oauth.New(s.auth).Route(s.routes)
	// Clients probe here for other kinds of metadata, and cannot read a page.
	s.routes.HandleFunc("/.well-known/", s.notFound)

	streams := s.scheduler.OverSSE()
	s.closers = append(s.closers, streams.Close)
	serve := func(w http.ResponseWriter, r *http.Request) {
		origin := s.auth.Origin(w, r)
		origin.Transport = "sse"
		if caller, ok := s.auth.Agent(w, r, origin); ok {
			caller.Via = "mcp"
			streams.Serve(w, r, caller, origin, func() bool { return s.app.Callers.Withdrawn(caller, httpapi.Bearer(r)) })
		}
	}
	s.routes.HandleFunc(httpapi.SSEPath, serve)
	s.routes.HandleFunc(httpapi.SSEPath+"/{$}", serve)
}
