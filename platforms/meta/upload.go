package meta

import (
	"context"
	"net/http"
	"strconv"
	"strings"

	"postern/platforms"
)

// The token goes to no other upload host.
const uploadHost = "https://rupload.facebook.com/"

// Slot is a video or container that awaits its bytes.
type Slot struct {
	ID, URL string
	// StatusField is the field of ID that holds a VideoStatus.
	StatusField string
}

// VideoStatus is how far a video has come.
type VideoStatus struct {
	Video      string `json:"video_status"`
	Uploading  Phase  `json:"uploading_phase"`
	Processing Phase  `json:"processing_phase"`
	Publishing Phase  `json:"publishing_phase"`
}

// Phase is one stage of a video.
type Phase struct {
	Status string
	Error  struct{ Message string }
	Errors []struct{ Message string }
	Bytes  int64 `json:"bytes_transferred"`
	// Meta's guide has this spelling.
	MisspeltBytes int64 `json:"bytes_transfered"` //nolint:misspell // as Meta spells it
}

// Upload streams a video into its slot. After an interruption it sends only what Meta lacks.
func Upload(ctx context.Context, get Getter, job *platforms.Job, step string, slot Slot, video platforms.Media) error {
	if !strings.HasPrefix(slot.URL, uploadHost) {
		return platforms.Errorf(platforms.Refused, "%s named no upload address at %s.", job.Network.Label, uploadHost)
	}
	resumed := true
	if err := job.Do(step+" begun", func() error { resumed = false; return nil }); err != nil {
		return err
	}
	return job.Do(step, func() error {
		var offset int64
		if resumed {
			var reply struct {
				Status      VideoStatus `json:"status"`
				VideoStatus VideoStatus `json:"video_status"`
			}
			if err := get(ctx, Path(slot.ID), Fields(slot.StatusField), &reply); err != nil {
				return err
			}
			for _, phase := range []Phase{reply.Status.Uploading, reply.VideoStatus.Uploading} {
				if offset = max(offset, phase.Bytes, phase.MisspeltBytes); offset >= video.Size || phase.Status == "complete" {
					return nil
				}
			}
		}
		file, err := job.Open(video)
		if err != nil {
			return err
		}
		api := API(job.Session)
		api.Authorize = func(r *http.Request, token string) { r.Header.Set("Authorization", "OAuth "+token) }
		return Acknowledged(ctx, api, platforms.Request{
			Path:   slot.URL,
			Header: http.Header{"offset": {strconv.FormatInt(offset, 10)}, "file_size": {strconv.FormatInt(file.Size, 10)}},
			Body:   platforms.Bytes("application/octet-stream", file.Range(offset, file.Size)),
		})
	})
}
