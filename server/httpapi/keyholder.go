package httpapi

import (
	"net/http"

	"postern/internal/service/access"
	"postern/internal/service/audit"
)

// AgentWithoutRateLimit is Agent for a route on which only failed authentication is limited.
func (d *Auth) AgentWithoutRateLimit(w http.ResponseWriter, r *http.Request, origin audit.Origin) (caller access.Caller, ok bool) {
	caller, err := d.identify(r)
	if err != nil {
		d.TurnAway(w, r, caller, origin, err)
	}
	return caller, err == nil
}
