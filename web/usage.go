package web

import (
	"maps"
	"slices"

	"postern/db"
	"postern/internal/app"
)

func (s *site) routeUsage() { s.page(inWorkspace+"/usage", people, s.showUsage) }

type usagePage struct {
	app.Usage
	Renews               db.Time
	Operations, Networks []gauge
}

// gauge is an amount used. Max is zero where there is no limit.
type gauge struct {
	Label     string
	Used, Max int
}

func (s *site) showUsage(v *visit) error {
	usage, err := app.GetUsage.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	page := usagePage{Usage: usage, Renews: db.At(app.MonthEnd())}
	for _, name := range slices.Sorted(maps.Keys(usage.Quotas)) {
		used := gauge{Label: name, Used: usage.Calls[name]}
		if usage.Plan.Metered {
			used.Max = usage.Quotas[name]
		}
		page.Operations = append(page.Operations, used)
	}
	for _, network := range s.Networks {
		if left, capped := usage.PostsLeft[network.Name]; capped {
			page.Networks = append(page.Networks, gauge{network.Label, v.Settings.DailyCap - left, v.Settings.DailyCap})
		}
	}
	return v.render("usage", page)
}
