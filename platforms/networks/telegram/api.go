package telegram

import (
	"context"
	"net/http"
	"net/url"
	"strings"
	"time"

	"postern/platforms"
)

// call makes one request and returns its result.
func call[T any](ctx context.Context, s *platforms.Session, method string, body platforms.Body) (result T, err error) {
	api := platforms.API{
		Session:  s,
		Base:     "https://api.telegram.org/bot" + url.PathEscape(s.Credential.Token) + "/",
		Classify: platforms.OnFailure(func(reply *platforms.Reply) *platforms.Error { return classify(s, reply) }),
	}
	_, err = api.Do(ctx, platforms.Request{Path: method, Body: body, Anonymous: true}, platforms.Member("result", &result))
	return result, err
}

func classify(s *platforms.Session, reply *platforms.Reply) *platforms.Error {
	var body struct {
		Code        int    `json:"error_code"`
		Description string `json:"description"`
		Parameters  struct {
			RetryAfter int          `json:"retry_after"`
			MigrateTo  platforms.ID `json:"migrate_to_chat_id"`
		} `json:"parameters"`
	}
	reply.Decode(&body)
	switch {
	// An album's items are sent one by one, so those before or after the one that failed may be in the chat.
	case strings.Contains(body.Description, "failed to send message #"):
		return reply.Error(platforms.Unknown, body.Description)
	case body.Parameters.MigrateTo != "":
		return migrate(s, string(body.Parameters.MigrateTo))
	case body.Parameters.RetryAfter > 0 && body.Code == http.StatusTooManyRequests:
		return reply.Error(platforms.Throttled, body.Description).After(time.Duration(body.Parameters.RetryAfter) * time.Second)
	// 403 is a bot that was removed, and 404 a token of the wrong form.
	case body.Code == http.StatusForbidden || body.Code == http.StatusNotFound:
		return reply.Error(platforms.Reauth, body.Description)
	}
	return reply.ByStatus(body.Description)
}

// migrate follows a group that became a supergroup, which gives it a new id.
func migrate(s *platforms.Session, chatID string) *platforms.Error {
	s.Account.Facts = platforms.MustJSON(facts{ChatID: chatID})
	if s.SaveFacts != nil {
		_ = s.SaveFacts(s.Account.Facts) // unsaved, the id is learnt again from the next refusal
	}
	return platforms.Errorf(platforms.Busy, "The Telegram group has become a supergroup, with the id %s.", chatID)
}
