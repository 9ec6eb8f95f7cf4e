package app

import (
	"context"
	"errors"
	"os"

	"postern/db"
	"postern/internal/lib/encryption"
	"postern/internal/service/access"
	"postern/internal/service/backups"
	"postern/internal/service/folder"
)

// BackupFile asks for a backup in a new file, which is encrypted if there are recipients.
type BackupFile struct {
	Name       string
	Recipients encryption.Recipients
}

// WriteBackup writes one.
var WriteBackup = operation(Spec{Name: "backup", Needs: access.Operator, Folder: true},
	func(ctx context.Context, call *Call, in BackupFile) (folder.Manifest, error) {
		manifest, err := call.App.Backup(ctx, in.Name, in.Recipients)
		if err != nil {
			return manifest, err
		}
		kind := "an unencrypted"
		if len(in.Recipients) > 0 {
			kind = "an encrypted"
		}
		call.Changed("Wrote %s backup to %s (media files: %d; missing: %d).", kind, in.Name, manifest.Files, len(manifest.Missing))
		if err := call.Commit(func(*db.Tx) error { return nil }); err != nil {
			// No copy of the key stays without its audit row.
			return manifest, errors.Join(err, os.Remove(in.Name))
		}
		return manifest, nil
	})

// SendBackup sends one to backup_url now.
var SendBackup = operation(Spec{Name: "backup", Needs: access.Operator, Folder: true},
	func(ctx context.Context, call *Call, _ None) (backups.Sent, error) {
		values, err := call.App.Settings.For(call.App.Store.Reader, db.FolderScope)
		if err != nil {
			return backups.Sent{}, err
		}
		sent, err := call.App.Backups.Send(ctx, values)
		if wasTried := sent.Place != ""; err != nil && wasTried && ctx.Err() == nil {
			// The caller gets the first failure, whether or not it can be recorded.
			_ = call.App.Store.Write(func(tx *db.Tx) error { return call.App.Backups.Record(tx, values, sent, err) })
		}
		if err != nil {
			return sent, err
		}
		call.Changed("%s", sent.Summary())
		return sent, call.Commit(func(tx *db.Tx) error { return call.App.Backups.Record(tx, values, sent, nil) })
	})
