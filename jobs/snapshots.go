package jobs

import (
	"time"

	"postern/internal/app"
)

// Only serve takes them: an agent waits for stdio to start and to stop.
func snapshotChores(c *app.App) []chore {
	if !c.IsServe {
		return nil
	}
	return []chore{{"snapshot", time.Hour, c.KeepSnapshots}}
}
