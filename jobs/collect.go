package jobs

import (
	"time"

	"postern/internal/app"
)

// An account gets one batch a minute, which leaves its rate limits to posting.
func collectChores(c *app.App) []chore {
	figures := c.Analytics
	return []chore{
		accountChore(c, "collect", time.Minute, figures.Due, figures.Collect),
		{"sweep figures", time.Hour, figures.Sweep},
	}
}
