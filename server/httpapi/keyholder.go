package httpapi

import (
	"net/http"

	"postern/internal/service/access"
	"postern/internal/service/audit"
)

// Keyholder is Agent for a route on which only failed authentication is limited.
func (d *Auth) Keyholder(w http.ResponseWriter, r *http.Request, origin audit.Origin) (caller access.Caller, ok bool) {
	caller, err := d.identify(r)
	if err != nil {
		d.TurnAway(w, r, caller, origin, err)
	}
	return caller, err == nil
}
