package scheduler

import (
	"context"
	"errors"
	"time"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/media"
	"postern/internal/service/posts"
	"postern/server/tool"
)

const overviewRows = 5

type overview struct {
	Now         db.Time        `json:"now"`
	LocalTime   string         `json:"local_time"`
	Weekday     string         `json:"weekday"`
	Timezone    *string        `json:"timezone"`
	Workspace   string         `json:"workspace"`
	Access      string         `json:"access"`
	Paused      bool           `json:"paused"`
	PauseReason string         `json:"pause_reason,omitempty"`
	Hold        string         `json:"hold"`
	Serving     bool           `json:"serve_running"`
	DailyCap    int            `json:"daily_cap"`
	CapLeft     map[string]int `json:"posts_left_now,omitempty"`
	QuotaLeft   map[string]int `json:"monthly_calls_left,omitempty"`
	Next        []app.Listed   `json:"next"`
	Attention   attention      `json:"needs_attention"`
	Notes       []string       `json:"notes,omitempty"`
}

type attention struct {
	Drafts      group            `json:"drafts"`
	Failed      group            `json:"failed"`
	Unconfirmed group            `json:"unconfirmed"`
	Stuck       group            `json:"stuck"`
	Reconnect   []app.AccountRef `json:"accounts_to_reconnect"`
}

type group struct {
	Count int          `json:"count"`
	First []app.Listed `json:"first,omitempty"`
}

func (s *scheduler) getOverview() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "get_overview", Title: "Get an overview", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "Start here. Gives today's date and time, the workspace's time zone, your access, the limits left, the next posts to go out, and what needs attention: drafts, posts that are failed, unconfirmed or stuck (15 minutes late), and accounts to reconnect.",
	}, func(_ context.Context, call *app.Call, _ struct{}) (overview, error) {
		values, now := call.Settings, time.Now().UTC()
		out := overview{
			Now: db.At(now.Truncate(time.Second)), LocalTime: when.Local(now, values.Zone), Weekday: now.Weekday().String(), Workspace: call.Workspace.Name,
			Access: call.Level.String(), Paused: values.Paused, Hold: duration.Format(values.Hold), Serving: s.Serving(), DailyCap: values.DailyCap,
		}
		out.PauseReason = values.PauseReason()
		if values.Zone != nil {
			out.Timezone, out.Weekday = new(values.Zone.String()), now.In(values.Zone).Weekday().String()
		} else {
			out.Notes = append(out.Notes, "The workspace has no time zone, so local_time is UTC. Ask the user for theirs, and give times with an offset or with timezone.")
		}
		if call.Level == access.Draft {
			out.Notes = append(out.Notes, "With draft access, your posts wait for a person's approval.")
		}
		if !out.Serving {
			out.Notes = append(out.Notes, "postern serve is not running, so posts go out only while a stdio agent is.")
		}
		next, err := posts.List(s.Store.Reader, call.Caller, posts.Query{Statuses: []db.Status{db.Scheduled}, Limit: overviewRows})
		if err != nil {
			return out, err
		}
		out.Next = app.ShowPage(app.Shorten(next))
		return out, errors.Join(s.fillAttention(call, &out), s.fillCap(call, &out), s.fillQuota(call, &out))
	})
}

func (s *scheduler) fillAttention(call *app.Call, out *overview) error {
	needs, err := s.Posts.Attention(call.Caller)
	if err != nil {
		return err
	}
	show := func(g posts.Group) group { return group{g.Count, app.ShowPage(app.Shorten(g.Page))} }
	out.Attention = attention{
		Drafts: show(needs.Drafts), Failed: show(needs.Failed), Unconfirmed: show(needs.Unconfirmed), Stuck: show(needs.Stuck),
		Reconnect: []app.AccountRef{},
	}
	for _, account := range needs.Reconnect {
		out.Attention.Reconnect = append(out.Attention.Reconnect, app.RefTo(account))
	}
	return nil
}

func (s *scheduler) fillCap(call *app.Call, out *overview) error {
	all, err := s.Store.Accounts(call.Scope())
	if err != nil {
		return err
	}
	out.CapLeft = map[string]int{}
	for _, account := range all {
		if _, counted := out.CapLeft[account.Network]; !counted && out.DailyCap > 0 {
			if out.CapLeft[account.Network], err = posts.RoomNow(s.Store.Reader, call.Caller, account.Network); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *scheduler) fillQuota(call *app.Call, out *overview) error {
	if !access.PlanOf(call.Workspace).Metered {
		return nil
	}
	used, err := s.usage(call)
	out.QuotaLeft = s.quotas()
	for name, quota := range out.QuotaLeft {
		out.QuotaLeft[name] = max(0, quota-used[name])
	}
	return err
}

func (s *scheduler) usage(call *app.Call) (map[string]int, error) {
	rows, err := s.Store.Usage(call.Workspace.ID, app.Month())
	used := map[string]int{}
	for _, row := range rows {
		used[row.Tool] = row.Calls
	}
	return used, err
}

func (s *scheduler) quotas() map[string]int {
	quotas := map[string]int{}
	for _, t := range s.tools {
		if t.Quota > 0 {
			quotas[t.Name] = t.Quota
		}
	}
	return quotas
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
	Plan      string    `json:"plan"`
	Label     string    `json:"plan_label"`
	Status    db.Status `json:"status"`
	Start     db.Time   `json:"start_date"`
	PeriodEnd db.Time   `json:"current_period_end"`
}

func (s *scheduler) listBillingSummary() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "list_billing_summary", Title: "Show the plan and usage", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "Show the workspace's plan, this month's calls of the tools that have quotas, and the storage used. monthly_limits is absent where there are none. The operator sets the plan; nothing is billed.",
	}, func(_ context.Context, call *app.Call, _ struct{}) (out billing, err error) {
		plan := access.PlanOf(call.Workspace)
		out.Period, out.CapBytes = app.Month(), plan.StorageBytes
		if plan != access.Plans[0] {
			out.Subscription = &subscription{plan.Name, plan.Label, "active", call.Workspace.CreatedAt, db.At(app.MonthEnd())}
		}
		if plan.Metered {
			out.Limits = s.quotas()
		}
		if out.Usage, err = s.usage(call); err != nil {
			return out, err
		}
		out.UsedBytes, err = media.StoredBytes(s.Store.Reader, call.Workspace.ID)
		return out, err
	})
}
