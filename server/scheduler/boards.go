package scheduler

import (
	"context"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/accounts"
	"postern/platforms"
	"postern/server/tool"
)

type boardsOut struct {
	Success  bool              `json:"success"`
	Boards   []platforms.Board `json:"boards"`
	Bookmark *string           `json:"bookmark"`
}

type boardsExpired struct {
	Success   bool    `json:"success"`
	Expired   bool    `json:"expired"`
	ReauthURL *string `json:"reauth_url"`
	Message   string  `json:"message"`
}

func (s *scheduler) listPinterestBoards() *tool.Tool {
	type arguments struct {
		AccountID string `json:"social_account_id" doc:"A Pinterest account's id, from list_connections." arg:"required,aka=account|account_id"`
		PageSize  int    `json:"page_size" doc:"The most boards to return." arg:"min=1,max=100,default=25,aka=limit"`
		Bookmark  string `json:"bookmark" doc:"For the next page: the bookmark of this one." arg:"max=2048,aka=after|cursor"`
	}
	return tool.Around(app.ListBoards, tool.Spec{
		Title: "List Pinterest boards", Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, JSONErrors: true,
		Doc: "List a Pinterest account's boards. A board's id is the pinterest_board_id of a post. bookmark is null on the last page.",
	}, func(ctx context.Context, call *app.Call, in arguments) (boardsOut, error) {
		boards, err := app.ListBoards.Do(ctx, call, app.BoardQuery(in))
		if fault.CodeOf(err) == fault.Unavailable {
			account, _ := accounts.Get(call.Reader, call.Scope(), in.AccountID) // the operation found it
			link, _ := call.ReconnectLink(account)                              // the message says how to get one
			body := boardsExpired{Expired: true, ReauthURL: app.Nullable(link), Message: call.Explain(err)}
			return boardsOut{}, &tool.Failure{Cause: err, Body: body}
		}
		return boardsOut{true, append([]platforms.Board{}, boards.Boards...), app.Nullable(boards.Bookmark)}, err
	})
}
