package server

import (
	"errors"
	"net/http"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/server/httpapi"
	"postern/server/prometheus"
)

// stalled is how long the tick, which comes every second, may be missing. No wait for the database's lock is as long.
const stalled = 30 * time.Second

func (s *Server) routeHealth() {
	s.routes.HandleFunc("GET /healthz", s.health)
	scrapes := prometheus.New(s.app, s.version)
	s.routes.HandleFunc("GET /metrics", func(w http.ResponseWriter, r *http.Request) { s.metrics(w, r, scrapes) })
}

func (s *Server) health(w http.ResponseWriter, r *http.Request) {
	switch _, err := s.app.Store.Revision(); {
	case err != nil:
		s.fail(w, r, errors.Join(fault.New(fault.Unavailable, "The database cannot be read."), err))
	case s.app.Health.FailedWithin(stalled):
		s.fail(w, r, fault.New(fault.Unavailable, "The database is failing. Run postern doctor."))
	case s.app.Health.SinceTick() > stalled:
		s.fail(w, r, fault.New(fault.Unavailable, "The tick has stopped, so no post goes out. Restart Postern."))
	default:
		httpapi.JSON(w, http.StatusOK, struct {
			Status string `json:"status"`
		}{"ok"})
	}
}

// metrics needs the admin token even from loopback, since a proxy connects from there.
func (s *Server) metrics(w http.ResponseWriter, r *http.Request, scrapes *prometheus.Metrics) {
	if _, carried := s.auth.Admin(r); !carried {
		refusal := fault.New(fault.Unauthenticated,
			"Start serve with an ADMIN_TOKEN of at least 16 characters, and send it as Authorization: Bearer TOKEN.")
		s.auth.TurnAway(w, r, access.Caller{}, s.auth.Origin(w, r), refusal)
		return
	}
	text, err := scrapes.Text()
	if err != nil {
		s.fail(w, r, err)
		return
	}
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	_, _ = w.Write(text) // the client has gone
}
