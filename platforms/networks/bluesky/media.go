package bluesky

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"time"

	"postern/internal/lib/fault"
	"postern/platforms"
)

// A blob is the server's reference to an upload, embedded as it came.
type blob = *json.RawMessage

// embed has the fields of every kind; Type says which are used.
type embed struct {
	Type        string       `json:"$type"`
	Images      []image      `json:"images,omitempty"`
	Items       []image      `json:"items,omitempty"`
	Video       blob         `json:"video,omitempty"`
	Alt         string       `json:"alt,omitempty"`
	AspectRatio *aspectRatio `json:"aspectRatio,omitempty"`
	External    *card        `json:"external,omitempty"`
}

type image struct {
	Type        string      `json:"$type,omitempty"`
	Image       blob        `json:"image"`
	Alt         string      `json:"alt"`
	AspectRatio aspectRatio `json:"aspectRatio"`
}

type aspectRatio struct {
	Width  int `json:"width"`
	Height int `json:"height"`
}

// More images than this make a gallery.
const maxPlainImages = 4

func embedImages(ctx context.Context, job *platforms.Job) (*embed, error) {
	images, err := platforms.FileSteps(job, "upload image", func(file *platforms.File) (image, error) {
		uploaded, err := uploadBlob(ctx, job.Session, file.Body())
		return image{Image: uploaded, Alt: file.Alt, AspectRatio: aspectRatio{file.Width, file.Height}}, err
	})
	if err != nil {
		return nil, err
	}
	if len(images) <= maxPlainImages {
		return &embed{Type: "app.bsky.embed.images", Images: images}, nil
	}
	for i := range images {
		images[i].Type = "app.bsky.embed.gallery#image"
	}
	return &embed{Type: "app.bsky.embed.gallery", Items: images}, nil
}

func uploadBlob(ctx context.Context, s *platforms.Session, body platforms.Body) (uploaded blob, err error) {
	err = pds(s).Post(ctx, "com.atproto.repo.uploadBlob", body, platforms.Member("blob", &uploaded))
	return uploaded, s.Expect(err, "file reference", uploaded != nil)
}

// videoJob is the video service's work on an upload.
type videoJob struct {
	failure
	ID          string `json:"jobId"`
	State       string `json:"state"`
	FailureCode string `json:"failureCode"`
	Blob        blob   `json:"blob"`
}

const videoFailed = "JOB_STATE_FAILED"

func embedVideo(ctx context.Context, job *platforms.Job) (*embed, error) {
	media := job.Media[0]
	work, err := platforms.FileStep(job, "upload video", media, func(file *platforms.File) (videoJob, error) {
		if host := platforms.FactsOf[facts](job.Account).VideoHost; host != "" {
			return startVideoJob(ctx, job, host, file)
		}
		uploaded, err := uploadBlob(ctx, job.Session, file.Body())
		return videoJob{Blob: uploaded}, err
	})
	if err == nil && work.Blob == nil {
		work.Blob, err = platforms.Step(job, "process video", func() (blob, error) { return awaitVideo(ctx, job.Session, work.ID) })
	}
	video := &embed{Type: "app.bsky.embed.video", Video: work.Blob, Alt: media.Alt}
	if media.Width > 0 && media.Height > 0 {
		video.AspectRatio = &aspectRatio{media.Width, media.Height}
	}
	return video, err
}

// startVideoJob lends the video service a token with which it stores the result on the account's server.
func startVideoJob(ctx context.Context, job *platforms.Job, host string, file *platforms.File) (videoJob, error) {
	var lent string
	expires := strconv.FormatInt(time.Now().Add(30*time.Minute).Unix(), 10)
	query := platforms.Values("aud", "did:web:"+host, "lxm", "com.atproto.repo.uploadBlob", "exp", expires)
	err := pds(job.Session).Get(ctx, "com.atproto.server.getServiceAuth", query, platforms.Member("token", &lent))
	if err := job.Expect(err, "upload token", lent != ""); err != nil {
		return videoJob{}, err
	}
	borrower := &platforms.Session{Env: job.Env, Network: job.Network, Credential: platforms.Credential{Token: lent}}
	return callVideoService(ctx, borrower, platforms.Request{
		Path: "app.bsky.video.uploadVideo", Query: platforms.Values("did", job.Account.RemoteID, "name", job.Key+".mp4"),
		Body: file.Body(),
	})
}

func awaitVideo(ctx context.Context, s *platforms.Session, id string) (blob, error) {
	work, err := callVideoService(ctx, s,
		platforms.Request{Path: "app.bsky.video.getJobStatus", Query: platforms.Values("jobId", id), Anonymous: true})
	switch {
	case platforms.Is(err, platforms.Refused) && work.State != videoFailed: // the service has forgotten the job
		return nil, platforms.Errorf(platforms.Stale, "%v", err)
	case err != nil:
		return nil, err
	case work.Blob == nil:
		return nil, platforms.Errorf(platforms.Pending, "Bluesky is still processing the video.")
	}
	return work.Blob, nil
}

// callVideoService returns a job that has its blob or is still running.
func callVideoService(ctx context.Context, s *platforms.Session, request platforms.Request) (videoJob, error) {
	var work videoJob
	api := xrpc(s, s.Setting(videoSetting))
	api.Classify = func(reply *platforms.Reply) *platforms.Error {
		// The job comes bare or wrapped.
		reply.Decode(&work)
		reply.Decode(platforms.Member("jobStatus", &work))
		switch {
		case work.Blob != nil, work.Code == "already_exists" && work.ID != "":
			return nil
		case reply.Status == http.StatusUnauthorized: // about the account's e-mail or quota, not its session
			return reply.Error(platforms.Refused, work.String())
		case !reply.OK():
			return classify(reply)
		case work.State == videoFailed:
			reason := fault.Clip(cmp.Or(work.String(), work.FailureCode, "it gave no reason"), 300)
			return platforms.Errorf(platforms.Refused, "Bluesky could not process the video: %s.",
				strings.TrimRight(s.Scrub(reason), "."))
		case work.ID == "":
			return s.Lacks("video job")
		}
		return nil
	}
	_, err := api.Do(ctx, request, nil)
	return work, err
}
