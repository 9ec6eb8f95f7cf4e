package setup

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"postern/internal/lib/fault"
)

// file is one as it was found. One that is missing has no content, and would be made private.
type file struct {
	path    string
	content []byte
	mode    fs.FileMode
	exists  bool
}

// load follows links, so that a file kept among someone's dotfiles is changed where it is.
func load(path string) (file, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return file{path: path, mode: 0o600}, nil
	}
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return file{}, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return file{}, err
	}
	if !info.Mode().IsRegular() || info.Mode()&0o200 == 0 {
		return file{}, fault.New(fault.Conflict, "It is read-only, or is not an ordinary file.")
	}
	content, err := os.ReadFile(path)
	return file{path, content, info.Mode().Perm(), true}, err
}

// shared reports that other users may read it. Windows has no such bits, and keeps a profile private.
func (f file) shared() bool { return f.mode&0o077 != 0 && runtime.GOOS != "windows" }

// changedFiles has the files that were changed, as they were before.
type changedFiles []file

// put changes a file in one step.
func (c *changedFiles) put(f file, content []byte) error {
	if f.exists && bytes.Equal(content, f.content) {
		return nil
	}
	if err := f.write(content); err != nil {
		return err
	}
	*c = append(*c, f)
	return nil
}

// undo changes back as many as it can.
func (c *changedFiles) undo() (err error) {
	for _, f := range *c {
		if f.exists {
			err = errors.Join(err, f.write(f.content))
		} else {
			err = errors.Join(err, os.Remove(f.path))
		}
	}
	return err
}

func (f file) write(content []byte) error {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return err
	}
	temporary, err := os.CreateTemp(filepath.Dir(f.path), ".postern-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	_, err = temporary.Write(content)
	if err = cmp.Or(err, temporary.Chmod(f.mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), f.path)
}
