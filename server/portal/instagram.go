package portal

import (
	"cmp"

	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/networks/instagram"
	"postern/server/tool"
)

type igUserIn struct {
	User id `json:"igUserId" doc:"The id of the Business or Creator account." arg:"required"`
}

func (in igUserIn) target() (string, string) { return "igUserId", string(in.User) }

type igMediaIn struct {
	Media id `json:"mediaId" doc:"An id from instagram_list_media." arg:"required"`
}

func (in igMediaIn) confine(c *toolCall) error { return c.ownMedia(in.Media, "mediaId", in.Media) }

// Instagram tells a post's owner only to a login that has that account.
// Under Instagram Login the owner's id is the app's own, so the name must do.
func (c *toolCall) ownMedia(media id, argument string, given id) error {
	found, err := c.lookUp(media, "owner,username")
	owner := found.Get("owner.id").String()
	sameName := owner != "" && found.Get("username").Str == c.account.Handle
	if err != nil || owner == c.account.RemoteID || sameName {
		return err
	}
	return c.notOwn(argument, string(given), "")
}

type igFieldsIn struct {
	Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,caption,media_type,media_url,permalink,thumbnail_url,timestamp,like_count,comments_count"`
}

type igProfileIn struct {
	igUserIn
	Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,username,name,biography,website,followers_count,follows_count,media_count,profile_picture_url"`
	accountIn
}

type igListIn struct {
	igUserIn
	igFieldsIn
	limitIn
	accountIn
}

type igGetIn struct {
	igMediaIn
	igFieldsIn
	accountIn
}

type igInsightsIn struct {
	igMediaIn
	Metrics string `json:"metrics" doc:"The metrics, separated by commas. views has replaced impressions and plays." default:"reach,likes,comments,saved,shares"`
	accountIn
}

type igCommentsIn struct {
	igMediaIn
	limitIn
	accountIn
}

type igReplyIn struct {
	Comment id     `json:"commentId" doc:"An id from instagram_list_comments." arg:"required"`
	Message string `json:"message" doc:"The reply's text." arg:"required"`
	accountIn
}

func (in igReplyIn) confine(c *toolCall) error {
	comment, err := c.lookUp(in.Comment, "media")
	if err != nil {
		return err
	}
	media, err := id("").Clean(comment.Get("media.id").String())
	if err != nil {
		return c.notOwn("commentId", string(in.Comment), "")
	}
	return c.ownMedia(id(media), "commentId", in.Comment)
}

type igPublishIn struct {
	igUserIn
	Image     link   `json:"imageUrl,omitempty" doc:"The public address of a JPEG, between 4:5 and 1.91:1. Give this or videoUrl."`
	Video     link   `json:"videoUrl,omitempty" doc:"The public address of an MP4 or MOV, to publish as a Reel."`
	Caption   string `json:"caption,omitempty" doc:"Up to 2,200 characters and 30 hashtags."`
	MediaType string `json:"mediaType,omitempty" doc:"Follows from which address is given." arg:"enum=IMAGE|REELS"`
	accountIn
}

func (in igPublishIn) check() error {
	switch {
	case (in.Image == "") == (in.Video == ""):
		return invalid("Give either imageUrl or videoUrl: an Instagram post is one image or one video.")
	case in.MediaType == "IMAGE" && in.Image == "" || in.MediaType == "REELS" && in.Video == "":
		return invalid("mediaType is %s, but IMAGE goes with imageUrl and REELS with videoUrl. Leave it out.", in.MediaType)
	}
	return nil
}

func (p *portal) instagramTools() []*tool.Tool {
	set := &toolSet{portal: p, network: instagram.Network, variables: []string{instagramToken, facebookToken}}
	set.client = func(s *platforms.Session) platforms.API { return instagram.API(s).Optional() }
	return []*tool.Tool{
		declare(set, reads, "get_profile", "Read an Instagram profile",
			"Read an Instagram Business or Creator account's profile and follower count.",
			func(c *toolCall, in igProfileIn) (tool.Text, error) { return c.node(in.User, in.Fields) }),
		declare(set, reads, "list_media", "List Instagram posts", "List an Instagram account's posts, newest first.",
			func(c *toolCall, in igListIn) (tool.Text, error) {
				return c.edge(in.User.path("media"), in.Fields, in.limitIn)
			}),
		declare(set, reads, "get_media", "Read an Instagram post", "Read one Instagram post.",
			func(c *toolCall, in igGetIn) (tool.Text, error) { return c.node(in.Media, in.Fields) }),
		declare(set, reads, "get_media_insights", "Read an Instagram post's figures",
			"Read an Instagram post's reach and engagement. They can be 48 hours late.",
			func(c *toolCall, in igInsightsIn) (tool.Text, error) {
				return c.show(in.Media.path("insights"), platforms.Values("metric", in.Metrics))
			}),
		declare(set, adds, "publish_post", "Publish to Instagram",
			"Publish an image or a Reel now. Instagram fetches and processes the file first, which for a video can take "+
				"minutes."+postsOnce, publishToInstagram),
		declare(set, reads, "list_comments", "List Instagram comments", "List the comments on an Instagram post.",
			func(c *toolCall, in igCommentsIn) (tool.Text, error) {
				return c.edge(in.Media.path("comments"), "id,text,username,timestamp,like_count,replies", in.limitIn)
			}),
		declare(set, adds, "reply_to_comment", "Reply to an Instagram comment", "Reply in public to an Instagram comment."+repliesOnce,
			func(c *toolCall, in igReplyIn) (tool.Text, error) {
				return c.reply(postForm(in.Comment.path("replies"), "message", in.Message), in.Comment, in.Message)
			}),
	}
}

func publishToInstagram(c *toolCall, in igPublishIn) (tool.Text, error) {
	text, err := c.publish(post{
		text:      in.Caption,
		External:  posts.External{Media: cmp.Or(linked(in.Image, platforms.JPEG), linked(in.Video, platforms.MP4))},
		arguments: map[phrase.Field]string{field.Text(0): "caption"},
		result: func(reply string, receipt platforms.Receipt) any {
			return struct {
				Container string `json:"containerId"`
				Published any    `json:"published"`
			}{receipt.Ref, replyOr(reply, made{ID: receipt.ID})}
		},
	})
	if c.failure != nil && c.failure.Kind == platforms.Pending {
		err = c.failure.Advise("Use post_now, which waits longer.")
	}
	return text, err
}
