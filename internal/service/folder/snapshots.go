package folder

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"postern/internal/lib/duration"
)

// The kinds of snapshot, and how long each is kept.
const (
	daily         = "daily"
	beforeUpgrade = "upgrade"

	dailyKept   = 7
	upgradeKept = 30 * duration.Day
)

const stampLayout = "20060102T150405Z"

// Snapshot is a backup without the media, kept in the folder itself.
type Snapshot struct {
	File, Kind string
	Made       time.Time
}

// SnapshotDir is where they are kept.
func (f *Folder) SnapshotDir() string { return f.path("snapshots") }

// Snapshots lists them, newest first. Files that Postern did not write as snapshots are not among them.
func (f *Folder) Snapshots() (snapshots []Snapshot) {
	entries, _ := os.ReadDir(f.SnapshotDir()) // there is none before the first snapshot
	for _, entry := range slices.Backward(entries) {
		stamp, rest, _ := strings.Cut(entry.Name(), "-")
		made, err := time.Parse(stampLayout, stamp)
		namedSo := err == nil && (rest == daily+".zip" || rest == beforeUpgrade+".zip")
		if file := filepath.Join(f.SnapshotDir(), entry.Name()); namedSo && isSnapshot(file) {
			snapshots = append(snapshots, Snapshot{file, strings.TrimSuffix(rest, ".zip"), made})
		}
	}
	return snapshots
}

// isSnapshot reports a Postern backup that has no media.
func isSnapshot(file string) bool {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return false
	}
	defer archive.Close()
	var manifest Manifest
	return manifest.read(archive) == nil && manifest.Files == 0
}

// snapshot gives the file its name only once it is whole.
func (f *Folder) snapshot(ctx context.Context, kind string) (string, error) {
	scratch, err := f.scratch()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(scratch)
	partial := filepath.Join(scratch, partialSnapshot)
	manifest, err := f.backup(ctx, partial, false)
	if err := errors.Join(err, os.MkdirAll(f.SnapshotDir(), 0o700)); err != nil {
		return "", err
	}
	name := filepath.Join(f.SnapshotDir(), manifest.Made.Format(stampLayout)+"-"+kind+".zip")
	if exists(name) && !isSnapshot(name) {
		return "", fmt.Errorf("%s is in the way, and is not a snapshot", name)
	}
	return name, Rename(partial, name)
}

// KeepSnapshots takes one if none is from the last day, and removes the old ones.
func (f *Folder) KeepSnapshots(ctx context.Context) error {
	// One from the future is the work of a wrong clock.
	recent := func(s Snapshot) bool { return s.Kind == daily && time.Since(s.Made).Abs() < duration.Day }
	err := f.sweepScratch()
	if !slices.ContainsFunc(f.Snapshots(), recent) {
		if _, failed := f.snapshot(ctx, daily); failed != nil {
			return errors.Join(err, failed)
		}
	}
	dailies := 0
	for _, snapshot := range f.Snapshots() {
		if snapshot.Kind == daily && snapshot.Made.Before(time.Now().Add(duration.Day)) {
			dailies++
		}
		if snapshot.Kind == daily && dailies > dailyKept || snapshot.Kind == beforeUpgrade && time.Since(snapshot.Made) > upgradeKept {
			err = errors.Join(err, os.Remove(snapshot.File))
		}
	}
	return err
}
