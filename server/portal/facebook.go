package portal

import (
	"strings"

	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/meta"
	"postern/platforms/networks/facebook"
	"postern/server/tool"
)

type pageIn struct {
	Page id `json:"pageId" doc:"An id from facebook_list_pages." arg:"required"`
}

func (in pageIn) target() (string, string) { return "pageId", string(in.Page) }

type fbPostIn struct {
	Post id `json:"postId" doc:"An id from facebook_list_posts." arg:"required"`
}

func (in fbPostIn) confine(c *toolCall) error { return c.ownPost(in.Post, "postId", in.Post) }

// A post's id starts with its Page's, but anyone can write any Page's there.
func (c *toolCall) ownPost(post id, argument string, given id) error {
	if page, _, compound := strings.Cut(string(post), "_"); !compound || page == c.account.RemoteID {
		found, err := c.lookUp(post, "from")
		if err != nil || found.Get("from.id").String() == c.account.RemoteID {
			return err
		}
	}
	return c.notOwn(argument, string(given), "")
}

type fbPageIn struct {
	pageIn
	Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,name,username,about,category,link,fan_count,followers_count,verification_status"`
	accountIn
}

type fbPostsIn struct {
	pageIn
	Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,message,story,created_time,permalink_url,full_picture,shares"`
	limitIn
	accountIn
}

type fbCreateIn struct {
	pageIn
	Message   string `json:"message" doc:"The post's text." arg:"required"`
	Link      link   `json:"link,omitempty" doc:"An address to show as a card."`
	Published *bool  `json:"published,omitempty" doc:"false makes a post that the Page's visitors do not see."`
	accountIn
}

type fbPhotoIn struct {
	pageIn
	Image   link   `json:"imageUrl" doc:"The image's public address." arg:"required"`
	Caption string `json:"caption,omitempty" doc:"The text to show with it."`
	accountIn
}

type fbDeleteIn struct {
	fbPostIn
	accountIn
}

type fbInsightsIn struct {
	fbPostIn
	Metrics string `json:"metrics" doc:"The metrics, separated by commas. Facebook has removed post_impressions and its kin." default:"post_media_view,post_total_media_view_unique,post_clicks,post_reactions_by_type_total"`
	accountIn
}

type fbCommentsIn struct {
	fbPostIn
	limitIn
	accountIn
}

type fbReplyIn struct {
	Comment id     `json:"commentId" doc:"An id from facebook_list_comments." arg:"required"`
	Message string `json:"message" doc:"The reply's text." arg:"required"`
	accountIn
}

// The id that Facebook gives a comment starts with the second half of its post's.
func (in fbReplyIn) confine(c *toolCall) error {
	comment, err := c.lookUp(in.Comment, "id,can_comment")
	if err != nil {
		return err
	}
	post, _, _ := strings.Cut(comment.Get("id").String(), "_")
	return c.ownPost(id(c.account.RemoteID+"_"+post), "commentId", in.Comment)
}

func (p *portal) facebookTools() []*tool.Tool {
	set := &toolSet{portal: p, network: facebook.Network, client: graphClient, variables: []string{facebookToken}}
	return []*tool.Tool{
		declare(set, reads, "list_pages", "List Facebook Pages",
			"List the Pages that the token's user manages. A connected account lists its own Page.",
			func(c *toolCall, in listIn) (tool.Text, error) {
				if c.connected() {
					return c.listOwn("data", id(c.target).path(), meta.Fields("id,name,category"))
				}
				return c.list(graphListing, in.Cursor, "/me/accounts", meta.Fields("id,name,category,tasks"))
			}),
		declare(set, reads, "get_page", "Read a Facebook Page", "Read a Facebook Page's details and follower count.",
			func(c *toolCall, in fbPageIn) (tool.Text, error) { return c.node(in.Page, in.Fields) }),
		declare(set, reads, "list_posts", "List Facebook posts", "List a Facebook Page's own posts, newest first.",
			func(c *toolCall, in fbPostsIn) (tool.Text, error) {
				return c.edge(in.Page.path("posts"), in.Fields, in.limitIn)
			}),
		declare(set, adds, "create_post", "Post to a Facebook Page",
			"Publish text, with a link if you like, on a Facebook Page now."+postsOnce, postToFacebook),
		declare(set, adds, "upload_photo", "Post a photo to a Facebook Page",
			"Publish one photo on a Facebook Page now. Facebook fetches it from its address."+postsOnce, postPhotoToFacebook),
		declare(set, replaces, "delete_post", "Delete a Facebook post", "Delete a Facebook Page's post. This cannot be undone.",
			func(c *toolCall, in fbDeleteIn) (tool.Text, error) {
				// The history may know a video or a photo by its own id, which follows its Page's.
				ids := []string{string(in.Post)}
				if _, own, compound := strings.Cut(string(in.Post), "_"); compound && own != "" {
					ids = append(ids, own)
				}
				return c.remove(in.Post.path(), "success", ids...)
			}),
		declare(set, reads, "get_post_insights", "Read a Facebook post's figures", "Read a Facebook post's views, clicks and reactions.",
			func(c *toolCall, in fbInsightsIn) (tool.Text, error) {
				return c.show(in.Post.path("insights"), platforms.Values("metric", in.Metrics))
			}),
		declare(set, reads, "list_comments", "List Facebook comments", "List the comments on a Facebook Page's post.",
			func(c *toolCall, in fbCommentsIn) (tool.Text, error) {
				return c.edge(in.Post.path("comments"), "id,message,from,created_time,like_count,comment_count", in.limitIn)
			}),
		declare(set, adds, "reply_to_comment", "Reply to a Facebook comment",
			"Reply in public, as the Page, to a Facebook comment."+repliesOnce,
			func(c *toolCall, in fbReplyIn) (tool.Text, error) {
				return c.reply(postForm(in.Comment.path("comments"), "message", in.Message), in.Comment, in.Message)
			}),
	}
}

func postToFacebook(c *toolCall, in fbCreateIn) (tool.Text, error) {
	return c.publish(post{
		text:      in.Message,
		options:   optionsOf("link", string(in.Link)),
		External:  posts.External{Placement: platforms.Placement{Unpublished: in.Published != nil && !*in.Published}},
		arguments: map[phrase.Field]string{field.Text(0): "message", field.Option("link"): "link"},
		result:    func(reply string, receipt platforms.Receipt) any { return replyOr(reply, made{ID: receipt.ID}) },
	})
}

func postPhotoToFacebook(c *toolCall, in fbPhotoIn) (tool.Text, error) {
	return c.publish(post{
		text:      in.Caption,
		External:  posts.External{Media: linked(in.Image, platforms.JPEG)},
		arguments: map[phrase.Field]string{field.Text(0): "caption"},
		result:    func(reply string, receipt platforms.Receipt) any { return replyOr(reply, made{PostID: receipt.ID}) },
	})
}
