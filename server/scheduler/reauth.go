package scheduler

import (
	"context"

	"postern/internal/app"
	"postern/internal/lib/duration"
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

func (s *scheduler) requestAccountReauthLink() *tool.Tool {
	type arguments struct {
		AccountID string `json:"social_account_id" doc:"The account's id, from list_connections with include_unavailable." arg:"required,aka=account|account_id"`
	}
	return tool.Around(app.RequestReconnectLink, tool.Spec{
		Title: "Get a reconnect link", Hints: tool.Hints{ReadOnly: true, OpenWorld: true},
		Doc: "Get a link with which an account's owner connects it again after its token has expired. " +
			"Give the link to the user to open in a browser. The account keeps its id and its queued posts.",
	}, func(ctx context.Context, call *app.Call, in arguments) (reauthOut, error) {
		link, err := app.RequestReconnectLink.Do(ctx, call, in.AccountID)
		if err != nil {
			return reauthOut{}, err
		}
		account := link.Account
		message := "Have the account's owner open reauth_url in a browser within " + duration.Format(connect.LinkLifetime) +
			". It connects this account and no other."
		if network := call.App.Networks.Find(account.Network); network != nil && !connect.NeedsLogin(network) {
			message = "This account has no sign-in, so it never needs to be connected again. There is nothing to do."
		} else if account.Available() {
			message = "The account still works, so this is optional. " + message
		}
		return reauthOut{account.ID, account.Network, app.RefTo(account).DisplayName, account.Available(), link.URL, message}, nil
	})
}
