package jobs

import (
	"context"
	"errors"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/audit"
)

func sweepChores(c *app.App) []chore {
	return []chore{{"sweep", time.Hour, func(ctx context.Context) error { return sweep(ctx, c) }}}
}

func sweep(ctx context.Context, c *app.App) error {
	before := db.Now().Add(-audit.Retention)
	return errors.Join(
		c.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepAudit(before) }),
		c.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepSessions(before) }),
		c.Media.Sweep(ctx),
	)
}
