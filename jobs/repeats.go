package jobs

import (
	"context"
	"time"

	"postern/internal/app"
)

func repeatChores(c *app.App) []chore {
	return []chore{{"repeat", 10 * time.Second, func(context.Context) error { return c.Posts.ContinueRepeats() }}}
}
