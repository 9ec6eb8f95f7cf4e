package folder

import (
	"errors"
	"os"
	"regexp"
	"slices"
	"time"

	"postern/internal/lib/duration"
)

const (
	scratchName     = "scratch"
	partialSnapshot = "snapshot"
)

var (
	scratchDirName = regexp.MustCompile(`^(\d{8}T\d{6}Z)-\d+$`)
	// scratchEntry is all that a backup, a snapshot or a restore puts in its scratch folder.
	scratchEntry = regexp.MustCompile(`^(postern\.db(-wal|-shm|-journal)?|secret\.key|snapshots?|media|locks|scratch)$`)
)

// scratch makes a folder on the data's own disk. What a crash leaves there goes with the old snapshots.
func (f *Folder) scratch() (string, error) {
	if err := os.MkdirAll(f.path(scratchName), 0o700); err != nil {
		return "", err
	}
	return os.MkdirTemp(f.path(scratchName), time.Now().UTC().Format(stampLayout)+"-")
}

func (f *Folder) sweepScratch() (err error) {
	entries, _ := os.ReadDir(f.path(scratchName)) // there is none before the first backup
	for _, entry := range entries {
		if f.abandoned(entry) {
			err = errors.Join(err, os.RemoveAll(f.path(scratchName, entry.Name())))
		}
	}
	return err
}

// abandoned reports a day-old folder that is Postern's by both its name and its contents.
func (f *Folder) abandoned(dir os.DirEntry) bool {
	match := scratchDirName.FindStringSubmatch(dir.Name())
	if match == nil || !dir.IsDir() {
		return false
	}
	made, err := time.Parse(stampLayout, match[1])
	if err != nil || time.Since(made) < duration.Day {
		return false
	}
	entries, err := os.ReadDir(f.path(scratchName, dir.Name()))
	foreign := func(entry os.DirEntry) bool { return !scratchEntry.MatchString(entry.Name()) }
	if err != nil || slices.ContainsFunc(entries, foreign) {
		return false
	}
	// Any other entry comes after one of these.
	begun := func(entry os.DirEntry) bool { return entry.Name() == DatabaseFile || entry.Name() == partialSnapshot }
	return len(entries) == 0 || slices.ContainsFunc(entries, begun)
}
