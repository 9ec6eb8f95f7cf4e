package portal

import (
	"cmp"

	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/networks/instagram"
	"postern/server/tool"
)

type igUserIn struct {
	User id `json:"igUserId" doc:"The id of the Business or Creator account." arg:"required"`
}

type igMediaIn struct {
	Media id `json:"mediaId" doc:"An id from instagram_list_media." arg:"required"`
}

type igFieldsIn struct {
	Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,caption,media_type,media_url,permalink,thumbnail_url,timestamp,like_count,comments_count"`
}

func (p *portal) instagramTools() []*tool.Tool {
	set := &toolSet{
		portal: p, network: instagram.Network, variables: []string{instagramToken, facebookToken}, targetName: "igUserId",
		client: func(s *platforms.Actor) platforms.API { return instagram.API(s).Optional() },
		confined: confinement{
			"mediaId":   func(c *toolCall, media argument) error { return c.ownInstagramPost(media.value, media) },
			"commentId": ownInstagramComment, "fields": plainFields,
		},
	}
	return []*tool.Tool{
		declare(set, reads, "get_profile", "Read an Instagram profile",
			"Read an Instagram Business or Creator account's profile and follower count.",
			func(c *toolCall, in struct {
				igUserIn
				Fields string `json:"fields" doc:"The fields to read, separated by commas." default:"id,username,name,biography,website,followers_count,follows_count,media_count,profile_picture_url"`
			}) (tool.Text, error) {
				return c.show(in.User.path(), "fields", in.Fields)
			}),
		declare(set, lists, "list_media", "List Instagram posts", "List an Instagram account's posts, newest first.",
			func(c *toolCall, in struct {
				igUserIn
				igFieldsIn
				limitIn
			}) (tool.Text, error) {
				return c.edge(in.User.path("media"), in.Fields, in.Limit)
			}),
		declare(set, reads, "get_media", "Read an Instagram post", "Read one Instagram post.",
			func(c *toolCall, in struct {
				igMediaIn
				igFieldsIn
			}) (tool.Text, error) {
				return c.show(in.Media.path(), "fields", in.Fields)
			}),
		declare(set, reads, "get_media_insights", "Read an Instagram post's figures",
			"Read an Instagram post's reach and engagement. They can be 48 hours late.",
			func(c *toolCall, in struct {
				igMediaIn
				Metrics string `json:"metrics" doc:"The metrics, separated by commas. views has replaced impressions and plays." default:"reach,likes,comments,saved,shares"`
			}) (tool.Text, error) {
				return c.show(in.Media.path("insights"), "metric", in.Metrics)
			}),
		declare(set, adds, "publish_post", "Publish to Instagram",
			"Publish an image or a Reel now. Instagram fetches and processes the file first, which for a video can take "+
				"minutes."+postsOnce, publishToInstagram),
		declare(set, lists, "list_comments", "List Instagram comments", "List the comments on an Instagram post.",
			func(c *toolCall, in struct {
				igMediaIn
				limitIn
			}) (tool.Text, error) {
				return c.edge(in.Media.path("comments"), "id,text,username,timestamp,like_count,replies", in.Limit)
			}),
		declare(set, adds, "reply_to_comment", "Reply to an Instagram comment", "Reply in public to an Instagram comment."+repliesOnce,
			func(c *toolCall, in struct {
				Comment id     `json:"commentId" doc:"An id from instagram_list_comments." arg:"required"`
				Message string `json:"message" doc:"The reply's text." arg:"required"`
			}) (tool.Text, error) {
				return c.replyOnGraph(in.Comment, "replies", in.Message)
			}),
	}
}

func publishToInstagram(c *toolCall, in struct {
	igUserIn
	Image     link   `json:"imageUrl,omitempty" doc:"The public address of a JPEG, between 4:5 and 1.91:1. Give this or videoUrl."`
	Video     link   `json:"videoUrl,omitempty" doc:"The public address of an MP4 or MOV, to publish as a Reel."`
	Caption   string `json:"caption,omitempty" doc:"Up to 2,200 characters and 30 hashtags."`
	MediaType string `json:"mediaType,omitempty" doc:"Follows from which address is given." arg:"enum=IMAGE|REELS"`
}) (tool.Text, error) {
	switch {
	case (in.Image == "") == (in.Video == ""):
		return "", invalid("Give either imageUrl or videoUrl: an Instagram post is one image or one video.")
	case in.MediaType == "IMAGE" && in.Image == "" || in.MediaType == "REELS" && in.Video == "":
		return "", invalid("mediaType is %s, but IMAGE goes with imageUrl and REELS with videoUrl. Leave it out.", in.MediaType)
	}
	text, err := c.publish(post{
		textArgument: "caption", standIn: idIn("id"),
		External: posts.External{Media: cmp.Or(in.Image.media(platforms.JPEG), in.Video.media(platforms.MP4))},
		wrap: func(reply any, receipt platforms.Receipt) any {
			return struct {
				Container string `json:"containerId"`
				Published any    `json:"published"`
			}{receipt.Ref, reply}
		},
	})
	if platforms.Is(err, platforms.Pending) {
		err = c.failure.Advise("Use post_now, which waits longer.")
	}
	return text, err
}

// Instagram tells a post's owner only to a login that has that account.
// Under Instagram Login the owner's id is the app's own, so the name must do.
func (c *toolCall) ownInstagramPost(media id, given argument) error {
	found, err := c.get(media.path(), "fields", "owner,username")
	owner := found.Get("owner.id").String()
	sameName := owner != "" && found.Get("username").Str == c.account.Handle
	return cmp.Or(err, c.mustOwn(c.isAccount(owner) || sameName, given, ""))
}

func ownInstagramComment(c *toolCall, given argument) error {
	comment, err := c.get(given.value.path(), "fields", "media")
	media, malformed := id("").Clean(comment.Get("media.id").String())
	if err != nil || malformed != nil {
		return cmp.Or(err, c.mustOwn(false, given, ""))
	}
	return c.ownInstagramPost(id(media), given)
}
