// Package httpapi is what every HTTP route needs before and after its own work:
// where a request came from, who sent it, and how it is refused.
package httpapi

import (
	"encoding/json"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/ratelimit"
	"postern/internal/service/access"
	"postern/internal/service/audit"
)

const (
	// MaxBodyBytes bounds every request but an upload.
	MaxBodyBytes         = 4 << 20
	maxRequestsPerMinute = 100
	// Enough of a refused request to learn which tool it was for.
	startBytes = 16 << 10
)

// Auth is shared by all routes.
type Auth struct {
	App *app.App
	// Apart, so that strangers who fill one limiter leave the other alone.
	rates, strangers ratelimit.Limiter
}

// Origin starts a request, and tells the client its id.
func (a *Auth) Origin(w http.ResponseWriter, r *http.Request) audit.Origin {
	origin := audit.NewOrigin("http")
	address := clientAddress(r, a.App.Settings.Latest().TrustedProxies)
	origin.IPHash, origin.UserAgent = a.App.Key.Sign("ip", address)[:32], r.UserAgent()
	w.Header().Set("X-Request-Id", origin.RequestID)
	return origin
}

// AgentCall starts an agent's call.
func AgentCall(a *app.App, r *http.Request, caller access.Caller, origin audit.Origin) *app.Call {
	call := a.NewCall(caller, origin, phrase.Agent)
	call.Address = "http://" + r.Host
	return call
}

// Bearer returns the request's token, or "".
func Bearer(r *http.Request) string {
	scheme, token, _ := strings.Cut(strings.TrimSpace(r.Header.Get("Authorization")), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return strings.TrimSpace(token)
}

// Agent admits a request that has a live key or access token and is within its rate
// limit. Otherwise it has answered and audited the request, and ok is false.
func (a *Auth) Agent(w http.ResponseWriter, r *http.Request, origin audit.Origin) (caller access.Caller, ok bool) {
	if caller, ok = a.AgentWithoutRateLimit(w, r, origin); !ok {
		return caller, false
	}
	if caller.Settings.RateLimits {
		if wait := a.rates.Take(caller.Key.ID, maxRequestsPerMinute); wait > 0 {
			name, arguments := CallIn(readStart(r))
			a.App.NewCall(caller, origin, phrase.Agent).Refuse(name, arguments, tooMany(wait))
			Fail(w, origin, tooMany(wait))
			return caller, false
		}
	}
	return caller, true
}

// AgentWithoutRateLimit is Agent for a route on which only failed authentication is limited.
func (a *Auth) AgentWithoutRateLimit(w http.ResponseWriter, r *http.Request, origin audit.Origin) (caller access.Caller, ok bool) {
	caller, err := a.identify(r)
	if err != nil {
		a.TurnAway(w, r, caller, origin, err)
	}
	return caller, err == nil
}

// TurnAway refuses and audits a request that proved no identity. Such requests
// are limited by address, so strangers can neither fill the log nor lock an agent out.
func (a *Auth) TurnAway(w http.ResponseWriter, r *http.Request, claimed access.Caller, origin audit.Origin, cause error) {
	cause = a.auditStranger(r, claimed, origin, cause)
	if Status(cause) == http.StatusUnauthorized {
		a.offerOAuth(w, r)
	}
	Fail(w, origin, cause)
}

// AuditStray records a request for a route that does not exist, if it bears a live
// credential. Without one it is anyone's guess at an address, and no agent's call.
func (a *Auth) AuditStray(r *http.Request, origin audit.Origin) {
	if caller, err := a.identify(r); err == nil {
		_ = a.auditStranger(r, caller, origin, fault.New(fault.NotFound, "There is no such route.")) // the route words its own answer
	}
}

// auditStranger returns the cause, or past the address's limit the refusal that takes its place.
func (a *Auth) auditStranger(r *http.Request, claimed access.Caller, origin audit.Origin, cause error) error {
	record := true
	if a.App.Settings.Latest().RateLimits {
		if wait := a.strangers.Take(origin.IPHash, maxRequestsPerMinute); wait > 0 {
			cause = tooMany(wait)
			// Past the limit, one request a minute gets a row.
			record = a.strangers.Take("logged "+origin.IPHash, 1) == 0
		}
	}
	if record {
		name, _ := CallIn(readStart(r))
		a.App.NewCall(claimed, origin, phrase.Agent).Refuse(name, nil, cause)
	}
	return cause
}

func tooMany(wait time.Duration) error {
	refusal := fault.New(fault.RateLimited, "The rate limit is %d requests a minute. Nothing was done. Wait %d seconds.",
		maxRequestsPerMinute, wholeSeconds(wait))
	refusal.RetryAfter = wait
	return refusal
}

func wholeSeconds(wait time.Duration) int { return int((wait + time.Second - 1) / time.Second) }

func readStart(r *http.Request) []byte {
	start, _ := io.ReadAll(io.LimitReader(r.Body, startBytes)) // whatever came is enough
	return start
}

// ErrBodyTooLarge is the refusal of a message over MaxBodyBytes.
var ErrBodyTooLarge = fault.New(fault.TooLarge, "The request is over the limit of 4 MiB. Nothing was done. "+
	"Send files by URL or upload, not inside a call.")

// ReadBody reads a request's body. With an error it returns the body's start.
func ReadBody(r *http.Request) ([]byte, error) {
	if r.ContentLength > MaxBodyBytes {
		return readStart(r), ErrBodyTooLarge
	}
	body, err := io.ReadAll(io.LimitReader(r.Body, MaxBodyBytes+1))
	switch {
	case err != nil:
		return body, fault.New(fault.Invalid, "The request's body broke off. Nothing was done.")
	case len(body) > MaxBodyBytes:
		return body[:startBytes], ErrBodyTooLarge
	}
	return body, nil
}

var statuses = map[fault.Code]int{
	fault.Internal: http.StatusInternalServerError, fault.Invalid: http.StatusBadRequest, fault.NotFound: http.StatusNotFound,
	fault.Gone: http.StatusGone, fault.Conflict: http.StatusConflict, fault.Unauthenticated: http.StatusUnauthorized,
	fault.Denied: http.StatusForbidden, fault.QuotaExceeded: http.StatusForbidden, fault.RateLimited: http.StatusTooManyRequests,
	fault.TooLarge: http.StatusRequestEntityTooLarge, fault.Unavailable: http.StatusServiceUnavailable, fault.Upstream: http.StatusBadGateway,
}

// Status is the HTTP status of an error.
func Status(err error) int { return statuses[fault.CodeOf(err)] }

// Fail answers {"error": text}, with the status and headers that the error calls for.
func Fail(w http.ResponseWriter, origin audit.Origin, err error) {
	if known := fault.As(err); known != nil && known.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(wholeSeconds(known.RetryAfter)))
	}
	if Status(err) == http.StatusUnauthorized && w.Header().Get("WWW-Authenticate") == "" {
		w.Header().Set("WWW-Authenticate", `Bearer realm="postern"`)
	}
	if origin.Transport == REST {
		JSON(w, Status(err), envelopeOf(origin, err))
		return
	}
	JSON(w, Status(err), struct {
		Error string `json:"error"`
	}{app.Explain(err, phrase.Audience{Kind: phrase.Agent}, origin.RequestID)})
}

// JSON answers with a value.
func JSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value) // the client has gone
}
