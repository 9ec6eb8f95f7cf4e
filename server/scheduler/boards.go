package scheduler

import (
	"context"

	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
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
	return tool.New(tool.Spec{
		Name: "list_pinterest_boards", Title: "List Pinterest boards", Needs: access.Read, Hints: tool.Hints{ReadOnly: true, OpenWorld: true}, JSONErrors: true,
		Doc: "List a Pinterest account's boards. A board's id is the pinterest_board_id of a post. bookmark is null on the last page.",
	}, func(ctx context.Context, call *app.Call, in arguments) (boardsOut, error) {
		account, err := accounts.Get(s.Store.Reader, call.Scope(), in.AccountID)
		if err != nil {
			return boardsOut{}, err
		}
		network := s.Networks.Find(account.Network)
		if network == nil || network.Boards == nil {
			return boardsOut{}, fault.New(fault.Invalid, "social_account_id: %s has no boards. Name a Pinterest account.", accounts.Describe(account))
		}
		var boards platforms.BoardPage
		err = s.Accounts.UseOptional(ctx, account, func(session *platforms.Session) (err error) {
			boards, err = network.Boards(ctx, session, in.PageSize, in.Bookmark)
			return err
		})
		if fault.CodeOf(err) == fault.Unavailable {
			link, _ := s.reauthLink(call, account) // the message says how to get one
			return boardsOut{}, &tool.Failure{Cause: err, Body: boardsExpired{Expired: true, ReauthURL: app.Nullable(link), Message: err.Error()}}
		}
		return boardsOut{true, append([]platforms.Board{}, boards.Boards...), app.Nullable(boards.Bookmark)}, err
	})
}
