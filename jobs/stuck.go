package jobs

import (
	"context"
	"time"

	"postern/internal/core"
	"postern/internal/posts"
)

func stuckChores(c *core.Core) []chore {
	watch := &posts.StuckWatch{Posts: c.Posts}
	return []chore{{"find stuck posts", 20 * time.Second, func(context.Context) error { return watch.Check() }}}
}
