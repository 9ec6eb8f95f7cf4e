package folder

import (
	"golang.org/x/sys/unix"

	"postern/db"
)

// The birth time is left out, since here a copy may keep it and touch may change it.
func birthmark(file string) db.Birthmark {
	var system unix.Statfs_t
	var stat unix.Stat_t
	if unix.Statfs(file, &system) != nil || unix.Stat(file, &stat) != nil {
		return db.Birthmark{}
	}
	if kind := unix.ByteSliceToString(system.Fstypename[:]); kind != "apfs" && kind != "hfs" {
		return db.Birthmark{}
	}
	return db.Birthmark{Inode: int64(stat.Ino)} //nolint:gosec // it is only compared
}
