package scheduler

import (
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/server/tool"
)

func (s *scheduler) getOverview() *tool.Tool {
	return tool.Of(app.GetOverview, tool.Spec{
		Title: "Get an overview", Hints: tool.Hints{ReadOnly: true},
		Doc: "Start here. Gives today's date and time, the workspace's time zone, your access, the limits left, " +
			"the next posts to go out, and what needs attention: drafts, " +
			"posts that are failed, unconfirmed or stuck (15 minutes late), and accounts to reconnect.",
	}, func(struct{}) app.None { return app.None{} })
}

type billing struct {
	Subscription *subscription  `json:"subscription"`
	Usage        map[string]int `json:"usage_this_month"`
	Limits       map[string]int `json:"monthly_limits,omitempty"`
	Period       string         `json:"period"`
	UsedBytes    int64          `json:"storage_used_bytes"`
	CapBytes     int64          `json:"storage_cap_bytes"`
}

type subscription struct {
	Plan      string  `json:"plan"`
	Label     string  `json:"plan_label"`
	Status    string  `json:"status"`
	Start     db.Time `json:"start_date"`
	PeriodEnd db.Time `json:"current_period_end"`
}

func (s *scheduler) listBillingSummary() *tool.Tool {
	return tool.Around(app.GetUsage, tool.Spec{
		Title: "Show the plan and usage", Hints: tool.Hints{ReadOnly: true},
		Doc: "Show the workspace's plan, this month's calls of the tools that have quotas, and the storage used. " +
			"monthly_limits is absent where there are none. The operator sets the plan; nothing is billed.",
	}, func(ctx context.Context, call *app.Call, _ struct{}) (billing, error) {
		usage, err := app.GetUsage.Do(ctx, call, app.None{})
		plan := usage.Plan
		out := billing{Usage: usage.Calls, Period: app.Month(), UsedBytes: usage.StoredBytes, CapBytes: plan.StorageBytes}
		if plan != access.Plans[0] {
			out.Subscription = &subscription{plan.Name, plan.Label, "active", call.Workspace.CreatedAt, db.At(app.MonthEnd())}
		}
		if plan.Metered {
			out.Limits = usage.Quotas
		}
		return out, err
	})
}
