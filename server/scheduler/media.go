package scheduler

import (
	"context"
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/internal/service/media"
	"postern/server/tool"
)

// UploadPath is the route that takes an upload, less the token that ends it.
const UploadPath = "/api/uploads/"

// Attached is a stored file.
type Attached struct {
	Success  bool    `json:"success"`
	Path     string  `json:"storage_path"`
	Type     string  `json:"content_type"`
	Size     int64   `json:"size_bytes"`
	Width    int     `json:"width,omitempty"`
	Height   int     `json:"height,omitempty"`
	Seconds  float64 `json:"duration_seconds,omitempty"`
	Filename string  `json:"filename,omitempty"`
	Message  string  `json:"message"`
}

// ShowAttached describes a file that has just been stored.
func ShowAttached(stored db.Media) Attached {
	return Attached{
		Success: true, Path: stored.Path, Type: stored.Type, Size: stored.Size, Width: stored.Width, Height: stored.Height, Seconds: float64(stored.DurationMS) / 1000,
		Message: "Stored. Pass storage_path as media_storage_path, or in media with alt_text. It is kept for a day unless a post uses it.",
	}
}

func (s *scheduler) keep(call *app.Call, receive func() (*media.Received, error)) (Attached, error) {
	received, err := receive()
	if err != nil {
		return Attached{}, err
	}
	defer received.Discard()
	received.ChargedTo = call.AgentID()
	err = call.Commit(func(tx *db.Tx) error { return s.Media.Keep(tx, call.Workspace, received) })
	return ShowAttached(received.Media), err
}

const fileKinds = "JPEG, PNG, GIF or WebP up to 8 MiB; MP4, MOV or WebM up to 250 MiB, unless the operator set other sizes."

func (s *scheduler) attachMediaFromURL() *tool.Tool {
	type arguments struct {
		URL      string `json:"url" doc:"The file's own public http(s) address. Redirects are not followed." arg:"required,max=8192,aka=media_url|link"`
		Filename string `json:"filename" doc:"A label, returned as given. The stored name is generated." arg:"max=255"`
	}
	return tool.New(tool.Spec{
		Name: "attach_media_from_url", Title: "Attach a file from a URL", Needs: access.Draft, Hints: tool.Hints{OpenWorld: true}, Quota: 500, PerMinute: 10,
		Doc: "Download an image or video and store it for posts. Returns storage_path, which any number of posts can use. " + fileKinds,
	}, func(ctx context.Context, call *app.Call, in arguments) (Attached, error) {
		out, err := s.keep(call, func() (*media.Received, error) { return s.Media.Fetch(ctx, call.Settings, in.URL) })
		out.Filename = in.Filename
		return out, err
	})
}

func (s *scheduler) attachMediaFromFile(dir string) *tool.Tool {
	type arguments struct {
		Path string `json:"path" doc:"The file's path: absolute, or relative to the media folder." arg:"required,max=4096,aka=file|filename"`
	}
	return tool.New(tool.Spec{
		Name: "attach_media_from_file", Title: "Attach a local file", Needs: access.Draft, Quota: 500,
		Doc: fmt.Sprintf("Store an image or video from the media folder, %s, for posts. Nothing outside that folder can be read, and no tool lists it: ask the user for file names. Returns storage_path, which any number of posts can use. %s", dir, fileKinds),
	}, func(_ context.Context, call *app.Call, in arguments) (Attached, error) {
		return s.keep(call, func() (*media.Received, error) { return s.Media.ReadBelow(call.Settings, dir, in.Path) })
	})
}

type uploadTicket struct {
	Success   bool   `json:"success"`
	URL       string `json:"upload_url"`
	Path      string `json:"storage_path"`
	Token     string `json:"token"`
	ExpiresIn int    `json:"expires_in_seconds"`
	Curl      string `json:"curl_example"`
	NextStep  string `json:"next_step"`
}

func (s *scheduler) requestUploadURL() *tool.Tool {
	type arguments struct {
		Filename string `json:"filename" doc:"The file's name, such as photo.jpg. The stored name is generated." arg:"required,max=255"`
		Type     string `json:"content_type" doc:"image/jpeg, image/png, image/gif, image/webp, video/mp4, video/quicktime (or video/mov) or video/webm." arg:"required,aka=mime_type|type"`
		Size     int64  `json:"size_bytes" doc:"The file's size in bytes. A larger upload is refused." arg:"required,min=1,aka=size"`
	}
	return tool.New(tool.Spec{
		Name: "request_upload_url", Title: "Get an upload URL", Needs: access.Draft, Quota: 500, PerMinute: 20,
		Doc: "Get a URL to upload one local file to, if you can make HTTP requests and get_overview shows serve_running. PUT the raw bytes to upload_url within 2 hours, with no Authorization header, then use storage_path in a post. " + fileKinds,
	}, func(_ context.Context, call *app.Call, in arguments) (uploadTicket, error) {
		base, err := s.address(call, "An upload URL", "use attach_media_from_url. For local files, the user can add --media-dir FOLDER after stdio in this client's configuration, which gives you attach_media_from_file")
		if err != nil {
			return uploadTicket{}, err
		}
		var upload media.Upload
		err = call.Commit(func(tx *db.Tx) (err error) {
			upload, err = media.Promise(tx, call.Caller, in.Type, in.Size)
			return err
		})
		address := base + UploadPath + upload.Token
		return uploadTicket{
			Success: true, URL: address, Path: upload.Path, Token: upload.Token, ExpiresIn: int(media.UploadLifetime.Seconds()),
			Curl:     fmt.Sprintf("curl --fail-with-body -T FILE -H 'Content-Type: %s' '%s'", upload.Type, address),
			NextStep: "PUT the file's bytes to upload_url, once. Then pass storage_path as media_storage_path, or in media.",
		}, err
	})
}
