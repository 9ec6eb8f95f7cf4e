package youtube

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"postern/platforms"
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
	usable, err := earlier.usable(ctx, job.Session)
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
func (u upload) usable(ctx context.Context, s *platforms.Session) (bool, error) {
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
