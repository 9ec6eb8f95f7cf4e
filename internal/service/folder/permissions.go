package folder

import (
	"fmt"
	"io/fs"
	"path/filepath"

	"postern/internal/lib/fault"
)

// checkPermissions covers the parts without which the folder cannot be opened.
func (f *Folder) checkPermissions() error {
	for _, name := range []string{"", DatabaseFile, DatabaseFile + "-wal", DatabaseFile + "-shm", KeyFile, "locks"} {
		mustWrite := name != KeyFile && name != ""
		if path := f.path(name); isDenied(path, mustWrite) {
			return fault.New(fault.Denied, "%s Nothing was changed. %s", SayDenied(path), f.PermissionsFix())
		}
	}
	return nil
}

// FirstDenied is a file that this user may not read, or a folder that they may not write in, or "" if there is none.
func (f *Folder) FirstDenied() (denied string) {
	_ = filepath.WalkDir(f.Dir, func(path string, entry fs.DirEntry, err error) error { // it gives no error
		// A file system keeps this at its top, for root alone.
		if err == nil && entry.Name() == "lost+found" {
			return fs.SkipDir
		}
		if err == nil && isDenied(path, entry.IsDir()) {
			denied = path
			return fs.SkipAll
		}
		return nil
	})
	return denied
}

// SayDenied is the sentence for such a path.
func SayDenied(path string) string { return "This user has no permission to use " + path + "." }

// PermissionsFix is what to do about it.
func (f *Folder) PermissionsFix() string {
	return fmt.Sprintf(`Run Postern as the folder's owner, or take the folder over: sudo chown -R "$(id -un)" %[1]q && chmod -R u+rwX %[1]q`, f.Dir)
}
