package folder

import (
	"archive/zip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"postern/db"
)

const (
	manifestFile = "backup.json"
	backupFormat = 1
)

// Manifest describes a backup.
type Manifest struct {
	Format int `json:"format"`
	// Made is from just before the database was read, so that nothing later is in it.
	Made  time.Time `json:"made_at"`
	Files int       `json:"media_files"`
	// Missing lists the files that the database names and the disk lacked. The backup does not store the list.
	Missing []string `json:"-"`
}

// Backup writes the database, the key and the media to a new file, while others work.
func (f *Folder) Backup(ctx context.Context, name string) (Manifest, error) {
	return f.backup(ctx, name, true)
}

func (f *Folder) backup(ctx context.Context, name string, withMedia bool) (Manifest, error) {
	manifest := Manifest{Format: backupFormat, Made: time.Now().UTC()}
	scratch, err := f.scratch()
	if err != nil {
		return manifest, err
	}
	defer os.RemoveAll(scratch)
	err = WriteArchive(ctx, name, func(archive Archive) error {
		copied := filepath.Join(scratch, DatabaseFile)
		if err := withFile(f.path(DatabaseFile), func(live *db.File) error { return live.CopyTo(ctx, copied) }); err != nil {
			return err
		}
		if withMedia {
			err := withFile(copied, func(file *db.File) error {
				files, err := file.StoredFiles("")
				if err == nil {
					manifest.Files, manifest.Missing, err = archive.AddMedia(f, files)
				}
				return err
			})
			if err != nil {
				return err
			}
		}
		return errors.Join(
			archive.addFile(os.DirFS(scratch), DatabaseFile, zip.Deflate),
			archive.addFile(os.DirFS(f.Dir), KeyFile, zip.Store),
			archive.AddJSON(manifestFile, manifest),
		)
	})
	return manifest, err
}

func withFile(path string, do func(*db.File) error) error {
	file, err := db.OpenFile(path)
	if err != nil {
		return err
	}
	return errors.Join(do(file), file.Close())
}
