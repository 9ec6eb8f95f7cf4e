package portal

import (
	"net/http"
	"strconv"
	"strings"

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

func (in fbPostIn) confine(u *use) error { return u.ownPost(in.Post, "postId", in.Post) }

// A post's id starts with its Page's, but anyone can write any Page's there.
func (u *use) ownPost(post id, argument string, given id) error {
	if page, _, compound := strings.Cut(string(post), "_"); !compound || page == u.account.RemoteID {
		found, err := u.lookUp(post, "from")
		if err != nil || found.Get("from.id").String() == u.account.RemoteID {
			return err
		}
	}
	return u.notOwn(argument, string(given), "")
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
func (in fbReplyIn) confine(u *use) error {
	comment, err := u.lookUp(in.Comment, "id,can_comment")
	if err != nil {
		return err
	}
	post, _, _ := strings.Cut(comment.Get("id").String(), "_")
	return u.ownPost(id(u.account.RemoteID+"_"+post), "commentId", in.Comment)
}

func (p *portal) facebookTools() []*tool.Tool {
	n := &product{portal: p, network: facebook.Network, client: graphClient, variables: []string{facebookToken}}
	return []*tool.Tool{
		declare(n, reads, "list_pages", "List Facebook Pages", "List the Pages that the token's user manages. A connected account lists its own Page.",
			func(u *use, in listIn) (tool.Text, error) {
				if u.connected() {
					return u.listOwn("data", id(u.target).path(), meta.Fields("id,name,category"))
				}
				return u.list(graphListing, in.Cursor, "/me/accounts", meta.Fields("id,name,category,tasks"))
			}),
		declare(n, reads, "get_page", "Read a Facebook Page", "Read a Facebook Page's details and follower count.",
			func(u *use, in fbPageIn) (tool.Text, error) { return u.node(in.Page, in.Fields) }),
		declare(n, reads, "list_posts", "List Facebook posts", "List a Facebook Page's own posts, newest first.",
			func(u *use, in fbPostsIn) (tool.Text, error) {
				return u.edge(in.Page.path("posts"), in.Fields, in.limitIn)
			}),
		declare(n, adds, "create_post", "Post to a Facebook Page", "Publish text, with a link if you like, on a Facebook Page now."+repeatsAreSafe, postToFacebook),
		declare(n, adds, "upload_photo", "Post a photo to a Facebook Page", "Publish one photo on a Facebook Page now. Facebook fetches it from its address."+repeatsAreSafe,
			func(u *use, in fbPhotoIn) (tool.Text, error) {
				request := postForm(in.Page.path("photos"), "url", string(in.Image), "caption", in.Caption)
				return u.publish(u.draft(posts.Image, in.Caption, string(in.Image)), u.byRequest(request, "post_id", "id"))
			}),
		declare(n, replaces, "delete_post", "Delete a Facebook post", "Delete a Facebook Page's post. This cannot be undone.",
			func(u *use, in fbDeleteIn) (tool.Text, error) {
				return u.write(platforms.Request{Method: http.MethodDelete, Path: in.Post.path()})
			}),
		declare(n, reads, "get_post_insights", "Read a Facebook post's figures", "Read a Facebook post's views, clicks and reactions.",
			func(u *use, in fbInsightsIn) (tool.Text, error) {
				return u.show(in.Post.path("insights"), platforms.Values("metric", in.Metrics))
			}),
		declare(n, reads, "list_comments", "List Facebook comments", "List the comments on a Facebook Page's post.",
			func(u *use, in fbCommentsIn) (tool.Text, error) {
				return u.edge(in.Post.path("comments"), "id,message,from,created_time,like_count,comment_count", in.limitIn)
			}),
		declare(n, adds, "reply_to_comment", "Reply to a Facebook comment", "Reply in public, as the Page, to a Facebook comment. Each call adds a reply.",
			func(u *use, in fbReplyIn) (tool.Text, error) {
				return u.write(postForm(in.Comment.path("comments"), "message", in.Message))
			}),
	}
}

func postToFacebook(u *use, in fbCreateIn) (tool.Text, error) {
	if err := u.checkText(u.session.Account, "message", in.Message); err != nil {
		return "", err
	}
	draft, published := u.draft(posts.Text, in.Message), ""
	if in.Published != nil {
		if published = strconv.FormatBool(*in.Published); !*in.Published {
			draft.Marks = []string{"unpublished"}
		}
	}
	return u.publish(draft, u.byRequest(postForm(in.Page.path("feed"), "message", in.Message, "link", string(in.Link), "published", published), "id"))
}
