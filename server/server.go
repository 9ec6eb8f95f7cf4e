// Package server is every HTTP route, and MCP on stdio.
package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/connect"
	"postern/internal/service/media"
	"postern/server/httpapi"
	"postern/server/mcp"
	"postern/server/oauth"
	"postern/server/rest"
)

// MCPPath is the scheduler's endpoint.
const MCPPath = httpapi.MCPPath

// How long calls get to finish once the process is told to stop.
const stopGrace = 10 * time.Second

// Server answers HTTP.
type Server struct {
	app       *app.App
	version   string
	auth      *httpapi.Auth
	scheduler *mcp.HTTP
	routes    *http.ServeMux
	closers   []func()
}

// New builds the routes. Pages, if not nil, answers whatever no other route does. Close it when done.
func New(c *app.App, version string, pages http.Handler) *Server {
	s := &Server{app: c, version: version, auth: &httpapi.Auth{App: c}, routes: http.NewServeMux()}
	s.scheduler = schedulerEndpoint(c, version, "").OverHTTP()
	s.closers = append(s.closers, s.scheduler.Close)
	s.routes.HandleFunc(MCPPath, s.serveScheduler)
	s.routes.HandleFunc(MCPPath+"/{$}", s.serveScheduler)
	s.routes.HandleFunc("PUT "+app.UploadPath+"{token}", s.upload)
	s.routes.HandleFunc("GET "+media.LinkPath, s.pull)
	s.routeNotices()
	orPortal := s.routePortal()
	s.routeGateway()
	s.routeOAuth()
	s.routeREST()
	s.routeHealth()
	s.routes.HandleFunc("/api/", s.notFound)
	if pages == nil {
		pages = http.HandlerFunc(s.notFound)
	}
	s.routes.Handle("GET "+connect.CallbackPath+"{network}", pages)
	s.routes.Handle("/", orPortal(pages))
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Any origin may call these paths, so only their Host is checked.
	if oauth.OpenToBrowsers(r.URL.Path) {
		r.Header.Del("Origin")
	}
	err := httpapi.CheckHost(r, s.app.Settings.Latest().PublicURL)
	// The address may have been set a moment ago.
	if err != nil {
		if values, unread := s.app.Settings.For(s.app.Store.Reader, db.FolderScope); unread == nil {
			err = httpapi.CheckHost(r, values.PublicURL)
		}
	}
	switch {
	case err == nil:
		s.routes.ServeHTTP(w, r)
	case strings.Contains(r.URL.Path, "/mcp"), strings.HasPrefix(r.URL.Path, rest.Prefix):
		s.auth.TurnAway(w, r, access.Caller{}, s.auth.Origin(w, r), err)
	default:
		httpapi.Fail(w, s.auth.Origin(w, r), err)
	}
}

func (s *Server) serveScheduler(w http.ResponseWriter, r *http.Request) {
	origin := s.auth.Origin(w, r)
	if caller, ok := s.auth.Agent(w, r, origin); ok {
		caller.Via = "mcp"
		s.scheduler.Serve(w, r, caller, origin)
	}
}

func (s *Server) notFound(w http.ResponseWriter, r *http.Request) {
	origin := s.auth.Origin(w, r)
	if strings.HasPrefix(r.URL.Path, "/api/") {
		s.auth.AuditStray(r, origin)
	}
	httpapi.Fail(w, origin, fault.New(fault.NotFound, "There is no such route. Agents connect to %s.", MCPPath))
}

// fail answers a request that is no call. The path is not logged, since some hold a token.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	origin := s.auth.Origin(w, r)
	if httpapi.Status(err) >= http.StatusInternalServerError {
		s.app.Logger.Error("request failed", "request_id", origin.RequestID, "route", r.Pattern, "error", err)
	}
	httpapi.Fail(w, origin, err)
}

// Close ends the streams that are open.
func (s *Server) Close() {
	for _, end := range s.closers {
		end()
	}
}

// Serve answers on listener until ctx ends, and then lets the calls under way finish.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	open := newConnections(maxConnections)
	front := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 64 << 10, ConnState: open.track, ErrorLog: slog.NewLogLogger(s.app.Logger.Handler(), slog.LevelWarn),
	}
	front.RegisterOnShutdown(s.Close)
	defer s.Close() // Shutdown does not wait for its hooks
	failed := make(chan error, 1)
	go func() { failed <- front.Serve(boundedListener{listener, open}) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	if front.Shutdown(grace) != nil {
		return front.Close()
	}
	return nil
}
