package folder

import (
	"os"

	"golang.org/x/sys/windows"

	"postern/db"
)

// Only NTFS keeps a file's id for life. The creation time is left out, since any program may set it.
func birthmark(name string) db.Birthmark {
	file, err := os.Open(name)
	if err != nil {
		return db.Birthmark{}
	}
	defer file.Close()
	handle := windows.Handle(file.Fd())
	var kind [windows.MAX_PATH + 1]uint16
	err = windows.GetVolumeInformationByHandle(handle, nil, 0, nil, nil, nil, &kind[0], uint32(len(kind)))
	if err != nil || windows.UTF16ToString(kind[:]) != "NTFS" {
		return db.Birthmark{}
	}
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(handle, &info) != nil {
		return db.Birthmark{}
	}
	return db.Birthmark{Inode: int64(info.FileIndexHigh)<<32 | int64(info.FileIndexLow)}
}
