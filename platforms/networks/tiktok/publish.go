package tiktok

import (
	"context"

	"postern/internal/lib/duration"
	"postern/platforms"
)

func prepare(ctx context.Context, job *platforms.Job) (platforms.Delivery, error) {
	p := posting{job, platforms.OptionsOf[options](job.Options)}
	delivery := platforms.Delivery{Confirm: p.confirm, Permalink: p.permalink}
	if job.HasVideo() {
		video, err := p.uploadVideo(ctx)
		delivery.Send, delivery.Find = video.send, video.find
		delivery.Idempotent = true
		return delivery, err
	}
	// TikTok pulls photos, so the call that starts the post also commits it, and a lost reply leaves no id to ask about.
	request, err := platforms.Step(job, "link photos", func() (photoRequest, error) { return p.photos(ctx) })
	delivery.Send = func(ctx context.Context) (platforms.Receipt, error) {
		started, err := p.start(ctx, "/content/init/", request)
		return platforms.Receipt{Ref: started.PublishID}, err
	}
	return delivery, err
}

// posting is a job with its options read.
type posting struct {
	*platforms.Job
	chosen options
}

type postInfo struct {
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`

	// A direct post must state these four; an inbox post takes none.
	Privacy        string `json:"privacy_level,omitempty"`
	NoComments     *bool  `json:"disable_comment,omitempty"`
	BrandedContent *bool  `json:"brand_content_toggle,omitempty"`
	OwnBrand       *bool  `json:"brand_organic_toggle,omitempty"`

	NoDuet      bool   `json:"disable_duet,omitempty"`
	NoStitch    bool   `json:"disable_stitch,omitempty"`
	AIGenerated bool   `json:"is_aigc,omitempty"`
	Cover       *int64 `json:"video_cover_timestamp_ms,omitempty"`
	AutoMusic   bool   `json:"auto_add_music,omitempty"`
}

// direct words the options within what the creator allows.
func (p posting) direct(ctx context.Context) (postInfo, error) {
	o := p.chosen
	who, err := checkCreator(ctx, p.Session, o.Privacy)
	if err != nil {
		return postInfo{}, err
	}
	info := postInfo{Privacy: o.Privacy, NoComments: new(who.NoComments || !o.AllowComments), BrandedContent: &o.BrandedContent,
		OwnBrand: &o.OwnBrand}
	if !p.HasVideo() {
		info.AutoMusic = o.AutoMusic
		return info, nil
	}
	if longest := who.maxVideo(); longest > 0 && p.Media[0].Duration > longest {
		return info, platforms.Errorf(platforms.Refused, "This TikTok account takes videos of at most %s. Cut it shorter.",
			duration.Format(longest))
	}
	info.NoDuet, info.NoStitch = who.NoDuet || !o.AllowDuet, who.NoStitch || !o.AllowStitch
	// A video's caption is called its title.
	info.Title, info.AIGenerated, info.Cover = p.Text, o.AIGenerated, o.CoverTimestamp
	return info, nil
}

type photoRequest struct {
	MediaType string   `json:"media_type"`
	PostMode  string   `json:"post_mode"`
	PostInfo  postInfo `json:"post_info"`
	Source    struct {
		Source string   `json:"source"`
		Images []string `json:"photo_images"`
		Cover  int      `json:"photo_cover_index"`
	} `json:"source_info"`
}

func (p posting) photos(ctx context.Context) (request photoRequest, err error) {
	request = photoRequest{MediaType: "PHOTO", PostMode: "MEDIA_UPLOAD"}
	if p.chosen.Direct {
		request.PostMode = "DIRECT_POST"
		if request.PostInfo, err = p.direct(ctx); err != nil {
			return request, err
		}
	}
	request.PostInfo.Title, request.PostInfo.Description = p.Title, p.Text
	request.Source.Source = "PULL_FROM_URL"
	for _, media := range p.Media {
		link, err := p.Link(media)
		if err != nil {
			return request, err
		}
		request.Source.Images = append(request.Source.Images, link)
	}
	return request, nil
}

type started struct {
	PublishID string `json:"publish_id"`
	// UploadURL holds a secret.
	UploadURL string `json:"upload_url"`
}

func (p posting) start(ctx context.Context, path string, request any) (started, error) {
	var reply started
	err := required(p.Session).post(ctx, "/post/publish"+path, request, &reply)
	return reply, p.Expect(err, "id", reply.PublishID != "")
}
