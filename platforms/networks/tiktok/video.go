package tiktok

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"postern/platforms"
)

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
	return u, p.Upload("upload video", u.plan.lastOffset(), func(offset int64) (int64, error) {
		reply, err := u.put(ctx, offset, u.plan.Chunk)
		if !reply.Has(http.StatusRequestedRangeNotSatisfiable) {
			return offset + u.plan.Chunk, err
		}
		state, err := fetchStatus(ctx, required(p.Session), u.slot.PublishID)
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

func (u *upload) put(ctx context.Context, offset, length int64) (*platforms.Reply, error) {
	file, err := u.Open(u.Media[0])
	if err != nil {
		return nil, err
	}
	return platforms.UploadAPI(u.Session).Do(ctx, platforms.Request{
		Method: http.MethodPut, Path: u.slot.UploadURL, Anonymous: true,
		Header: http.Header{"Content-Range": {fmt.Sprintf("bytes %d-%d/%d", offset, offset+length-1, file.Size)}},
		Body:   platforms.Bytes(file.Type, file.Range(offset, length)),
	}, nil)
}

func (u *upload) send(ctx context.Context) (platforms.Receipt, error) {
	offset := u.plan.lastOffset()
	reply, err := u.put(ctx, offset, u.plan.Size-offset)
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
	state, err := fetchStatus(ctx, required(u.Session), u.slot.PublishID)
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
