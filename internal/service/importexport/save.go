package importexport

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/folder"
	"postern/internal/service/importexport/sheet"
)

// LeftOut is the files that a saved sheet names and does not have beside it.
type LeftOut struct {
	// Swept counts those of posts that ended, which are kept only for a while.
	Swept int
	// Missing lists those that should be on disk and are not.
	Missing []string
}

// Save writes an exported sheet, and puts its files where its cells say.
// It replaces an earlier export, and nothing else.
func (s *Sheets) Save(name string, text []byte, files []string) (left LeftOut, err error) {
	if err := checkReplaceable(name); err != nil {
		return left, err
	}
	for _, stored := range slices.Compact(slices.Sorted(slices.Values(files))) {
		file, err := s.Store.Media(path.Dir(stored), stored)
		switch {
		case errors.Is(err, db.ErrNotFound):
			left.Swept++
		case err != nil:
			return left, err
		case !folder.Intact(s.Media.Folder.MediaFile(stored), file.Size):
			left.Missing = append(left.Missing, stored)
		default:
			target := filepath.Join(filepath.Dir(name), exportedMedia, path.Base(stored))
			if err := copyFile(s.Media.Folder.MediaFile(stored), target, file.SHA256); err != nil {
				return left, err
			}
		}
	}
	return left, os.WriteFile(name, text, 0o600)
}

func checkReplaceable(name string) error {
	// A pipe, a device or an empty file has nothing to lose.
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return nil //nolint:nilerr // the write reports what is wrong
	}
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(sheet.ExportStart))))
	if err == nil && !bytes.Equal(start, []byte(sheet.ExportStart)) {
		return fault.New(fault.Conflict, "%s exists already, and is not an earlier export. Nothing was written. Name a new file.", name)
	}
	return err
}

// copyFile leaves a target that has the right bytes already, and refuses one that has others.
func copyFile(source, target, sum string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return checkUnchanged(target, sum)
	} else if err != nil {
		return err
	}
	_, err = io.Copy(to, from)
	if err = errors.Join(err, to.Close()); err != nil {
		return errors.Join(err, os.Remove(target))
	}
	return nil
}

func checkUnchanged(name, sum string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return err
	}
	if hex.EncodeToString(hash.Sum(nil)) != sum {
		return fault.New(fault.Conflict, "%s exists already with other content. The sheet was not written. Export to another folder.", name)
	}
	return nil
}
