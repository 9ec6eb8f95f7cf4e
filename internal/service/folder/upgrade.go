package folder

import (
	"context"
	"errors"
	"fmt"

	"postern/db"
	"postern/internal/lib/fault"
)

func (f *Folder) openStore(ctx context.Context) (err error) {
	database := f.path(DatabaseFile)
	f.Store, err = db.Open(ctx, database)
	if errors.Is(err, db.ErrOutdated) {
		if err = f.upgrade(ctx); err == nil {
			f.Store, err = db.Open(ctx, database)
		}
	}
	if db.Damaged(err) {
		return fault.New(fault.Conflict, "%s is damaged: %v. Nothing was changed. Run postern restore --force with a backup, or with a file in %s.", database, err, f.SnapshotDir())
	}
	return err
}

// upgrade changes nothing until the key is known to be right and a snapshot is on disk.
func (f *Folder) upgrade(ctx context.Context) error {
	unlock, err := f.alone("The database must be upgraded, and an older Postern still has it open.")
	if err != nil {
		return err
	}
	defer unlock()
	old, err := f.Database()
	if err != nil {
		return err
	}
	switch err := errors.Join(f.checkKey(old.Reader), old.Close()); {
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
	return nil
}

// alone refuses, for the reason given, unless no one has the folder open.
func (f *Folder) alone(reason string) (unlock func(), err error) {
	lock := f.FileLock("use")
	taken, err := lock.TryLock()
	if err == nil && !taken {
		err = fault.New(fault.Conflict, "%s Nothing was changed. Stop postern serve, and the agents that run postern stdio, and try again.", reason)
	}
	return func() { _ = lock.Close() }, err
}
