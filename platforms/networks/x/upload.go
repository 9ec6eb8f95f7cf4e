package x

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/fault"
	"postern/platforms"
)

const (
	segmentBytes = 4 << 20
	maxSegments  = 1000
)

// upload is a file that X holds for a post.
type upload struct {
	ID         string `json:"id"`
	Key        string `json:"media_key"`
	Lifetime   int    `json:"expires_after_secs"`
	Processing *struct {
		State      string  `json:"state"`
		CheckAfter int     `json:"check_after_secs"`
		Error      problem `json:"error"`
	} `json:"processing_info,omitempty"`
	// Opened is set by Postern, to tell when Lifetime is over.
	Opened time.Time `json:"opened,omitzero"`
}

func (u upload) lapsed() bool {
	return u.Lifetime > 0 && time.Since(u.Opened) >= time.Duration(u.Lifetime)*time.Second
}

func uploadMedia(ctx context.Context, job *platforms.Job, index int) (upload, error) {
	media, name := job.Media[index], fmt.Sprintf("media %d", index+1)
	var held upload
	var err error
	if media.IsVideo() || media.Animated {
		held, err = uploadInSegments(ctx, job, name, media)
	} else {
		held, err = platforms.FileStep(job, "upload "+name, media, func(file *platforms.File) (upload, error) {
			return askUpload(ctx, job, platforms.Request{Path: "/media/upload",
				Body: platforms.Multipart(platforms.Values("media_category", "tweet_image"), file.As("media"))})
		})
	}
	if err != nil || media.Alt == "" {
		return held, err
	}
	return held, job.Do("describe "+name, func() error {
		var body struct {
			ID       string `json:"id"`
			Metadata struct {
				Alt struct {
					Text string `json:"text"`
				} `json:"alt_text"`
			} `json:"metadata"`
		}
		body.ID, body.Metadata.Alt.Text = held.ID, media.Alt
		return API(job.Actor).Post(ctx, "/media/metadata", platforms.JSON(body), nil)
	})
}

func uploadInSegments(ctx context.Context, job *platforms.Job, name string, media platforms.Media) (upload, error) {
	// A GIF's size is known only once it is cleaned, so the size is stored too.
	type opening struct {
		upload
		Size int64 `json:"total_bytes"`
	}
	opened, err := platforms.FileStep(job, "open "+name, media, func(file *platforms.File) (opening, error) {
		body := struct {
			Type     string `json:"media_type"`
			Size     int64  `json:"total_bytes"`
			Category string `json:"media_category"`
		}{file.Type, file.Size, "tweet_gif"}
		if media.IsVideo() {
			body.Category = "tweet_video"
		}
		held, err := askUpload(ctx, job, platforms.Request{Path: "/media/upload/initialize", Body: platforms.JSON(body)})
		return opening{held, file.Size}, err
	})
	if err != nil {
		return upload{}, err
	}
	address := "/media/upload/" + url.PathEscape(opened.ID)
	err = job.Upload("upload "+name, media, opened.Size, func(file *platforms.File, offset int64) (int64, error) {
		segment := file.As("media")
		segment.Content = file.Range(offset, segmentBytes)
		fields := platforms.Values("segment_index", strconv.FormatInt(offset/segmentBytes, 10))
		return offset + segment.Content.Size(), API(job.Actor).Post(ctx, address+"/append", platforms.Multipart(fields, segment), nil)
	})
	if err != nil {
		return opened.upload, err
	}

	status := platforms.Request{Path: "/media/upload", Query: platforms.Values("command", "STATUS", "media_id", opened.ID)}
	closed, err := platforms.Step(job, "close "+name, func() (upload, error) {
		closed, err := askUpload(ctx, job, platforms.Request{Method: http.MethodPost, Path: address + "/finalize"})
		if platforms.Is(err, platforms.Refused) {
			// An earlier call whose reply was lost may have closed it.
			if earlier, unasked := askUpload(ctx, job, status); !platforms.Is(unasked, platforms.Refused) {
				return earlier, unasked
			}
		}
		return closed, err
	})
	opened.Key = cmp.Or(closed.Key, opened.Key)
	if err != nil || closed.Processing == nil {
		return opened.upload, err
	}
	return opened.upload, job.Do("process "+name, func() error {
		now, err := askUpload(ctx, job, status)
		switch {
		case err != nil:
			return err
		case now.Processing == nil || now.Processing.State == "succeeded":
			return nil
		case now.Processing.State == "failed":
			return platforms.Errorf(platforms.Refused, "X could not process %s: %s.", name,
				fault.Clip(cmp.Or(strings.TrimRight(now.Processing.Error.Message, "."), "it gave no reason"), 300))
		}
		return platforms.Errorf(platforms.Pending, "X is processing %s.", name).After(time.Duration(now.Processing.CheckAfter) * time.Second)
	})
}

func askUpload(ctx context.Context, job *platforms.Job, request platforms.Request) (upload, error) {
	var held upload
	_, err := API(job.Actor).Do(ctx, request, platforms.Member("data", &held))
	held.Opened = time.Now()
	return held, job.Expect(err, "id for the upload", held.ID != "")
}
