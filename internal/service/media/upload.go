package media

import (
	"errors"
	"io"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
	"postern/internal/service/access"
	"postern/internal/service/settings"
	"postern/platforms"
)

// UploadLifetime is how long an upload token works.
const UploadLifetime = 2 * time.Hour

// Upload is the right to store one file, once.
type Upload struct{ Path, Token, Type string }

// Promise reserves room for a file and returns the token that uploads it.
func Promise(tx *db.Tx, caller access.Caller, mimeType string, bytes int64) (Upload, error) {
	workspace := caller.Workspace
	declared := strings.NewReplacer("video/mov", platforms.QuickTime, "image/jpg", platforms.JPEG).Replace(strings.ToLower(strings.TrimSpace(mimeType)))
	if platforms.Extension(declared) == "" {
		return Upload{}, fault.New(fault.Invalid, "content_type: %s cannot be posted. Use image/jpeg, image/png, image/gif, image/webp, video/mp4, video/quicktime or video/webm.", fault.Quote(mimeType))
	}
	if limit, tooLarge := sizeLimit(caller.Settings, declared); bytes > limit {
		return Upload{}, fault.New(fault.TooLarge, "size_bytes: %v", tooLarge)
	}
	if err := checkRoom(tx.Reader, workspace, caller.AgentID(), bytes); err != nil {
		return Upload{}, err
	}
	upload := Upload{Path: newPath(workspace.ID, declared), Token: secret.RandomHex(32), Type: declared}
	return upload, tx.AddMedia(db.Media{
		Path: upload.Path, WorkspaceID: workspace.ID, Type: declared, Size: bytes, UploadHash: secret.Hash(upload.Token), CreatedAt: db.Now(),
		ChargedTo: caller.AgentID(),
	})
}

// Upload stores the file that a token was promised for. A refused file leaves the token good for another try.
func (l *Library) Upload(values *settings.Values, token string, content io.Reader, announced int64) (db.Media, error) {
	promised, err := awaited(l.Folder.Store.Reader, token)
	if err != nil {
		return db.Media{}, err
	}
	if _, busy := l.uploading.LoadOrStore(token, true); busy {
		return db.Media{}, fault.New(fault.Conflict, "Another upload to this URL is under way.")
	}
	defer l.uploading.Delete(token)

	overDeclared := fault.New(fault.TooLarge, "The file is larger than the %d bytes that were declared. Nothing was stored; request another upload URL with its true size_bytes.", promised.Size)
	if announced > promised.Size {
		return db.Media{}, overDeclared
	}
	received, err := l.Receive(values, &capped{content, promised.Size, overDeclared}, announced)
	if err != nil {
		return db.Media{}, err
	}
	defer received.Discard()
	if isVideo(received.Type) != isVideo(promised.Type) {
		return db.Media{}, fault.New(fault.Invalid, "The file's bytes are %s, but %s was declared. Nothing was stored; request another upload URL with its true content_type.", received.Type, promised.Type)
	}
	received.Path = promised.Path
	received.ChargedTo = promised.ChargedTo
	err = l.Folder.Store.Write(func(tx *db.Tx) error {
		if _, err := awaited(tx.Reader, token); err != nil {
			return err
		}
		workspace, err := tx.Workspace(promised.WorkspaceID)
		if err != nil {
			return err
		}
		if _, err := tx.DeleteUnusedMedia(promised.Path, db.MediaKeep{}); err != nil {
			return err
		}
		return l.Keep(tx, workspace, received)
	})
	return received.Media, err
}

func awaited(r db.Reader, token string) (db.Media, error) {
	promised, err := r.AwaitedUpload(secret.Hash(token))
	if errors.Is(err, db.ErrNotFound) || err == nil && promised.CreatedAt.Add(UploadLifetime) < db.Now() {
		return promised, fault.New(fault.Denied, "This upload URL is unknown, used or expired. Call request_upload_url for another.")
	}
	return promised, err
}

type capped struct {
	content io.Reader
	left    int64
	over    error
}

func (c *capped) Read(buffer []byte) (int, error) {
	n, err := c.content.Read(buffer)
	if c.left -= int64(n); c.left < 0 {
		return 0, c.over
	}
	return n, err
}
