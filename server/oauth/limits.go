package oauth

import (
	"net/http"
	"time"

	"postern/internal/lib/fault"
	"postern/internal/lib/ratelimit"
	"postern/internal/lib/secret"
	"postern/internal/service/audit"
)

// Each is for one address, in any minute.
const (
	maxRegistrations = 100
	maxFailures      = 100
	maxNewClients    = 10
)

type limits struct {
	registrations, failures, newClients ratelimit.Limiter
	// counted has the clients that newClients has let through, so that one consent counts once.
	counted ratelimit.Limiter
}

// take counts a use by the request's address, or refuses it.
func (s *Server) take(limiter *ratelimit.Limiter, limit int, origin audit.Origin, what string) error {
	if !s.auth.App.Settings.Latest().RateLimits {
		return nil
	}
	if wait := limiter.Take(origin.IPHash, limit); wait > 0 {
		return fault.TooSoon(wait, "This address has had %d %s in a minute, which is the limit. Wait %d seconds.",
			limit, what, wait/time.Second+1)
	}
	return nil
}

// limitFailures never refuses a good request, since a stranger may share its address.
func (s *Server) limitFailures(answer handler) handler {
	return func(r *http.Request, origin audit.Origin) (any, error) {
		result, err := answer(r, origin)
		if fault.As(err) == nil {
			return result, err
		}
		if refusal := s.take(&s.limits.failures, maxFailures, origin, "failed token requests"); refusal != nil {
			return nil, refusal
		}
		return nil, err
	}
}

// limitNewClient counts a client that no person has allowed or judged yet.
func (s *Server) limitNewClient(id string, origin audit.Origin) error {
	// Whatever cannot be read is taken for new.
	if client, _ := s.grants.Store.Client(id); client.SeenAt != 0 {
		return nil
	}
	key := origin.IPHash + secret.Hash(id)
	if s.limits.counted.Has(key) {
		return nil
	}
	if err := s.take(&s.limits.newClients, maxNewClients, origin, "new clients"); err != nil {
		return err
	}
	s.limits.counted.Take(key, 1)
	return nil
}
