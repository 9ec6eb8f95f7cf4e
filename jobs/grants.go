package jobs

import (
	"context"
	"time"

	"postern/internal/app"
	"postern/internal/service/grants"
)

func grantChores(c *app.App) []chore {
	return []chore{{"sweep grants", time.Hour, func(ctx context.Context) error { return grants.Sweep(ctx, c.Store) }}}
}
