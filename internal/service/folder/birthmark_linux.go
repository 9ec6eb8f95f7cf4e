package folder

import (
	"golang.org/x/sys/unix"

	"postern/db"
)

const zfsMagic = 0x2fc12fc1

func birthmark(file string) (mark db.Birthmark) {
	var system unix.Statfs_t
	if unix.Statfs(file, &system) != nil {
		return mark
	}
	switch uint32(system.Type) { //nolint:gosec // the magic numbers have 32 bits
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.F2FS_SUPER_MAGIC, unix.TMPFS_MAGIC, zfsMagic:
		var stat unix.Stat_t
		if unix.Stat(file, &stat) == nil {
			mark.Inode = int64(stat.Ino) //nolint:gosec // it is only compared
		}
	case unix.OVERLAYFS_SUPER_MAGIC:
		// Its inode numbers may change with each mount. The time is that of the file beneath.
	default:
		// FAT, FUSE and the shares of virtual machines may make up both.
		return mark
	}
	var stat unix.Statx_t
	if err := unix.Statx(unix.AT_FDCWD, file, 0, unix.STATX_BTIME, &stat); err == nil && stat.Mask&unix.STATX_BTIME != 0 {
		mark.Born = stat.Btime.Sec*1e9 + int64(stat.Btime.Nsec)
	}
	return mark
}
