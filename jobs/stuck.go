package jobs

import (
	"context"
	"time"

	"postern/internal/app"
	"postern/internal/service/posts"
)

func stuckChores(c *app.App) []chore {
	watch := &posts.StuckWatch{Posts: c.Posts}
	return []chore{{"find stuck posts", 20 * time.Second, func(context.Context) error { return watch.Check() }}}
}
