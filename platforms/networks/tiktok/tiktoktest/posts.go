package tiktoktest

import (
	"bytes"
	"fmt"
	"image"
	_ "image/jpeg" // the photos that tests send
	"net/http"
	"slices"
	"strings"
	"time"

	"postern/internal/test/platformtest"
	"postern/platforms"
)

// A post is processed this long after it is committed, and moderated as long again.
const stage = time.Second

type post struct {
	publishID        string
	postID           int64
	caption, privacy string
	failure          string
	inInbox          bool
	opened           time.Time
	committed        time.Time
	// A video's size, its plan, and what has arrived.
	size, chunk, chunks int
	content             []byte
}

func (p *post) state() string {
	switch {
	case p.committed.IsZero() || time.Since(p.committed) < stage:
		if p.size == 0 {
			return "PROCESSING_DOWNLOAD"
		}
		return "PROCESSING_UPLOAD"
	case p.failure != "":
		return "FAILED"
	case p.inInbox:
		return "SEND_TO_USER_INBOX"
	}
	return "PUBLISH_COMPLETE"
}

func (p *post) isPublic() bool {
	return p.state() == "PUBLISH_COMPLETE" && p.privacy == "PUBLIC_TO_EVERYONE" && time.Since(p.committed) >= 2*stage
}

// PostInbox has the creator publish all that waits in the inbox.
func (f *Fake) PostInbox() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, p := range f.posts {
		if p.inInbox {
			p.inInbox, p.privacy = false, "PUBLIC_TO_EVERYONE"
		}
	}
}

// Uploaded returns the bytes of the newest video.
func (f *Fake) Uploaded() []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.posts[len(f.posts)-1].content
}

func (f *Fake) find(publishID string) *post {
	if at := slices.IndexFunc(f.posts, func(p *post) bool { return p.publishID == publishID }); at >= 0 {
		return f.posts[at]
	}
	return nil
}

type commonInfo struct {
	Title          string
	Privacy        string `json:"privacy_level"`
	DisableComment bool   `json:"disable_comment"`
	BrandContent   bool   `json:"brand_content_toggle"`
	BrandOrganic   bool   `json:"brand_organic_toggle"`
}

// open starts a post, or refuses and returns nil.
func (f *Fake) open(w http.ResponseWriter, prefix string, direct bool, info commonInfo, caption string) *post {
	switch {
	case direct && f.lacks(w, "video.publish"), !direct && f.lacks(w, "video.upload"):
	case direct && f.Unaudited:
		fail(w, http.StatusForbidden, "unaudited_client_can_only_post_to_private_accounts")
	case direct && !slices.Contains(privacyOptions, info.Privacy):
		fail(w, http.StatusForbidden, "privacy_level_option_mismatch")
	case !direct && info.Privacy != "", info.BrandContent && info.Privacy == "SELF_ONLY":
		f.Refuse(w)
	default:
		// Post ids are beyond what a float64 holds exactly.
		id := int64(7_400_000_000_000_000_001 + len(f.posts))
		p := &post{publishID: fmt.Sprint(prefix, "~v2.", len(f.posts)), postID: id, privacy: info.Privacy, inInbox: !direct, opened: time.Now()}
		if direct {
			p.caption = caption
		}
		if len(f.Failures) > 0 {
			p.failure, f.Failures = f.Failures[0], f.Failures[1:]
		}
		f.posts = append(f.posts, p)
		return p
	}
	return nil
}

func (f *Fake) initVideo(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Info struct {
			commonInfo
			DisableDuet   bool `json:"disable_duet"`
			DisableStitch bool `json:"disable_stitch"`
			Cover         int  `json:"video_cover_timestamp_ms"`
			AI            bool `json:"is_aigc"`
		} `json:"post_info"`
		Source struct {
			Source string
			Size   int `json:"video_size"`
			Chunk  int `json:"chunk_size"`
			Count  int `json:"total_chunk_count"`
		} `json:"source_info"`
	}
	ok, direct := platformtest.ReadStrictly(r, &body), !strings.Contains(r.URL.Path, "/inbox/")
	info, source := body.Info, body.Source
	planned := source.Chunk > 0 && source.Chunk >= min(source.Size, 5<<20) && source.Chunk <= min(source.Size, 64_000_000) && source.Count == source.Size/source.Chunk
	hasInfo := bytes.Contains(platformtest.Peek(r), []byte(`"post_info"`))
	if !ok || source.Source != "FILE_UPLOAD" || !planned || direct != hasInfo || direct && !info.DisableStitch || platforms.UTF16.Count(info.Title) > 2200 {
		f.Refuse(w)
		return
	}
	if p := f.open(w, "v_pub_file", direct, info.commonInfo, info.Title); p != nil {
		p.size, p.chunk, p.chunks = source.Size, source.Chunk, source.Count
		succeed(w, `{"publish_id":%s,"upload_url":%s}`, p.publishID, "https://"+uploadHost+"/video/?upload_id="+p.publishID+"&upload_token=upload-secret")
	}
}

func contentRange(r *http.Request) (first, last, size int) {
	_, _ = fmt.Sscanf(r.Header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &size) // zeros match no upload
	return first, last, size
}

func (f *Fake) receive(w http.ResponseWriter, r *http.Request) {
	p, content := f.find(r.URL.Query().Get("upload_id")), platformtest.Peek(r)
	if p == nil || r.URL.Query().Get("upload_token") != "upload-secret" || !p.committed.IsZero() {
		w.WriteHeader(http.StatusNotFound)
		return
	}
	first, last, size := contentRange(r)
	length := p.chunk
	if first == (p.chunks-1)*p.chunk {
		length = p.size - first
	}
	switch {
	case time.Since(p.opened) > time.Hour:
		w.WriteHeader(http.StatusForbidden)
	case r.Header.Get("Authorization") != "" || !strings.HasPrefix(r.Header.Get("Content-Type"), "video/") || size != p.size || last-first+1 != length || len(content) != length:
		w.WriteHeader(http.StatusBadRequest)
	case first != len(p.content):
		w.WriteHeader(http.StatusRequestedRangeNotSatisfiable)
	case last < size-1:
		p.content = append(slices.Grow(p.content, size-first), content...)
		w.WriteHeader(http.StatusPartialContent)
	default:
		p.content, p.committed = append(p.content, content...), time.Now()
		w.WriteHeader(http.StatusCreated)
	}
}

func (f *Fake) initPhotos(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Type string `json:"media_type"`
		Mode string `json:"post_mode"`
		Info struct {
			commonInfo
			Description string
			Music       bool `json:"auto_add_music"`
		} `json:"post_info"`
		Source struct {
			Source string
			Images []string `json:"photo_images"`
			Cover  *int     `json:"photo_cover_index"`
		} `json:"source_info"`
	}
	ok := platformtest.ReadStrictly(r, &body) && body.Type == "PHOTO" && (body.Mode == "DIRECT_POST" || body.Mode == "MEDIA_UPLOAD")
	info, source := body.Info, body.Source
	if !ok || source.Source != "PULL_FROM_URL" || source.Cover == nil || len(source.Images) == 0 || len(source.Images) > 35 ||
		platforms.UTF16.Count(info.Title) > 90 || platforms.UTF16.Count(info.Description) > 4000 {
		f.Refuse(w)
		return
	}
	if slices.ContainsFunc(source.Images, func(link string) bool { return !strings.HasPrefix(link, "https://") }) {
		fail(w, http.StatusForbidden, "url_ownership_unverified")
		return
	}
	p := f.open(w, "p_pub_url", body.Mode == "DIRECT_POST", info.commonInfo, info.Description)
	if p == nil {
		return
	}
	for _, link := range source.Images {
		if reason := pull(r, link); reason != "" {
			p.failure = reason
		}
	}
	p.committed = time.Now()
	succeed(w, `{"publish_id":%s}`, p.publishID)
}

// pull returns the fail_reason that a photo earns, if any.
func pull(r *http.Request, link string) string {
	content, err := platformtest.Pull(r, link)
	if err != nil {
		return "photo_pull_failed"
	}
	size, format, err := image.DecodeConfig(bytes.NewReader(content))
	switch {
	case err != nil || format != "jpeg" && format != "webp":
		return "file_format_check_failed"
	case min(size.Width, size.Height) > 1080 || max(size.Width, size.Height) > 1920:
		return "picture_size_check_failed"
	}
	return ""
}

func (f *Fake) status(w http.ResponseWriter, r *http.Request) {
	var body struct {
		ID string `json:"publish_id"`
	}
	ok := platformtest.ReadStrictly(r, &body)
	p := f.find(body.ID)
	if !ok || p == nil {
		fail(w, http.StatusBadRequest, "invalid_publish_id")
		return
	}
	ids, reason := []int64{}, ""
	if p.isPublic() {
		ids = append(ids, p.postID)
	}
	if p.state() == "FAILED" {
		reason = p.failure
	}
	//nolint:misspell // the spelling is TikTok's
	succeed(w, `{"status":%s,"fail_reason":%s,"uploaded_bytes":%s,"publicaly_available_post_id":%s}`, p.state(), reason, len(p.content), ids)
}
