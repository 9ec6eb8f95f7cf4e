package youtube

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"postern/platforms"
	"postern/platforms/google"
)

// A new video may be missing from YouTube's list for this long.
const maxListingDelay = 10 * time.Minute

// upload is a post's private video. It is kept through a retry, which would otherwise leave a second copy.
type upload struct {
	// Content is a hash of all that the upload fixes: the file, the words, and the options but for privacy.
	Content  string    `json:"content"`
	Address  string    `json:"address"`
	VideoID  string    `json:"video_id,omitempty"`
	Finished time.Time `json:"finished,omitzero"`
	// Outdated are the addresses of videos that were uploaded before the post was changed.
	Outdated []string `json:"outdated,omitempty"`
}

// uploadOnce returns the id of the post's private video, and uploads it unless an earlier try did.
func uploadOnce(ctx context.Context, job *platforms.Job, chosen options) (string, error) {
	address, err := platforms.Step(job, "open upload", func() (string, error) { return chooseUpload(ctx, job, chosen) })
	if err != nil {
		return "", err
	}
	return platforms.Step(job, "upload", func() (id string, err error) {
		kept := platforms.Kept[upload](job)
		if kept.VideoID != "" {
			return kept.VideoID, nil
		}
		kept.VideoID, err = sendBytes(ctx, job, address)
		kept.Finished = time.Now()
		if platforms.Is(err, platforms.Stale) {
			kept.Address = ""
		}
		job.Keep(kept)
		return kept.VideoID, err
	})
}

// chooseUpload returns the address of an earlier upload that still fits the post, or of a new one.
func chooseUpload(ctx context.Context, job *platforms.Job, chosen options) (string, error) {
	earlier := platforms.Kept[upload](job)
	next := upload{Content: contentHash(job, chosen), Outdated: earlier.Outdated}
	usable, err := earlier.usable(ctx, job.Actor)
	switch {
	case err != nil:
		return "", err
	case usable && earlier.Content == next.Content:
		return earlier.Address, nil
	case usable && earlier.VideoID != "":
		next.Outdated = append(next.Outdated, permalink(earlier.VideoID))
	}
	if next.Address, err = openUpload(ctx, job, chosen); err != nil {
		return "", err
	}
	job.Keep(next)
	return next.Address, nil
}

// usable is false once the upload has expired, or its video was refused or deleted.
func (u upload) usable(ctx context.Context, s *platforms.Actor) (bool, error) {
	if u.VideoID == "" {
		return u.Address != "", nil
	}
	found, err := readVideo(ctx, s, u.VideoID)
	listed := found.ID != ""
	if err == nil && !listed && time.Since(u.Finished) < maxListingDelay {
		err = platforms.Errorf(platforms.Pending, "YouTube does not list the earlier upload yet.")
	}
	return listed && !found.refused(), err
}

func contentHash(job *platforms.Job, chosen options) string {
	chosen.Privacy = ""
	media := job.Media[0]
	content := []any{filepath.Base(media.File), media.Size, job.Title, job.Text, chosen}
	return fmt.Sprintf("%x", sha256.Sum256(platforms.MustJSON(content)))
}

const (
	uploadURL = "https://www.googleapis.com/upload/youtube/v3/videos"
	// Every chunk but the last must be a multiple of 256 KiB.
	chunkBytes = 8 << 20
)

// openUpload returns the address to send a private video's bytes to.
func openUpload(ctx context.Context, job *platforms.Job, chosen options) (string, error) {
	media := job.Media[0]
	var body struct {
		Snippet struct {
			Title       string   `json:"title"`
			Description string   `json:"description"`
			Tags        []string `json:"tags,omitempty"`
			CategoryID  string   `json:"categoryId"`
		} `json:"snippet"`
		Status settings `json:"status"`
		Paid   struct {
			Declared *bool `json:"hasPaidProductPlacement"`
		} `json:"paidProductPlacementDetails,omitzero"`
	}
	body.Snippet.Title, body.Snippet.Description = titleOf(job.Title, job.Text), job.Text
	body.Snippet.Tags, body.Snippet.CategoryID = chosen.Tags, cmp.Or(chosen.CategoryID, "22")
	body.Status = settings{}.with(private, chosen)

	query := platforms.Values("uploadType", "resumable", "part", "snippet,status")
	if body.Paid.Declared = chosen.PaidPromotion; chosen.PaidPromotion != nil {
		query.Set("part", "snippet,status,paidProductPlacementDetails")
	}
	if chosen.NotifySubscribers != nil {
		query.Set("notifySubscribers", strconv.FormatBool(*chosen.NotifySubscribers))
	}
	reply, err := google.API(job.Actor).Do(ctx, platforms.Request{
		Path: uploadURL, Query: query, Body: platforms.JSON(body),
		Header: http.Header{"X-Upload-Content-Length": {strconv.FormatInt(media.Size, 10)}, "X-Upload-Content-Type": {media.Type}},
	}, nil)
	if err != nil {
		return "", err
	}
	address := reply.Header.Get("Location")
	return address, job.Expect(nil, "upload address", strings.HasPrefix(address, "https://"))
}

// transfer is an upload as YouTube last described it.
type transfer struct {
	api     platforms.API
	address string
	file    *platforms.File
	stored  int64
	videoID string
}

// sendBytes asks how far the upload has come, sends the rest and returns the video's id.
func sendBytes(ctx context.Context, job *platforms.Job, address string) (string, error) {
	file, err := job.Open(job.Media[0])
	if err != nil {
		return "", err
	}
	t := transfer{api: uploadAPI(job.Actor), address: address, file: file}
	if err := t.put(ctx, 0); err != nil || t.videoID != "" {
		return t.videoID, err
	}
	// YouTube's count decides where to go on from, whatever was sent before.
	err = job.Upload("send bytes", job.Media[0], file.Size, func(*platforms.File, int64) (int64, error) {
		err := t.put(ctx, chunkBytes)
		return t.stored, err
	})
	if err == nil && t.videoID == "" {
		err = platforms.Errorf(platforms.Pending, "YouTube has not yet named the video.")
	}
	return t.videoID, err
}

// put sends up to length more bytes. With none, it only asks.
func (t *transfer) put(ctx context.Context, length int64) error {
	request, which := platforms.Request{Method: http.MethodPut, Path: t.address}, "*"
	if chunk := t.file.Range(t.stored, length); chunk.Size() > 0 {
		request.Body, which = platforms.Bytes(t.file.Type, chunk), fmt.Sprintf("%d-%d", t.stored, t.stored+chunk.Size()-1)
	}
	request.Header = http.Header{"Content-Range": {fmt.Sprintf("bytes %s/%d", which, t.file.Size)}}
	reply, err := t.api.Do(ctx, request, nil)
	if err != nil {
		return err
	}
	if reply.OK() {
		made := platforms.Decoded[video](reply)
		if made.ID == "" {
			return t.api.Actor.Lacks("id for the video")
		}
		t.stored, t.videoID = t.file.Size, made.ID
		return nil
	}
	// With no Range, nothing is stored.
	last, err := strconv.ParseInt(strings.TrimPrefix(cmp.Or(reply.Header.Get("Range"), "-1"), "bytes=0-"), 10, 64)
	if err != nil || last < -1 || last >= t.file.Size {
		return platforms.Errorf(platforms.Unknown, "YouTube's count of the uploaded bytes could not be read.")
	}
	t.stored = last + 1
	return nil
}

func uploadAPI(s *platforms.Actor) platforms.API {
	api := google.API(s)
	usual := api.Classify
	api.Classify = func(reply *platforms.Reply) *platforms.Error {
		switch reply.Status {
		case http.StatusPermanentRedirect: // here it means "go on"
			return nil
		case http.StatusNotFound, http.StatusGone:
			// Whatever the old upload made is private, so a new one cannot post twice.
			return reply.Error(platforms.Stale, "the upload has expired")
		}
		return usual(reply)
	}
	return api
}
