package scheduler

import (
	"postern/internal/app"
	"postern/server/tool"
)

func (s *scheduler) listConnections() *tool.Tool {
	type arguments struct {
		IncludeUnavailable bool   `json:"include_unavailable" doc:"Also list the accounts that must be connected again."`
		Platform           string `json:"platform" doc:"Only this platform." arg:"choices=platform,aka=network"`
	}
	return tool.Of(app.ListConnections, tool.Spec{
		Title: "List accounts", Hints: tool.Hints{ReadOnly: true}, Choices: s.choices,
		Doc: "List the social accounts that you can post to. id is the social_account_id of the other tools. " +
			"accepts says what a post to that account can have: lengths, images, video, a thread, a first comment and options. " +
			"Images are converted and shrunk to fit, never cropped.",
	}, func(in arguments) app.AccountQuery {
		return app.AccountQuery{Network: in.Platform, OnlyAvailable: !in.IncludeUnavailable, OnlyPosting: true}
	})
}

func (s *scheduler) getConnection() *tool.Tool {
	type arguments struct {
		AccountID string `json:"social_account_id" doc:"The account's id." arg:"required"`
	}
	return tool.Of(app.GetConnection, tool.Spec{
		Title: "Read an account", Hints: tool.Hints{ReadOnly: true}, Doc: "Read one account, and what it accepts.",
	}, func(in arguments) string { return in.AccountID })
}
