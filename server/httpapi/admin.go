package httpapi

import (
	"crypto/subtle"
	"net/http"
	"strings"

	"postern/internal/lib/secret"
	"postern/internal/service/tenants"
)

// Admin reports whether an ADMIN_TOKEN is set, and whether the request carries it.
func (a *Auth) Admin(r *http.Request) (set, carried bool) {
	wanted := strings.TrimSpace(a.App.Config.Getenv("ADMIN_TOKEN"))
	if !tenants.LongEnough(wanted) {
		return false, false
	}
	// Hashes have one length, so the comparison does not give the token's away.
	return true, subtle.ConstantTimeCompare([]byte(secret.Hash(Bearer(r))), []byte(secret.Hash(wanted))) == 1
}
