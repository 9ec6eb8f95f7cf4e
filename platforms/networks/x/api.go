package x

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"path"
	"slices"
	"strings"

	"postern/platforms"
)

const base = "https://api.x.com/2"

// API calls X as the session's account. Paths start after the version, as in /users/me.
func API(s *platforms.Session) platforms.API {
	return platforms.API{Session: s, Base: base, Classify: sortReply}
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

const scope = "tweet.read tweet.write users.read media.write offline.access"

type facts struct {
	// Premium accounts may write long posts.
	Premium bool `json:"premium,omitempty"`
}

func oauth(_ context.Context, s *platforms.Session) (platforms.OAuth, error) {
	return platforms.OAuth{
		AuthURL: "https://x.com/i/oauth2/authorize", TokenURL: base + "/oauth2/token",
		BasicAuth: true, Scope: scope, PKCE: platforms.S256, Loopback: "127.0.0.1",
		// X's word for a refresh token that is spent or revoked.
		Dead:   []string{"invalid_request"},
		Finish: platforms.Requiring("X", strings.Fields(scope)...),
	}.WithApp(s, "x")
}

func identify(ctx context.Context, s *platforms.Session) ([]platforms.Identity, error) {
	var user struct {
		ID           string `json:"id"`
		Username     string `json:"username"`
		Name         string `json:"name"`
		Avatar       string `json:"profile_image_url"`
		Subscription string `json:"subscription_type"`
		Metrics      struct {
			Followers *int64 `json:"followers_count"`
		} `json:"public_metrics"`
	}
	query := platforms.Values("user.fields", "profile_image_url,subscription_type,public_metrics")
	err := API(s).Get(ctx, "/users/me", query, platforms.Member("data", &user))
	account := platforms.Account{
		RemoteID: user.ID, Handle: user.Username, Name: user.Name, Avatar: user.Avatar, Followers: user.Metrics.Followers,
		Facts: platforms.MustJSON(facts{Premium: slices.Contains([]string{"Basic", "Premium", "PremiumPlus"}, user.Subscription)}),
	}
	return s.Identities(account), s.Expect(err, "user id", user.ID != "")
}

func readFigures(ctx context.Context, s *platforms.Session, ids []string) (map[string]platforms.Figures, error) {
	var posts []struct {
		ID      string `json:"id"`
		Metrics struct {
			Impressions *int64 `json:"impression_count"`
			Likes       *int64 `json:"like_count"`
			Replies     *int64 `json:"reply_count"`
			Retweets    *int64 `json:"retweet_count"`
			Reposts     *int64 `json:"repost_count"`
			Quotes      int64  `json:"quote_count"`
		} `json:"public_metrics"`
	}
	query := platforms.Values("ids", strings.Join(ids, ","), "tweet.fields", "public_metrics")
	reply, err := API(s).Do(ctx, platforms.Request{Path: "/tweets", Query: query}, platforms.Member("data", &posts))
	// A refusal with status 200 means that every one of the posts is gone.
	if allGone := platforms.Is(err, platforms.Refused) && reply.Has(http.StatusOK); err != nil && !allGone {
		return nil, err
	}
	figures := make(map[string]platforms.Figures, len(posts))
	for _, post := range posts {
		m := post.Metrics
		shares := cmp.Or(m.Retweets, m.Reposts)
		if shares != nil {
			*shares += m.Quotes
		}
		figures[post.ID] = platforms.Figures{Views: m.Impressions, Likes: m.Likes, Comments: m.Replies, Shares: shares}
	}
	return figures, nil
}
