package folder

import (
	"errors"

	"golang.org/x/sys/windows"
)

// On Windows a new file takes its folder's permissions, whoever makes it.
func checkOwner(string) error { return nil }

func isDenied(string, bool) bool { return false }

// openElsewhere tries to open a file with no sharing.
func openElsewhere(name string) bool {
	path, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return false
	}
	file, err := windows.CreateFile(path, windows.GENERIC_READ, 0, nil, windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err == nil {
		_ = windows.CloseHandle(file)
	}
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION)
}

// FreeBytes is the room left on the folder's disk.
func (f *Folder) FreeBytes() (free uint64, err error) {
	dir, err := windows.UTF16PtrFromString(f.Dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(dir, &free, nil, nil)
	}
	return free, err
}
