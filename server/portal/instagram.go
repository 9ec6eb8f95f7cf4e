package portal

import (
	"cmp"
	"context"
	"time"

	"github.com/tidwall/gjson"

	"postern/internal/lib/duration"
	"postern/internal/service/posts"
	"postern/platforms"
	"postern/platforms/meta"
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

func (in igMediaIn) confine(u *use) error { return u.ownMedia(in.Media, "mediaId", in.Media) }

// Instagram tells a post's owner only to a login that has that account.
// Under Instagram Login the owner's id is the app's own, so the name must do.
func (u *use) ownMedia(media id, argument string, given id) error {
	found, err := u.lookUp(media, "owner,username")
	owner := found.Get("owner.id").String()
	if err != nil || owner == u.account.RemoteID || owner != "" && found.Get("username").Str == u.account.Handle {
		return err
	}
	return u.notOwn(argument, string(given), "")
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

func (in igReplyIn) confine(u *use) error {
	comment, err := u.lookUp(in.Comment, "media")
	if err != nil {
		return err
	}
	media, err := id("").Clean(comment.Get("media.id").String())
	if err != nil {
		return u.notOwn("commentId", string(in.Comment), "")
	}
	return u.ownMedia(id(media), "commentId", in.Comment)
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
	n := &product{portal: p, network: instagram.Network, variables: []string{instagramToken, facebookToken}}
	n.client = func(s *platforms.Session) platforms.API { return instagram.API(s).Optional() }
	return []*tool.Tool{
		declare(n, reads, "get_profile", "Read an Instagram profile", "Read an Instagram Business or Creator account's profile and follower count.",
			func(u *use, in igProfileIn) (tool.Text, error) { return u.node(in.User, in.Fields) }),
		declare(n, reads, "list_media", "List Instagram posts", "List an Instagram account's posts, newest first.",
			func(u *use, in igListIn) (tool.Text, error) {
				return u.edge(in.User.path("media"), in.Fields, in.limitIn)
			}),
		declare(n, reads, "get_media", "Read an Instagram post", "Read one Instagram post.",
			func(u *use, in igGetIn) (tool.Text, error) { return u.node(in.Media, in.Fields) }),
		declare(n, reads, "get_media_insights", "Read an Instagram post's figures", "Read an Instagram post's reach and engagement. They can be 48 hours late.",
			func(u *use, in igInsightsIn) (tool.Text, error) {
				return u.show(in.Media.path("insights"), platforms.Values("metric", in.Metrics))
			}),
		declare(n, adds, "publish_post", "Publish to Instagram", "Publish an image or a Reel now. Instagram fetches and processes the file first, which for a video can take minutes."+repeatsAreSafe, publishToInstagram),
		declare(n, reads, "list_comments", "List Instagram comments", "List the comments on an Instagram post.",
			func(u *use, in igCommentsIn) (tool.Text, error) {
				return u.edge(in.Media.path("comments"), "id,text,username,timestamp,like_count,replies", in.limitIn)
			}),
		declare(n, adds, "reply_to_comment", "Reply to an Instagram comment", "Reply in public to an Instagram comment. Each call adds a reply.",
			func(u *use, in igReplyIn) (tool.Text, error) {
				return u.write(postForm(in.Comment.path("replies"), "message", in.Message))
			}),
	}
}

const repeatsAreSafe = " It enters Postern's history and counts toward the daily cap. The same call within 10 minutes returns the first post."

const (
	processingPatience = 5 * time.Minute
	// How long after a refusal a container that is still unpublished is believed.
	refusalPatience = 30 * time.Second
)

func publishToInstagram(u *use, in igPublishIn) (tool.Text, error) {
	if err := u.checkText(u.session.Account, "caption", in.Caption); err != nil {
		return "", err
	}
	kind, mediaType := posts.Image, ""
	if in.Video != "" {
		kind, mediaType = posts.Video, "REELS"
	}
	draft := u.draft(kind, in.Caption, string(cmp.Or(in.Image, in.Video)))
	replay, err := u.Posts.RehearseDirect(u.call.Caller, draft)
	if err != nil {
		return "", err
	}
	// Nobody sees a container, so it is made before the post is recorded.
	var container string
	if !replay {
		form := platforms.Values("image_url", string(in.Image), "video_url", string(in.Video), "media_type", mediaType, "caption", in.Caption)
		if container, err = meta.Create(u.ctx, u.api, in.User.path("media"), platforms.Form(form)); err == nil {
			err = awaitContainer(u.ctx, u.session, container)
		}
		if err != nil {
			return "", err
		}
	}
	return u.publish(draft, func() (gjson.Result, platforms.Receipt, error) {
		if container == "" {
			return gjson.Result{}, platforms.Receipt{}, platforms.Errorf(platforms.Refused, "The post that this repeated has just failed. Call again.")
		}
		reply, receipt, err := u.byRequest(postForm(in.User.path("media_publish"), "creation_id", container), "id")()
		if err != nil {
			reply, err = gjson.Parse("{}"), doubtFailure(u.ctx, u.session, container, err)
			receipt.Warning = "The post is live, but Instagram did not tell its id."
		} else if issue := reply.Get("config_issue").Str; issue != "" {
			receipt.Warning = "The post is live but incomplete: Instagram reported " + u.scrub(issue) + ". Mend it in the app."
		}
		return gjson.Parse(`{"containerId":` + string(platforms.MustJSON(container)) + `,"published":` + reply.Raw + `}`), receipt, err
	})
}

func awaitContainer(ctx context.Context, s *platforms.Session, container string) error {
	started := time.Now()
	for wait := time.Second; ; wait = min(2*wait, 15*time.Second) {
		state, reason, err := instagram.ContainerStatus(ctx, s, container)
		switch {
		case err != nil || state == "FINISHED":
			return err
		case state == "ERROR" || state == "EXPIRED":
			return platforms.Errorf(platforms.Refused, "Instagram could not process the file (%s): %.300s.", state, s.Scrub(reason))
		case time.Since(started) > processingPatience || !duration.Sleep(ctx, wait):
			return platforms.Errorf(platforms.Busy, "Instagram did not finish processing the file in time. Use post_now, which waits longer.")
		}
	}
}

// doubtFailure asks the container what came of a publishing request, which can fail although its post is live.
func doubtFailure(ctx context.Context, s *platforms.Session, container string, failure error) error {
	kind := platforms.KindOf(failure)
	if kind == platforms.Reauth {
		return failure
	}
	ctx = context.WithoutCancel(ctx)
	state, _, err := instagram.ContainerStatus(ctx, s, container)
	if err == nil && state != "PUBLISHED" && kind != platforms.Unknown && duration.Sleep(ctx, refusalPatience) {
		state, _, err = instagram.ContainerStatus(ctx, s, container)
	}
	switch {
	case state == "PUBLISHED":
		return nil
	case err != nil || state == "IN_PROGRESS":
		return platforms.Errorf(platforms.Unknown, "%v", failure)
	}
	return failure
}
