package bluesky

import (
	"cmp"
	"net/http"
	"net/url"
	"strings"

	"postern/platforms"
)

// entryway fronts the servers that Bluesky runs, which are named by hostedSuffix.
const entryway, hostedSuffix = "bsky.social", ".host.bsky.network"

// pds calls the account's server.
func pds(s *platforms.Session) platforms.API {
	api := xrpc(s, s.Account.Server)
	if host := hostOf(s.Account.Server); host != entryway && !strings.HasSuffix(host, hostedSuffix) {
		api.Client = s.Guarded
	}
	return api
}

func xrpc(s *platforms.Session, server string) platforms.API {
	return platforms.API{Session: s, Base: strings.TrimRight(server, "/") + "/xrpc/", Classify: platforms.OnFailure(classify)}
}

// hostOf returns the host of an https address, and "" for any other.
func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Scheme == "https" {
		return u.Host
	}
	return ""
}

type failure struct {
	Code    string `json:"error"`
	Message string `json:"message"`
}

func (f failure) String() string { return cmp.Or(f.Message, f.Code) }

// failureOf is empty where there was no reply.
func failureOf(reply *platforms.Reply) (f failure) {
	if reply != nil {
		reply.Decode(&f)
	}
	return f
}

func classify(reply *platforms.Reply) *platforms.Error {
	f := failureOf(reply)
	if reply.Status == http.StatusTooManyRequests {
		return reply.Error(platforms.Throttled, f.String()).After(reply.Wait("RateLimit-Reset", "Retry-After"))
	}
	switch f.Code {
	case "ExpiredToken", "InvalidToken": // these come with 400
		return reply.Error(platforms.Expired, f.String())
	case "AccountTakedown", "AccountDeactivated": // these come with 401, but no new token would help
		return reply.Error(platforms.Refused, f.String())
	case "BlobNotFound":
		return reply.Error(platforms.Stale, f.String())
	case "InvalidSwap": // the record key is taken, so an earlier try is live
		return reply.Error(platforms.Unknown, f.String())
	}
	return reply.ByStatus(f.String())
}
