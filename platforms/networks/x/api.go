package x

import (
	"cmp"
	"encoding/json"
	"net/http"
	"path"

	"postern/platforms"
)

const base = "https://api.x.com/2"

// API calls X as the session's account. Paths start after the version, as in /users/me.
func API(s *platforms.Session) platforms.API {
	return platforms.API{Session: s, Base: base, Classify: sortReply}
}

// envelope is the usual shape of a success.
type envelope[T any] struct {
	Data T `json:"data"`
}

type problem struct {
	Type    string `json:"type"`
	Title   string `json:"title"`
	Detail  string `json:"detail"`
	Message string `json:"message"`
}

func sortReply(reply *platforms.Reply) *platforms.Error {
	var body struct {
		problem
		Data   json.RawMessage `json:"data"`
		Errors []problem       `json:"errors"`
	}
	reply.Decode(&body)
	// A read that found nothing is a 200 with errors and no data.
	if reply.OK() && (len(body.Errors) == 0 || body.Data != nil) {
		return nil
	}
	var first problem
	if len(body.Errors) > 0 {
		first = body.Errors[0]
	}
	detail := cmp.Or(first.Message, first.Detail, body.Detail, first.Title, body.Title)
	// The host in a problem's type varies.
	kind := path.Base(cmp.Or(body.Type, first.Type))

	switch {
	case reply.Status >= http.StatusInternalServerError || kind == "internal-error":
		return reply.Error(platforms.Unknown, detail)
	case reply.Status == http.StatusPaymentRequired:
		return reply.Error(platforms.Refused, detail).Advise("Buy credits in X's developer console; reconnecting will not help.")
	case kind == "usage-capped":
		return reply.Error(platforms.Refused, detail).Advise("Raise the app's usage cap in X's developer console.")
	case kind == "client-forbidden":
		return reply.Error(platforms.Refused, detail).Advise("Check the app's project and plan in X's developer console.")
	case kind == "unsupported-authentication" || body.Title == "Unsupported Authentication":
		return reply.Error(platforms.Reauth, detail).Advise("This needs a user's token, not the app's.")
	case reply.Status == http.StatusTooManyRequests:
		return reply.Error(platforms.Throttled, detail).After(reply.Wait("Retry-After", "X-Rate-Limit-Reset"))
	case reply.OK():
		return reply.Error(platforms.Refused, detail)
	}
	return reply.ByStatus(detail)
}
