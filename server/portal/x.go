package portal

import (
	"cmp"
	"strconv"

	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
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
	set := &toolSet{
		portal: p, network: x.Network, client: x.API, variables: []string{xUserToken}, readVariables: []string{xAppToken, xUserToken},
	}
	return []*tool.Tool{
		declare(set, reads, "get_me", "Read your X profile", "Read the profile of the X account that you act as.",
			func(c *toolCall, _ xMeIn) (tool.Text, error) {
				return c.show("/users/me", platforms.Values("user.fields", xUserFields))
			}),
		declare(set, reads, "get_user", "Read an X profile", "Read an X account's public profile and its id.",
			func(c *toolCall, in xUserIn) (tool.Text, error) {
				return c.show("/users/by/username"+id(in.Username).path(), platforms.Values("user.fields", xUserFields))
			}),
		declare(set, reads, "list_user_tweets", "List an X account's posts",
			"List an X account's posts, newest first. X charges for each post read.",
			func(c *toolCall, in xTimelineIn) (tool.Text, error) {
				query := platforms.Values("tweet.fields", xTweetFields, "max_results", strconv.Itoa(in.MaxResults))
				if in.ExcludeReplies {
					query.Set("exclude", "replies")
				}
				return c.list(xListing("pagination_token"), in.Cursor, "/users"+in.User.path("tweets"), query)
			}),
		declare(set, reads, "get_tweet", "Read a post on X", "Read one post on X, with its public figures.",
			func(c *toolCall, in xTweetIn) (tool.Text, error) {
				return c.show("/tweets"+in.Tweet.path(), platforms.Values("tweet.fields", xTweetFields))
			}),
		declare(set, reads, "search_recent", "Search X", "Search the last 7 days of posts on X. X charges for each post read.",
			func(c *toolCall, in xSearchIn) (tool.Text, error) {
				query := platforms.Values("query", in.Query, "tweet.fields", xTweetFields, "max_results", strconv.Itoa(in.MaxResults))
				return c.list(xListing("next_token"), in.Cursor, "/tweets/search/recent", query)
			}),
		declare(set, adds, "post_tweet", "Post on X",
			"Publish text on X now. X charges several times as much if it holds a link."+postsOnce, postToX),
		declare(set, replaces, "delete_tweet", "Delete a post on X", "Delete one of your own posts on X. This cannot be undone.",
			func(c *toolCall, in xTweetIn) (tool.Text, error) {
				return c.remove("/tweets"+in.Tweet.path(), "data.deleted", string(in.Tweet))
			}),
	}
}

func postToX(c *toolCall, in xPostIn) (tool.Text, error) {
	if !c.connected() {
		account, err := c.xAccount()
		if err != nil {
			return "", err
		}
		c.session.Account = account
	}
	type tweet struct {
		ID   string `json:"id"`
		Text string `json:"text"`
	}
	return c.publish(post{
		text:      in.Text,
		External:  posts.External{Placement: platforms.Placement{ReplyTo: string(in.ReplyTo), Quote: string(in.Quote)}},
		arguments: map[phrase.Field]string{field.Text(0): "text"},
		result: func(reply string, receipt platforms.Receipt) any {
			return replyOr(reply, struct {
				Data tweet `json:"data"`
			}{tweet{receipt.ID, in.Text}})
		},
	})
}

// xAccount learns whose token the environment holds, so that its posts are compared with that account's others.
// X charges for the question, so it is asked once.
func (c *toolCall) xAccount() (platforms.Account, error) {
	token := c.session.Credential.Token
	if known, asked := c.xAccounts.Load(token); asked {
		return known.(platforms.Account), nil //nolint:forcetypeassert // stored below
	}
	identities, err := c.network.Identify(c.ctx, c.session)
	if err == nil {
		account := identities[0].Account
		account.RemoteID = c.scrub(account.RemoteID)
		account.Handle = c.scrub(account.Handle)
		c.xAccounts.Store(token, account)
		return account, nil
	}
	if platforms.KindOf(err) != platforms.Refused {
		return platforms.Account{}, err
	}
	// A token that may not ask may still post, unless it could be a connected account's.
	connected, unread := c.accountsOnNetwork()
	if unread != nil || len(connected) > 0 {
		return platforms.Account{}, cmp.Or(unread, err)
	}
	return platforms.Account{RemoteID: posts.UnknownAccount}, nil
}
