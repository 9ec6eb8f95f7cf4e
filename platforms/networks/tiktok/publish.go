package tiktok

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"postern/internal/lib/duration"
	"postern/platforms"
)

func prepare(ctx context.Context, job *platforms.Job) (platforms.Prepared, error) {
	p := posting{job, platforms.OptionsOf[options](job.Options)}
	prepared := platforms.Prepared{Confirm: p.confirm, Permalink: p.permalink}
	if job.HasVideo() {
		video, err := p.uploadVideo(ctx)
		prepared.Send, prepared.Find = video.send, video.find
		prepared.Idempotent = true
		return prepared, err
	}
	// TikTok pulls photos, so the call that starts the post also commits it, and a lost reply leaves no id to ask about.
	request, err := platforms.Step(job, "link photos", func() (photoRequest, error) { return p.photos(ctx) })
	prepared.Send = func(ctx context.Context) (platforms.Receipt, error) {
		started, err := p.start(ctx, "/content/init/", request)
		return platforms.Receipt{Ref: started.PublishID}, err
	}
	return prepared, err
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
	who, err := checkCreator(ctx, p.Actor, o.Privacy)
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
	err := required(p.Actor).post(ctx, "/post/publish"+path, request, &reply)
	return reply, p.Expect(err, "id", reply.PublishID != "")
}

const (
	maxWhole   = 64_000_000
	chunkBytes = 10_000_000
	// An upload address takes requests for an hour, and the last of them may be slow.
	uploadLife = 90 * time.Minute
	// This step marks that the last chunk has left before.
	resendStep = "resend last chunk"
)

// plan is source_info. The last chunk absorbs the remainder.
type plan struct {
	Source string `json:"source"`
	Size   int64  `json:"video_size"`
	Chunk  int64  `json:"chunk_size"`
	Count  int64  `json:"total_chunk_count"`
}

func planFor(size int64) plan {
	if size <= maxWhole {
		return plan{"FILE_UPLOAD", size, size, 1}
	}
	return plan{"FILE_UPLOAD", size, chunkBytes, size / chunkBytes}
}

func (p plan) lastOffset() int64 { return (p.Count - 1) * p.Chunk }

// upload is a video on its way. There is no publish call: its last chunk commits it.
type upload struct {
	posting
	plan plan
	slot slot
}

type slot struct {
	started
	Opened time.Time `json:"opened"`
}

// uploadVideo sends all but the last chunk.
func (p posting) uploadVideo(ctx context.Context) (*upload, error) {
	u := &upload{posting: p, plan: planFor(p.Media[0].Size)}
	var err error
	if u.slot, err = platforms.Step(p.Job, "start upload", func() (slot, error) { return u.open(ctx) }); err != nil {
		return u, err
	}
	return u, p.Upload("upload video", p.Media[0], u.plan.lastOffset(), func(file *platforms.File, offset int64) (int64, error) {
		reply, err := u.put(ctx, file, offset, u.plan.Chunk)
		if !reply.Has(http.StatusRequestedRangeNotSatisfiable) {
			return offset + u.plan.Chunk, err
		}
		state, err := fetchStatus(ctx, required(p.Actor), u.slot.PublishID)
		return state.Uploaded - state.Uploaded%u.plan.Chunk, err
	})
}

func (u *upload) open(ctx context.Context) (opened slot, err error) {
	path := "/inbox/video/init/"
	request := struct {
		PostInfo postInfo `json:"post_info,omitzero"`
		Source   plan     `json:"source_info"`
	}{Source: u.plan}
	if u.chosen.Direct {
		path = "/video/init/"
		if request.PostInfo, err = u.direct(ctx); err != nil {
			return opened, err
		}
	}
	opened.started, err = u.start(ctx, path, request)
	opened.Opened = time.Now()
	return opened, err
}

func (u *upload) put(ctx context.Context, file *platforms.File, offset, length int64) (*platforms.Reply, error) {
	return platforms.UploadAPI(u.Actor).Do(ctx, platforms.Request{
		Method: http.MethodPut, Path: u.slot.UploadURL, Anonymous: true,
		Header: http.Header{"Content-Range": {fmt.Sprintf("bytes %d-%d/%d", offset, offset+length-1, file.Size)}},
		Body:   platforms.Bytes(file.Type, file.Range(offset, length)),
	}, nil)
}

func (u *upload) send(ctx context.Context) (platforms.Receipt, error) {
	file, err := u.Open(u.Media[0])
	if err != nil {
		return platforms.Receipt{}, err
	}
	offset := u.plan.lastOffset()
	reply, err := u.put(ctx, file, offset, u.plan.Size-offset)
	_, resent := platforms.Stored[bool](u.Job, resendStep)
	switch {
	case reply == nil:
	case reply.Status == http.StatusCreated:
		return platforms.Receipt{Ref: u.slot.PublishID}, nil
	case err == nil:
		err = platforms.Errorf(platforms.Unknown, "TikTok did not say that the upload was complete.")
	case resent && reply.Status != http.StatusTooManyRequests:
		// It may be refused because its first copy completed the upload.
		err = platforms.Errorf(platforms.Unknown, "%v", err)
	case reply.Status == http.StatusRequestedRangeNotSatisfiable:
		err = platforms.Errorf(platforms.Stale, "TikTok lost part of the upload.")
	}
	return platforms.Receipt{}, err
}

// One publish_id makes one post at most, so its last chunk can be sent again.
// The status may lag, so a new one is opened only once the old one cannot be completed.
func (u *upload) find(ctx context.Context) (platforms.Receipt, error) {
	state, err := fetchStatus(ctx, required(u.Actor), u.slot.PublishID)
	switch {
	case err != nil:
	case state.Status != "PROCESSING_UPLOAD" || state.Uploaded >= u.plan.Size:
		return platforms.Receipt{Ref: u.slot.PublishID}, nil
	case time.Since(u.slot.Opened) > uploadLife:
		u.Forget()
	default:
		err = u.Do(resendStep, func() error { return nil })
	}
	if err != nil {
		return platforms.Receipt{}, err
	}
	return platforms.Receipt{}, platforms.Errorf(platforms.Absent, "The upload is incomplete.")
}
