package jobs

import (
	"time"

	"postern/internal/app"
)

func tenantChores(c *app.App) []chore {
	return []chore{{"sweep tenants' figures", time.Hour, c.Tenants.Sweep}}
}
