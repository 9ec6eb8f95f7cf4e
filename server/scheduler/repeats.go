package scheduler

import (
	"context"
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/server/tool"
)

func (s *scheduler) listRepeats() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "list_repeats", Title: "List repeats", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "List the repeats that schedule_post made and that have not ended. Each has one post waiting, next_post_id: update_post on it changes the content of all that follow, and cancelling or moving it affects only that one.",
	}, func(_ context.Context, call *app.Call, _ struct{}) ([]app.Repeat, error) {
		return app.ShowRepeats(s.Store.Reader, call.Scope())
	})
}

// Stopped is stop_repeat's result.
type Stopped struct {
	Success   bool     `json:"success"`
	RepeatID  string   `json:"repeat_id"`
	Cancelled []string `json:"cancelled_post_ids"`
	Message   string   `json:"message"`
}

// StopRepeat is stop_repeat's arguments.
type StopRepeat struct {
	RepeatID string `json:"repeat_id" doc:"The repeat's id, from list_repeats, or the id of any of its posts." arg:"required,aka=id|post_id"`
}

func (s *scheduler) stopRepeat() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "stop_repeat", Title: "Stop a repeat", Needs: access.Draft, Hints: changes,
		Doc: "End a repeat for good, and cancel its post that is waiting. What has gone out stays.",
	}, func(_ context.Context, call *app.Call, in StopRepeat) (out Stopped, err error) {
		err = call.Commit(func(tx *db.Tx) (err error) {
			out.RepeatID, out.Cancelled, err = s.Posts.StopRepeat(tx, call.Caller, in.RepeatID)
			return err
		})
		out.Success, out.Message = true, fmt.Sprintf("The repeat is stopped. Waiting posts cancelled: %d.", len(out.Cancelled))
		return out, err
	})
}
