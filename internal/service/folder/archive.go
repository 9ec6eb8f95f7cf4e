package folder

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
)

// Archive is a zip file that is being written.
type Archive struct {
	ctx context.Context
	zip *zip.Writer
}

// WriteArchive makes a zip file that only its owner can read. It replaces no file, and leaves none if fill fails.
func WriteArchive(ctx context.Context, name string, fill func(Archive) error) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fault.New(fault.Conflict, "%s exists already. Nothing was written. Name a new file.", name)
	} else if err != nil {
		return fault.New(fault.Invalid, "The file cannot be made: %v.", err)
	}
	archive := Archive{ctx, zip.NewWriter(file)}
	if err = fill(archive); err == nil {
		err = errors.Join(archive.zip.Close(), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(name))
	}
	return syncParent(name)
}

// Create begins a compressed entry.
func (a Archive) Create(name string) (io.Writer, error) { return a.create(name, zip.Deflate) }

func (a Archive) create(name string, method uint16) (io.Writer, error) {
	if err := a.ctx.Err(); err != nil {
		return nil, err
	}
	header := &zip.FileHeader{Name: name, Method: method, Modified: time.Now()}
	header.SetMode(0o600)
	return a.zip.CreateHeader(header)
}

// AddJSON adds an entry that holds a value.
func (a Archive) AddJSON(name string, value any) error {
	entry, err := a.Create(name)
	if err != nil {
		return err
	}
	return json.NewEncoder(entry).Encode(value)
}

func (a Archive) addFile(from fs.FS, name string, method uint16) error {
	file, err := from.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	entry, err := a.create(name, method)
	if err == nil {
		_, err = io.Copy(entry, interruptible{a.ctx, file})
	}
	return err
}

// AddMedia adds and counts a folder's stored files, and lists those that are not whole on disk.
// One that Postern has deleted meanwhile is neither.
func (a Archive) AddMedia(f *Folder, files []db.StoredFile) (added int, missing []string, err error) {
	for _, file := range files {
		if Intact(f.MediaFile(file.Path), file.Size) {
			// Pictures and videos are compressed already.
			err := a.addFile(os.DirFS(f.Dir), path.Join(mediaName, file.Path), zip.Store)
			if err == nil {
				added++
				continue
			}
			unreadable := errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission)
			if !unreadable {
				return 0, nil, err
			}
		}
		if _, err := f.Store.Media(path.Dir(file.Path), file.Path); err == nil {
			missing = append(missing, file.Path)
		} else if !errors.Is(err, db.ErrNotFound) {
			return 0, nil, err
		}
	}
	return added, missing, nil
}

// interruptible stops a long copy when its context ends.
type interruptible struct {
	ctx context.Context
	io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.Reader.Read(p)
}
