package tiktok

import (
	"context"
	"net/http"
	"strings"
	"time"

	"postern/platforms"
)

const base = "https://open.tiktokapis.com/v2"

// client unwraps TikTok's envelope. Its paths need their trailing slash.
type client struct {
	session *platforms.Session
	// noScope is what a missing scope means for these calls.
	noScope platforms.Kind
}

// required is for the calls that an account cannot post without.
func required(s *platforms.Session) client { return client{s, platforms.Reauth} }

// optional is for the rest, where a missing scope asks for no reconnect.
func optional(s *platforms.Session) client { return client{s, platforms.Refused} }

func (c client) do(ctx context.Context, request platforms.Request, data any) error {
	api := platforms.API{Session: c.session, Base: base, Classify: c.classify,
		Header: http.Header{"Content-Type": {"application/json; charset=UTF-8"}}}
	_, err := api.Do(ctx, request, platforms.Member("data", data))
	return err
}

func (c client) post(ctx context.Context, path string, body, data any) error {
	return c.do(ctx, platforms.Request{Path: path, Body: platforms.JSON(body)}, data)
}

// The daily caps count the last 24 hours, so room can come at any time.
const capWait = time.Hour

func isDailyCap(code string) bool {
	return code == "spam_risk_too_many_posts" || code == "spam_risk_too_many_pending_share" || code == "reached_active_user_cap"
}

var advice = map[string]string{
	"unaudited_client_can_only_post_to_private_accounts": "Until TikTok audits the app, leave the option direct off, " +
		"or make the account private and choose SELF_ONLY.",
	"url_ownership_unverified":         "Verify public_url's domain under URL properties in TikTok's developer portal.",
	"spam_risk_too_many_pending_share": "Five uploads wait in the creator's inbox already.",
	"photo_pull_failed":                "Check that public_url is https and can be reached from the internet.",
	"auth_removed":                     "The creator withdrew the app's access. Connect the account again.",
}

// A refusal can arrive as HTTP 200; only the code "ok" is a success.
func (c client) classify(reply *platforms.Reply) *platforms.Error {
	var body struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	}
	reply.Decode(platforms.Member("error", &body))
	code := body.Code
	detail := strings.TrimSuffix(code+": "+body.Message, ": ")
	var failure *platforms.Error
	switch {
	case code == "ok" && reply.OK():
		return nil
	case code == "" && !reply.OK():
		return reply.ByStatus("")
	case code == "" || code == "ok" || code == "internal_error" || reply.Status >= http.StatusInternalServerError:
		return reply.Error(platforms.Unknown, detail)
	case code == "access_token_invalid":
		return reply.Error(platforms.Expired, detail)
	case code == "scope_not_authorized" || code == "scope_permission_missed":
		failure = reply.Error(c.noScope, detail).Advise("Connect the account again, granting video.upload for the inbox, " +
			"video.publish for direct posts and video.list for figures.")
	case code == "auth_removed":
		failure = reply.Error(platforms.Reauth, detail)
	case isDailyCap(code):
		failure = reply.Error(platforms.Throttled, detail).After(capWait)
	case code == "rate_limit_exceeded" || reply.Status == http.StatusTooManyRequests:
		failure = reply.Error(platforms.Throttled, detail)
	default:
		failure = reply.Error(platforms.Refused, detail)
	}
	return failure.Advise(advice[code])
}
