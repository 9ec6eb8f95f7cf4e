package xtest

import (
	"bytes"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"postern/internal/test/platformtest"
)

const mediaLifetime = 24 * time.Hour

// Upload is a file that X was given.
type Upload struct {
	ID, Category, Alt string
	Segments          [][]byte

	size           int
	opened, closed time.Time
}

// Content is the whole file.
func (u *Upload) Content() []byte { return bytes.Join(u.Segments, nil) }

func (u *Upload) key() string { return "3_" + u.ID }

// A video takes two seconds to process.
func (f *Fake) state(u *Upload) string {
	switch {
	case u.closed.IsZero():
		return ""
	case u.Category != "tweet_video":
		return "succeeded"
	case time.Since(u.closed) < 2*time.Second:
		return "in_progress"
	case f.Failure != "":
		return "failed"
	}
	return "succeeded"
}

func (f *Fake) upload(id string) *Upload {
	for _, u := range f.Uploads {
		if u.ID == id && time.Since(u.opened) < mediaLifetime {
			return u
		}
	}
	return nil
}

func (f *Fake) add(w http.ResponseWriter, u *Upload) {
	u.ID, u.opened = strconv.Itoa(1880000000000000001+len(f.Uploads)), time.Now()
	f.Uploads = append(f.Uploads, u)
	platformtest.Answer(w, http.StatusOK, `{"data":{"id":%s,"media_key":%s,"expires_after_secs":%s}}`, u.ID, u.key(), mediaLifetime.Seconds())
}

// file returns the request's file, or nil if it has none within X's limit.
func file(r *http.Request) []byte {
	part, header, err := r.FormFile("media")
	if err != nil || header.Size > 5_000_000 {
		return nil
	}
	defer part.Close()
	content, _ := io.ReadAll(part)
	return content
}

func (f *Fake) uploadImage(w http.ResponseWriter, r *http.Request) {
	content := file(r)
	if !strings.HasPrefix(http.DetectContentType(content), "image/") || r.FormValue("media_category") != "tweet_image" || r.Form.Has("command") {
		invalid(w, "media and media_category are required.")
		return
	}
	f.add(w, &Upload{Category: "tweet_image", Segments: [][]byte{content}, closed: time.Now()})
}

func (f *Fake) initialize(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Type     string `json:"media_type"`
		Size     int    `json:"total_bytes"`
		Category string `json:"media_category"`
	}
	if !read(w, r, &body) {
		return
	}
	types := map[string][]string{"tweet_video": {"video/mp4", "video/quicktime"}, "tweet_gif": {"image/gif"}}
	if body.Size == 0 || !slices.Contains(types[body.Category], body.Type) {
		invalid(w, "media_type does not suit media_category.")
		return
	}
	f.add(w, &Upload{Category: body.Category, size: body.Size})
}

// appendSegment takes the next segment, or the last one again.
func (f *Fake) appendSegment(w http.ResponseWriter, r *http.Request) {
	u, content := f.upload(r.PathValue("id")), file(r)
	index, err := strconv.Atoi(r.FormValue("segment_index"))
	if u == nil || !u.closed.IsZero() || len(content) == 0 || err != nil || index < max(0, len(u.Segments)-1) || index > len(u.Segments) {
		invalid(w, "The segment is invalid.")
		return
	}
	u.Segments = append(u.Segments[:index], content)
	w.WriteHeader(http.StatusNoContent)
}

func (f *Fake) finalize(w http.ResponseWriter, r *http.Request) {
	u := f.upload(r.PathValue("id"))
	if u == nil || !u.closed.IsZero() || len(u.Content()) != u.size {
		invalid(w, "Segments do not add up to provided total file size.")
		return
	}
	u.closed = time.Now()
	f.report(w, u)
}

func (f *Fake) status(w http.ResponseWriter, r *http.Request) {
	u := f.upload(r.FormValue("media_id"))
	if u == nil || u.closed.IsZero() || r.FormValue("command") != "STATUS" {
		invalid(w, "Invalid media id.")
		return
	}
	f.report(w, u)
}

func (f *Fake) report(w http.ResponseWriter, u *Upload) {
	if u.Category != "tweet_video" {
		platformtest.Answer(w, http.StatusOK, `{"data":{"id":%s,"media_key":%s}}`, u.ID, u.key())
		return
	}
	platformtest.Answer(w, http.StatusOK, `{"data":{"id":%s,"media_key":%s,"processing_info":{"state":%s,"check_after_secs":2,"error":{"message":%s}}}}`, u.ID, u.key(), f.state(u), f.Failure)
}

func (f *Fake) describe(w http.ResponseWriter, r *http.Request) {
	var body struct {
		ID       string
		Metadata struct {
			Alt struct{ Text string } `json:"alt_text"`
		}
	}
	if !read(w, r, &body) {
		return
	}
	u := f.upload(body.ID)
	if u == nil || utf8.RuneCountInString(body.Metadata.Alt.Text) > 1000 {
		invalid(w, "The media id or the alt text is invalid.")
		return
	}
	u.Alt = body.Metadata.Alt.Text
	platformtest.Answer(w, http.StatusOK, `{"data":{"id":%s}}`, u.ID)
}
