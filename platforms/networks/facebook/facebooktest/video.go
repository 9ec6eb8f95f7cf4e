package facebooktest

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"postern/platforms/meta/metatest"
)

// After its finish, a video moves one stage on each time that it is read.
type video struct {
	metatest.Upload
	reel     bool
	finished url.Values
	reads    int
	postID   string
}

type window struct {
	VideoID   string `json:"video_id,omitempty"`
	SessionID string `json:"upload_session_id,omitempty"`
	UploadURL string `json:"upload_url,omitempty"`
	Start     string `json:"start_offset,omitempty"`
	End       string `json:"end_offset,omitempty"`
}

// Facebook chooses each chunk's length. Here the first has 1,000 bytes and each doubles the total.
func (v *video) end() int { return min(v.Size, max(1000, 2*len(v.Content))) }

func (v *video) window() window {
	return window{Start: strconv.Itoa(len(v.Content)), End: strconv.Itoa(v.end())}
}

func (f *Fake) newVideo(v *video) string {
	return f.Node("", func(r *http.Request) any { return f.status(r.PathValue("id"), v) })
}

func (f *Fake) video(r *http.Request) any {
	if size, _ := strconv.Atoi(r.FormValue("file_size")); r.FormValue("upload_phase") == "start" && size > 0 {
		v := &video{Upload: metatest.Upload{Size: size}}
		started := v.window()
		started.VideoID = f.newVideo(v)
		started.SessionID = "9" + started.VideoID
		f.videos[started.SessionID] = v
		return started
	}
	v := f.videos[r.FormValue("upload_session_id")]
	if v == nil || r.FormValue("upload_phase") != "transfer" {
		return finish(r, v)
	}
	chunk := file(r, "video_file_chunk")
	if r.FormValue("start_offset") != v.window().Start || len(v.Content)+len(chunk) != v.end() {
		return metatest.Fault{Code: 6001, Subcode: 1363037, Message: "The chunk is not the one asked for.", Data: map[string]int{"start_offset": len(v.Content), "end_offset": v.end()}}
	}
	v.Content = append(v.Content, chunk...)
	return v.window()
}

func (f *Fake) reel(r *http.Request) any {
	if r.FormValue("upload_phase") == "start" {
		v := &video{reel: true}
		id := f.newVideo(v)
		f.videos[id] = v
		return window{VideoID: id, UploadURL: f.Expect("video-upload", id, &v.Upload)}
	}
	if r.FormValue("video_state") != "PUBLISHED" {
		return metatest.Invalid("video_state is not PUBLISHED.")
	}
	return finish(r, f.videos[r.FormValue("video_id")])
}

func finish(r *http.Request, v *video) any {
	if r.FormValue("upload_phase") != "finish" || v == nil || !v.Complete() || v.finished != nil {
		return metatest.Invalid("There is no whole upload to finish.")
	}
	v.finished = r.Form
	return metatest.Success{Success: true}
}

func (f *Fake) status(id string, v *video) any {
	var node struct {
		ID        string `json:"id"`
		PostID    string `json:"post_id"`
		Permalink string `json:"permalink_url"`
		Status    struct {
			Video      string          `json:"video_status"`
			Uploading  metatest.Phase  `json:"uploading_phase"`
			Processing metatest.Phase  `json:"processing_phase"`
			Publishing *metatest.Phase `json:"publishing_phase,omitempty"`
		} `json:"status"`
	}
	node.ID, node.Permalink = id, "/oatbakery/videos/"+id+"/"
	status, publishing := &node.Status, &metatest.Phase{Status: "not_started"}
	status.Video, status.Uploading, status.Processing.Status = "uploading", v.Phase(), "not_started"
	if v.reel {
		status.Publishing = publishing
	}
	if v.finished == nil {
		return node
	}
	status.Video, status.Processing.Status = "processing", "in_progress"
	switch v.reads++; {
	case v.reads == 1:
	case f.VideoError != "":
		status.Processing.Errors = []metatest.Fault{{Code: 1363008, Message: f.VideoError}}
	case v.reel && v.reads == 2:
		// A Reel is ready before it is public.
		status.Video, status.Processing.Status, publishing.Status = "ready", "complete", "in_progress"
	default:
		if v.postID == "" {
			v.postID = f.publish(v.finished.Get("description"), v.finished, v.Content)
		}
		node.PostID = strings.TrimPrefix(v.postID, metatest.PageID+"_")
		status.Video, status.Processing.Status, publishing.Status = "ready", "complete", "complete"
	}
	return node
}
