package scheduler

import (
	"context"
	"slices"

	"postern/internal/app"
	"postern/internal/service/access"
	"postern/server/tool"
)

func (s *scheduler) listConnections() *tool.Tool {
	type arguments struct {
		IncludeUnavailable bool   `json:"include_unavailable" doc:"Also list the accounts that must be connected again."`
		Platform           string `json:"platform" doc:"Only this platform." arg:"choices=platform,aka=network"`
	}
	return tool.New(tool.Spec{
		Name: "list_connections", Title: "List accounts", Needs: access.Read, Hints: tool.Hints{ReadOnly: true}, Choices: s.choices,
		Doc: "List the social accounts that you can post to. id is the social_account_id of the other tools. accepts says what a post to that account can have: lengths, images, video, a thread, a first comment and options. Images are converted and shrunk to fit, never cropped.",
	}, func(_ context.Context, call *app.Call, in arguments) ([]app.Connection, error) {
		all, err := call.Reader.Accounts(call.Scope())
		rows := make([]app.Connection, 0, len(all))
		for _, account := range all {
			wanted := slices.Contains(s.choices["platform"], account.Network) && (in.Platform == "" || in.Platform == account.Network)
			if wanted && (account.Available() || in.IncludeUnavailable) {
				rows = append(rows, app.ShowConnection(s.Networks, account))
			}
		}
		return rows, err
	})
}
