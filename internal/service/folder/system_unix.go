//go:build unix

package folder

import (
	"errors"
	"os"
	"os/user"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"

	"postern/internal/lib/fault"
)

// checkOwner keeps root from leaving files in a service's folder that the service could not read.
func checkOwner(database string) error {
	var stat syscall.Stat_t
	if os.Geteuid() != 0 || syscall.Stat(database, &stat) != nil || stat.Uid == 0 {
		return nil //nolint:nilerr // with no database there is no owner
	}
	owner := "'#" + strconv.Itoa(int(stat.Uid)) + "'"
	if known, err := user.LookupId(strconv.Itoa(int(stat.Uid))); err == nil {
		owner = known.Username
	}
	return fault.New(fault.Denied, "%s belongs to another user, who could not use the files that root would leave there. "+
		"Nothing was changed. Run: sudo -u %s postern …", database, owner)
}

// isDenied is false for a path that does not exist.
func isDenied(path string, toWrite bool) bool {
	mode := uint32(unix.R_OK)
	if toWrite {
		mode |= unix.W_OK
	}
	return errors.Is(unix.Access(path, mode), unix.EACCES)
}

// openElsewhere asks for the locks that SQLite holds on a file for as long as it is connected. It works on a damaged database too.
// Closing the file ends this process's own locks on it, so it must have none.
func openElsewhere(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	whole := syscall.Flock_t{Type: syscall.F_WRLCK}
	return syscall.FcntlFlock(file.Fd(), syscall.F_GETLK, &whole) == nil && whole.Type != syscall.F_UNLCK
}

// FreeBytes is the room left on the folder's disk.
func (f *Folder) FreeBytes() (uint64, error) {
	var stat syscall.Statfs_t
	err := syscall.Statfs(f.Dir, &stat)
	return stat.Bavail * uint64(stat.Bsize), err //nolint:gosec // a block's size is positive
}
