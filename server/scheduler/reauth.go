package scheduler

import (
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/duration"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/connect"
	"postern/server/tool"
)

type reauthOut struct {
	AccountID   string `json:"account_id"`
	Platform    string `json:"platform"`
	DisplayName string `json:"display_name"`
	Available   bool   `json:"is_available"`
	URL         string `json:"reauth_url"`
	Message     string `json:"message"`
}

func (s *scheduler) reauthLink(call *app.Call, account db.Account) (string, error) {
	base, err := s.address(call, "A reconnect link", "have a person run: "+accounts.AddCommand(s.Store.Reader, account.WorkspaceID, account.Network))
	if err != nil {
		return "", err
	}
	return base + s.App.Connector.Link(call.Caller, account), nil
}

func (s *scheduler) requestAccountReauthLink() *tool.Tool {
	type arguments struct {
		AccountID string `json:"social_account_id" doc:"The account's id, from list_connections with include_unavailable." arg:"required,aka=account|account_id"`
	}
	return tool.New(tool.Spec{
		Name: "request_account_reauth_link", Title: "Get a reconnect link", Needs: access.Read, Hints: tool.Hints{ReadOnly: true, OpenWorld: true},
		Doc: "Get a link with which an account's owner connects it again after its token has expired. Give the link to the user to open in a browser. The account keeps its id and its queued posts.",
	}, func(_ context.Context, call *app.Call, in arguments) (reauthOut, error) {
		account, err := accounts.Get(s.Store.Reader, call.Scope(), in.AccountID)
		if err != nil {
			return reauthOut{}, err
		}
		link, err := s.reauthLink(call, account)
		message := "Have the account's owner open reauth_url in a browser within " + duration.Format(connect.LinkLifetime) + ". It connects this account and no other."
		if network := s.Networks.Find(account.Network); network != nil && !connect.NeedsLogin(network) {
			message = "This account has no sign-in, so it never needs to be connected again. There is nothing to do."
		} else if account.Available() {
			message = "The account still works, so this is optional. " + message
		}
		return reauthOut{account.ID, account.Network, app.RefTo(account).DisplayName, account.Available(), link, message}, err
	})
}
