package portal

import (
	"net/http"
	"strconv"

	"github.com/tidwall/gjson"

	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/networks/x"
	"postern/server/tool"
)

const (
	xUserFields  = "id,name,username,description,public_metrics,verified,profile_image_url,created_at"
	xTweetFields = "id,text,created_at,public_metrics,author_id,conversation_id,lang"
)

func xListing(parameter string) listing {
	return listing{items: []string{"data"}, parameter: parameter, marker: "meta", next: tokenAt("meta.next_token")}
}

// handle is an account's name, with or without its @.
type handle string

func (handle) Clean(text string) (string, error) { return bare(text, "@") }

type xMeIn struct{ accountIn }

func (xMeIn) needsUser() bool { return true }

type xUserIn struct {
	Username handle `json:"username" doc:"The account's name, with or without the @." arg:"required"`
	accountIn
}

type xTimelineIn struct {
	User           id   `json:"userId" doc:"The id from x_get_user or x_get_me." arg:"required"`
	MaxResults     int  `json:"maxResults" doc:"How many to list." arg:"min=5,max=100,default=10"`
	ExcludeReplies bool `json:"excludeReplies" doc:"Leave replies out."`
	listIn
}

type xTweetIn struct {
	Tweet id `json:"tweetId" doc:"The post's id, which ends its address." arg:"required"`
	accountIn
}

type xSearchIn struct {
	Query      string `json:"query" doc:"Words and X's search operators, such as: sourdough -is:retweet lang:en" arg:"required"`
	MaxResults int    `json:"maxResults" doc:"How many to list." arg:"min=10,max=100,default=10"`
	listIn
}

type xPostIn struct {
	Text    string `json:"text" doc:"280 characters as X counts them (a link is 23), or more with Premium." arg:"required,max=4000"`
	ReplyTo id     `json:"replyToTweetId,omitempty" doc:"The post to answer. On self-serve plans it must be your own, or mention or quote you."`
	Quote   id     `json:"quoteTweetId,omitempty" doc:"The post to quote. Self-serve plans cannot quote."`
	accountIn
}

func (p *portal) xTools() []*tool.Tool {
	n := &product{portal: p, network: x.Network, client: x.API, variables: []string{xUserToken}, readVariables: []string{xAppToken, xUserToken}}
	return []*tool.Tool{
		declare(n, reads, "get_me", "Read your X profile", "Read the profile of the X account that you act as.",
			func(u *use, _ xMeIn) (tool.Text, error) {
				return u.show("/users/me", platforms.Values("user.fields", xUserFields))
			}),
		declare(n, reads, "get_user", "Read an X profile", "Read an X account's public profile and its id.",
			func(u *use, in xUserIn) (tool.Text, error) {
				return u.show("/users/by/username"+id(in.Username).path(), platforms.Values("user.fields", xUserFields))
			}),
		declare(n, reads, "list_user_tweets", "List an X account's posts", "List an X account's posts, newest first. X charges for each post read.",
			func(u *use, in xTimelineIn) (tool.Text, error) {
				query := platforms.Values("tweet.fields", xTweetFields, "max_results", strconv.Itoa(in.MaxResults))
				if in.ExcludeReplies {
					query.Set("exclude", "replies")
				}
				return u.list(xListing("pagination_token"), in.Cursor, "/users"+in.User.path("tweets"), query)
			}),
		declare(n, reads, "get_tweet", "Read a post on X", "Read one post on X, with its public figures.",
			func(u *use, in xTweetIn) (tool.Text, error) {
				return u.show("/tweets"+in.Tweet.path(), platforms.Values("tweet.fields", xTweetFields))
			}),
		declare(n, reads, "search_recent", "Search X", "Search the last 7 days of posts on X. X charges for each post read.",
			func(u *use, in xSearchIn) (tool.Text, error) {
				query := platforms.Values("query", in.Query, "tweet.fields", xTweetFields, "max_results", strconv.Itoa(in.MaxResults))
				return u.list(xListing("next_token"), in.Cursor, "/tweets/search/recent", query)
			}),
		declare(n, adds, "post_tweet", "Post on X", "Publish text on X now. X charges several times as much if it holds a link."+repeatsAreSafe, postToX),
		declare(n, replaces, "delete_tweet", "Delete a post on X", "Delete one of your own posts on X. This cannot be undone.",
			func(u *use, in xTweetIn) (tool.Text, error) {
				return u.write(platforms.Request{Method: http.MethodDelete, Path: "/tweets" + in.Tweet.path()})
			}),
	}
}

type tweet struct {
	Text  string `json:"text"`
	Reply struct {
		To id `json:"in_reply_to_tweet_id"`
	} `json:"reply,omitzero"`
	Quote id `json:"quote_tweet_id,omitempty"`
}

// Only an account with Premium may write more.
const xPlainLength = 280

func postToX(u *use, in xPostIn) (tool.Text, error) {
	account := u.session.Account
	if !u.connected() && x.Length(in.Text) > xPlainLength {
		identities, err := u.network.Identify(u.ctx, u.session)
		if err != nil {
			return "", err
		}
		account = identities[0].Account
	}
	if err := u.checkText(account, "text", in.Text); err != nil {
		return "", err
	}
	body, draft := tweet{Text: in.Text, Quote: in.Quote}, u.draft(posts.Text, in.Text)
	if body.Reply.To = in.ReplyTo; in.ReplyTo != "" || in.Quote != "" {
		draft.Marks = []string{string(in.ReplyTo), string(in.Quote)}
	}
	return u.publish(draft, func() (gjson.Result, platforms.Receipt, error) {
		reply, receipt, err := u.byRequest(platforms.Request{Path: "/tweets", Body: platforms.JSON(body)}, "data.id")()
		receipt.URL = "https://x.com/i/status" + id(receipt.ID).path()
		return reply, receipt, err
	})
}
