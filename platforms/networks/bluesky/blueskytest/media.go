package blueskytest

import (
	"crypto/sha256"
	"encoding/base32"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Blob refers to an uploaded file.
type Blob struct {
	Type string `json:"$type"`
	Ref  struct {
		CID string `json:"$link"`
	} `json:"ref"`
	MIMEType string `json:"mimeType"`
	Size     int    `json:"size"`
}

// Content returns what was uploaded.
func (f *Fake) Content(blob *Blob) []byte {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.blobs[blob.Ref.CID]
}

// DropBlobs does what a server does to uploads that lie unused.
func (f *Fake) DropBlobs() {
	f.mu.Lock()
	defer f.mu.Unlock()
	clear(f.blobs)
}

const rawCodec, cborCodec = 0x55, 0x71

func cid(codec byte, content []byte) string {
	hash := sha256.Sum256(content)
	return "b" + strings.ToLower(base32.StdEncoding.WithPadding(base32.NoPadding).EncodeToString(append([]byte{1, codec, 0x12, 0x20}, hash[:]...)))
}

func (f *Fake) store(r *http.Request, content []byte) *Blob {
	blob := &Blob{Type: "blob", MIMEType: r.Header.Get("Content-Type"), Size: len(content)}
	blob.Ref.CID = cid(rawCodec, content)
	f.blobs[blob.Ref.CID] = content
	return blob
}

func (f *Fake) uploadBlob(r *http.Request, body []byte) answer {
	if r.Header.Get("Content-Type") == "" {
		return invalid("Request encoding (Content-Type) required but not provided")
	}
	return ok(map[string]*Blob{"blob": f.store(r, body)})
}

func (f *Fake) getServiceAuth(r *http.Request, _ []byte) answer {
	expires, _ := strconv.ParseInt(r.FormValue("exp"), 10, 64)
	life := time.Until(time.Unix(expires, 0))
	if life < 0 || life > time.Hour {
		return refusal(http.StatusBadRequest, "BadExpiration", "the expiration must be within an hour")
	}
	scope := uploadScope
	if r.FormValue("aud") != "did:web:"+Host || r.FormValue("lxm") != "com.atproto.repo.uploadBlob" {
		scope = "another service"
	}
	return okJSON(`{"token":%q}`, f.issue(scope, life))
}

type videoJob struct {
	ID    string `json:"jobId"`
	DID   string `json:"did"`
	State string `json:"state"`
	Error string `json:"error,omitempty"`
	Blob  *Blob  `json:"blob,omitempty"`

	result *Blob
	polls  int
}

func (f *Fake) uploadVideo(r *http.Request, body []byte) answer {
	if query := r.URL.Query(); query.Get("did") != DID || query.Get("name") == "" || r.Header.Get("Content-Type") != "video/mp4" {
		return invalid("an upload needs did, name and an MP4")
	}
	blob := f.store(r, body)
	if job, known := f.videos[blob.Ref.CID]; known {
		return answer{http.StatusConflict, videoJob{ID: job.ID, DID: DID, State: job.State, Error: "already_exists"}}
	}
	job := &videoJob{ID: blob.Ref.CID, DID: DID, State: "JOB_STATE_CREATED", result: blob}
	f.videos[job.ID] = job
	return ok(job)
}

// A video is ready at the second poll.
func (f *Fake) getJobStatus(r *http.Request, _ []byte) answer {
	job, known := f.videos[r.FormValue("jobId")]
	if !known {
		return invalid("job not found")
	}
	job.State = "JOB_STATE_ENCODING"
	if job.polls++; job.polls > 1 {
		job.State, job.Blob = "JOB_STATE_COMPLETED", job.result
	}
	return ok(map[string]*videoJob{"jobStatus": job})
}
