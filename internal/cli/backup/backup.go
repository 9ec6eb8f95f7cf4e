// Package backup saves a data folder, and brings it back without sending anything twice.
package backup

import (
	"context"
	"errors"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/folder"
)

// Write backs config.Dir up to a new file. A wrong folder is refused, or a
// nightly job could go on for years saving an empty one.
func Write(ctx context.Context, config app.Config, file string) (folder.Manifest, error) {
	if folder.Lacking(config.Dir) {
		return folder.Manifest{}, fault.New(fault.NotFound, "%s has no database to back up. Name the data folder with --data.", config.Dir)
	}
	c, err := app.Open(ctx, config)
	if err != nil {
		return folder.Manifest{}, err
	}
	manifest, err := c.Backup(ctx, file)
	return manifest, errors.Join(err, c.Close())
}
