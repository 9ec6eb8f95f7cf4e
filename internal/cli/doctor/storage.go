package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/dustin/go-humanize"

	"postern/internal/lib/duration"
	"postern/internal/service/folder"
)

func (e *exam) permissions() (string, error) {
	for _, path := range []string{e.Dir, filepath.Join(e.Dir, folder.KeyFile), filepath.Join(e.Dir, folder.DatabaseFile)} {
		info, err := os.Stat(path)
		if err != nil {
			return "", err
		}
		// Windows has no such bits.
		if mode := info.Mode().Perm(); mode&0o077 != 0 && runtime.GOOS != "windows" {
			level := Fault
			// A mounted volume is often open, while the files in it are not.
			if info.IsDir() {
				level = Warning
			}
			e.found(level, fmt.Sprintf("Run: chmod go= %q", path), "%s is open to other users (mode %04o).", path, mode)
		}
	}
	if denied := e.FirstDenied(); denied != "" {
		e.found(Fault, e.PermissionsFix(), "%s", folder.SayDenied(denied))
	}
	return e.Dir + " is private, and its key is the right one.", nil
}

func (e *exam) integrity() (string, error) {
	if err := e.Store.CheckIntegrity(); err != nil {
		e.found(Fault, "Stop Postern and run postern restore --force with a backup, or with a file in "+e.SnapshotDir()+".",
			"The database is damaged: %v.", err)
		return "", nil
	}
	files, err := e.Store.StoredFiles("")
	var missing []string
	for _, file := range files {
		if !folder.Intact(e.MediaFile(file.Path), file.Size) {
			missing = append(missing, file.Path)
		}
	}
	if len(missing) > 0 {
		e.found(Warning, "Copy them from the media folder of a backup, or attach them to their posts again.",
			"Media files are missing: %d, such as %s.", len(missing), missing[0])
	}
	return "The database is sound, and every media file is there.", err
}

// Below this, even small writes may soon fail.
const leastFree = 64 << 20

func (e *exam) freeSpace() (string, error) {
	free, err := e.FreeBytes()
	if err != nil {
		return "", err
	}
	database, err := os.Stat(filepath.Join(e.Dir, folder.DatabaseFile))
	if err != nil {
		return "", err
	}
	// A snapshot needs room for a copy of the database and for its archive.
	wanted := uint64(max(0, leastFree+2*database.Size()+e.Settings.Latest().MaxVideoBytes))
	const fix = "Make room on that disk."
	switch left := humanize.IBytes(free); {
	case free < leastFree:
		e.found(Fault, fix, "Only %s is free. With a full disk no post can be stored or sent.", left)
	case free < wanted:
		e.found(Warning, fix, "%s is free, and a snapshot and the largest video need %s.", left, humanize.IBytes(wanted))
	}
	return humanize.IBytes(free) + " is free.", nil
}

func (e *exam) snapshots() (string, error) {
	snapshots := e.Snapshots()
	if len(snapshots) == 0 || time.Since(snapshots[0].Made) > 2*duration.Day {
		e.found(Warning, "Keep postern serve running; if it is, its log says why. Or run postern backup FILE.",
			"There is no snapshot from the last two days.")
		return "", nil
	}
	return "The newest is " + snapshots[0].File + ".", nil
}

func (e *exam) replaced() (string, error) {
	for _, aside := range e.Replaced() {
		e.found(Warning, "Delete it once you no longer need it. Postern never does.",
			"%s (%s) has the posts, media and key that a restore replaced.", aside.Dir, humanize.IBytes(aside.Bytes()))
	}
	return "No restore has left any.", nil
}
