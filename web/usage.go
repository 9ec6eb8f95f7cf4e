package web

import (
	"errors"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/internal/service/media"
	"postern/internal/service/posts"
)

func (s *site) routeUsage() { s.page(inWorkspace+"/usage", people, s.showUsage) }

type usagePage struct {
	Plan            access.Plan
	Stored          int64
	Accounts        int
	Renews          db.Time
	Calls, Networks []gauge
}

// gauge is an amount used. Most is zero where there is no limit.
type gauge struct {
	Label      string
	Used, Most int
}

func (s *site) showUsage(v *visit) error {
	page := usagePage{Plan: access.PlanOf(v.Workspace), Renews: db.At(app.MonthEnd())}
	usage, usageErr := s.Store.Usage(v.Workspace.ID, app.Month())
	accounts, accountsErr := v.accounts()
	stored, storedErr := media.StoredBytes(s.Store.Reader, v.Workspace.ID)
	if err := errors.Join(usageErr, accountsErr, storedErr); err != nil {
		return err
	}
	page.Stored, page.Accounts = stored, len(accounts)
	calls := map[string]int{}
	for _, used := range usage {
		calls[used.Tool] = used.Calls
	}
	for _, t := range s.postTools() {
		if t.Quota > 0 && page.Plan.Metered {
			page.Calls = append(page.Calls, gauge{t.Name, calls[t.Name], t.Quota})
		} else if t.Quota > 0 {
			page.Calls = append(page.Calls, gauge{t.Name, calls[t.Name], 0})
		}
	}
	counted := map[string]bool{}
	for _, account := range accounts {
		if v.Settings.DailyCap == 0 || !account.TakesPosts || counted[account.Network] {
			continue
		}
		counted[account.Network] = true
		room, err := posts.RoomNow(s.Store.Reader, v.Caller, account.Network)
		if err != nil {
			return err
		}
		page.Networks = append(page.Networks, gauge{account.Label, v.Settings.DailyCap - room, v.Settings.DailyCap})
	}
	return v.render("usage", page)
}
