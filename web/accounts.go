package web

import (
	"fmt"

	"postern/db"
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
	accounts, err := v.accounts()
	if err != nil {
		return err
	}
	page := struct {
		Accounts []accountRow
		Networks platforms.Networks
	}{Networks: s.Networks}
	for _, account := range accounts {
		row := accountRow{accountView: account}
		if network := s.Networks.Find(account.Network); network != nil {
			if row.NeedsLogin = connect.NeedsLogin(network); network.Refresh == nil {
				row.Ends = account.TokenExpiresAt
			}
		}
		page.Accounts = append(page.Accounts, row)
	}
	return v.render("accounts", page)
}

func (s *site) removeAccount(v *visit) error {
	var cancelled []string
	err := v.change("remove_account", subject{ID: v.r.PathValue("id")}, func(tx *db.Tx) (err error) {
		cancelled, err = s.Posts.RemoveAccount(tx, v.Caller, v.r.PathValue("id"))
		return err
	})
	if err != nil {
		return err
	}
	return v.done(v.Base()+"/accounts", fmt.Sprintf("The account is removed. Waiting posts cancelled: %d.", len(cancelled)))
}
