package web

import (
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/connect"
	"postern/platforms"
)

func (s *site) routeAccounts() {
	s.page(inWorkspace+"/accounts", people, s.showAccounts)
	s.form(inWorkspace+"/accounts/{id}/remove", people, s.removeAccount, s.showAccounts)
}

type accountRow struct {
	accountView
	NeedsLogin bool
	// Ends is when its access does, if nothing can renew it.
	Ends db.Time
}

func (s *site) showAccounts(v *visit) error {
	accounts, err := app.ListAccounts.Do(v.r.Context(), v.call, app.None{})
	if err != nil {
		return err
	}
	page := struct {
		Accounts []accountRow
		Networks platforms.Networks
	}{Networks: s.Networks}
	for _, account := range accounts {
		row := accountRow{accountView: s.viewAccount(account)}
		if network := s.Networks.Find(account.Network); network != nil {
			row.NeedsLogin = connect.NeedsLogin(network)
			if network.Refresh == nil {
				row.Ends = account.TokenExpiresAt
			}
		}
		page.Accounts = append(page.Accounts, row)
	}
	return v.render("accounts", page)
}

func (s *site) removeAccount(v *visit) error {
	removed, err := app.RemoveAccount.Do(v.r.Context(), v.call, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/accounts", fmt.Sprintf("The account is removed. Waiting posts cancelled: %d.", len(removed.Cancelled)))
}
