// Package folder is the data folder: the database, the key, the media and the locks.
package folder

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/secret"
)

// The names of what a folder holds.
const (
	DatabaseFile = "postern.db"
	KeyFile      = "secret.key"
	mediaName    = "media"
)

// Folder is an open data folder.
type Folder struct {
	Dir   string
	Store *db.Store
	Key   *secret.Key
	// IsServe is set in the serve process.
	IsServe bool
	// BeforeUpgrade is the snapshot that was taken, if Open upgraded the database.
	BeforeUpgrade string
	// Health is this process's.
	Health Health

	use *flock.Flock
}

// Open opens the folder, upgrading it if it is from an older version. The
// first time, it makes it and calls start in the transaction that begins the database.
func Open(ctx context.Context, dir string, start func(*Folder, *db.Tx) error) (*Folder, error) {
	f, unlock, err := enter(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if f.restoreInterrupted() {
		return nil, fault.New(fault.Conflict, "A restore into %s was interrupted. Run it again, with --force.", f.Dir)
	}
	if err := f.loadKey(ctx); err != nil {
		return nil, err
	}
	if err := f.openStore(ctx); err != nil {
		return nil, err
	}
	if _, err = f.use.TryRLock(); err == nil {
		err = f.begin(start)
	}
	if err != nil {
		return nil, errors.Join(err, f.Close())
	}
	return f, nil
}

// enter makes the folder if need be, and keeps others from opening it until unlock.
func enter(ctx context.Context, dir string) (f *Folder, unlock func(), err error) {
	f = new(Folder)
	if f.Dir, err = filepath.Abs(dir); err != nil {
		return nil, nil, err
	}
	if err := cmp.Or(checkOwner(f.path(DatabaseFile)), f.checkPermissions()); err != nil {
		return nil, nil, err
	}
	for _, sub := range []string{f.MediaDir(), f.path("locks")} {
		if err := os.MkdirAll(sub, 0o700); err != nil {
			return nil, nil, fault.New(fault.Unavailable, "The data folder cannot be made: %v. Name another with --data.", err)
		}
	}
	f.use = f.FileLock(useLock)
	if unlock, err = f.Lock(ctx, StartLock); err != nil {
		return nil, nil, err
	}
	if err := f.markIfArrived(); err != nil {
		unlock()
		return nil, nil, err
	}
	return f, unlock, nil
}

// Close waits for the writes that are under way.
func (f *Folder) Close() error { return errors.Join(f.Store.Close(), f.use.Close()) }

func (f *Folder) path(names ...string) string {
	return filepath.Join(append([]string{f.Dir}, names...)...)
}

// Lacking reports that dir has no database, so that Open would begin one.
func Lacking(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, DatabaseFile))
	return errors.Is(err, fs.ErrNotExist)
}

// LostDatabase reports that dir has none, and has had one.
func LostDatabase(dir string) bool { return Lacking(dir) && len((&Folder{Dir: dir}).Snapshots()) > 0 }

// Database opens a connection of its own, for work on the whole file.
func (f *Folder) Database() (*db.File, error) { return db.OpenFile(f.path(DatabaseFile)) }

func (f *Folder) loadKey(ctx context.Context) error {
	// Starting afresh would hide the loss, and in a week would have replaced every snapshot.
	if LostDatabase(f.Dir) {
		return fault.New(fault.Conflict,
			"%s is missing. Nothing was changed. Put it back, or run postern restore with a backup or with a file in %s.",
			f.path(DatabaseFile), f.SnapshotDir())
	}
	file := f.path(KeyFile)
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) {
		if exists(f.path(DatabaseFile)) {
			return fault.New(fault.Conflict, "%s is missing, and the database's credentials cannot be read without it. "+
				"Nothing was changed. Put it back from a backup.", file)
		}
		text = []byte(secret.NewKeyText())
		err = f.create(ctx, text)
	}
	if err != nil {
		return err
	}
	if f.Key, err = secret.ParseKey(string(text)); err != nil {
		return fault.New(fault.Conflict, "%s is damaged: %v. Nothing was changed. Put it back from a backup.", file, err)
	}
	return nil
}

// create closes a new folder to others, and has the key on disk before anything is sealed with it.
func (f *Folder) create(ctx context.Context, keyText []byte) error {
	if err := f.shut(); err != nil {
		return err
	}
	partial := f.path(KeyFile + "." + db.NewID())
	if err := copyToNew(ctx, partial, bytes.NewReader(keyText)); err != nil {
		return err
	}
	if err := Rename(partial, f.path(KeyFile)); err != nil {
		return err
	}
	// SQLite gives its other files the mode of this one.
	return os.WriteFile(f.path(DatabaseFile), nil, 0o600)
}

// shut keeps other users out. A mounted volume may not allow that.
func (f *Folder) shut() error {
	if err := os.Chmod(f.Dir, 0o700); !errors.Is(err, fs.ErrPermission) { //nolint:gosec // a directory
		return err
	}
	return nil
}

const keyCheckPurpose = "key check"

func (f *Folder) begin(start func(*Folder, *db.Tx) error) error {
	err := f.checkKey(f.Store.Reader)
	if !errors.Is(err, db.ErrNotFound) {
		return err
	}
	return f.Store.Write(func(tx *db.Tx) error {
		if err := tx.StartFolder(f.Key.Sign(keyCheckPurpose)); err != nil {
			return err
		}
		return start(f, tx)
	})
}

// checkKey gives db.ErrNotFound for a database that has not been begun.
func (f *Folder) checkKey(r db.Reader) error {
	stored, err := r.KeyCheck()
	if err == nil && !f.Key.Verify(stored, keyCheckPurpose) {
		return fault.New(fault.Conflict,
			"%s is not the key that this database was made with. Nothing was changed. Put the right one back from a backup.", f.path(KeyFile))
	}
	return err
}

// The names of the locks.
const (
	PublisherLock = "publisher"
	ServeLock     = "serve"
	// StartLock is held while a process opens the folder or restores it.
	StartLock = "start"
	// useLock is shared by all who have the folder open.
	useLock = "use"
)

// FileLock returns a lock that the operating system frees when its holder dies.
func (f *Folder) FileLock(name string) *flock.Flock {
	return flock.New(f.path("locks", name+".lock"))
}

// Lock waits for the named lock, which excludes other goroutines and processes alike.
func (f *Folder) Lock(ctx context.Context, name string) (unlock func(), err error) {
	lock := f.FileLock(name)
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return nil, fmt.Errorf("take the %s lock: %w", name, err)
	}
	return func() { _ = lock.Unlock() }, nil
}

// Serving reports whether serve runs on the folder, here or in another process.
func (f *Folder) Serving() bool { return f.IsServe || f.Held(ServeLock) }

// Held reports whether anyone has the named lock.
func (f *Folder) Held(name string) bool {
	// Shared, so that two who ask at once do not see each other.
	probe := f.FileLock(name)
	free, err := probe.TryRLock()
	_ = probe.Unlock()
	return err == nil && !free
}

func (f *Folder) openStore(ctx context.Context) (err error) {
	database := f.path(DatabaseFile)
	f.Store, err = db.Open(ctx, database)
	if errors.Is(err, db.ErrOutdated) {
		if err = f.upgrade(ctx); err == nil {
			f.Store, err = db.Open(ctx, database)
		}
	}
	if db.Damaged(err) {
		return fault.New(fault.Conflict,
			"%s is damaged: %v. Nothing was changed. Run postern restore --force with a backup, or with a file in %s.",
			database, err, f.SnapshotDir())
	}
	return err
}

// upgrade changes nothing until the key is known to be right and a snapshot is on disk.
func (f *Folder) upgrade(ctx context.Context) error {
	unlock, err := f.aloneForUpgrade(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	switch err := f.withDatabase(func(old *db.File) error { return f.checkKey(old.Reader) }); {
	case errors.Is(err, db.ErrNotFound): // the first start was interrupted, so there is nothing to keep
		return db.Upgrade(ctx, f.path(DatabaseFile))
	case err != nil:
		return err
	}
	snapshot, err := f.snapshot(ctx, beforeUpgrade)
	if err != nil {
		return fmt.Errorf("the database was not upgraded, since no snapshot could be taken first: %w", err)
	}
	if err := db.Upgrade(ctx, f.path(DatabaseFile)); err != nil {
		return fmt.Errorf("the upgrade failed, and the older version can restore %s: %w", snapshot, err)
	}
	f.BeforeUpgrade = snapshot
	return nil
}
