package slack

import "postern/platforms"

const missingScope = "missing_scope"

func api(s *platforms.Session) platforms.API {
	return platforms.API{Session: s, Base: "https://slack.com/api/", Classify: classify}
}

// reader is for look-ups. An app with no scope to read can still post, so that is no reason to reconnect.
func reader(s *platforms.Session) platforms.API {
	reader := api(s)
	reader.Classify = func(reply *platforms.Reply) *platforms.Error {
		if result := resultOf(reply); result.Error == missingScope {
			return platforms.Errorf(platforms.Refused, "The Slack app lacks the scope to look it up (%s).", s.Scrub(result.Needed))
		}
		return classify(reply)
	}
	return reader
}

type result struct {
	OK    bool   `json:"ok"`
	Error string `json:"error"`
	// Needed names a missing scope.
	Needed string `json:"needed"`
}

func resultOf(reply *platforms.Reply) (r result) {
	reply.Decode(&r)
	return r
}

// A failure comes as 200, with ok false.
func classify(reply *platforms.Reply) *platforms.Error {
	result := resultOf(reply)
	if result.OK || !reply.OK() {
		return reply.ByStatus(result.Error)
	}
	switch result.Error {
	case "", "internal_error", "fatal_error", "service_unavailable", "request_timeout":
		return reply.Error(platforms.Unknown, result.Error)
	case "ratelimited", "rate_limited":
		return reply.Error(platforms.Throttled, result.Error)
	case "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive":
		return reply.Error(platforms.Reauth, result.Error)
	case missingScope:
		return reply.Error(platforms.Reauth, "the app lacks the scope "+result.Needed)
	case "not_in_channel", "channel_not_found":
		return reply.Error(platforms.Refused, result.Error+". Check the channel's id, and invite the bot to it with /invite")
	case "file_not_found": // an upload that was not shared in time is discarded
		return reply.Error(platforms.Stale, result.Error)
	}
	return reply.Error(platforms.Refused, result.Error)
}
