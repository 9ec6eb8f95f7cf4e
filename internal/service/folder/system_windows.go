package folder

import "golang.org/x/sys/windows"

// On Windows a new file takes its folder's permissions, whoever makes it.
func checkOwner(string) error { return nil }

// FreeBytes is the room left on the folder's disk.
func (f *Folder) FreeBytes() (free uint64, err error) {
	dir, err := windows.UTF16PtrFromString(f.Dir)
	if err == nil {
		err = windows.GetDiskFreeSpaceEx(dir, &free, nil, nil)
	}
	return free, err
}
