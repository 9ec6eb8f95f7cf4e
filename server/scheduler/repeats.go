package scheduler

import (
	"context"
	"fmt"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

// Repeat is a row of list_repeats.
type Repeat struct {
	ID          string  `json:"id"`
	AccountID   string  `json:"social_account_id"`
	Rule        string  `json:"repeats"`
	Draft       bool    `json:"draft"`
	PostID      string  `json:"next_post_id,omitempty"`
	NextAt      db.Time `json:"next_at"`
	Description string  `json:"description"`
	CreatedBy   string  `json:"created_by"`
}

// ShowRepeats describes the series that have not ended.
func ShowRepeats(r db.Reader, scope db.Scope) ([]Repeat, error) {
	repeats, err := posts.Repeats(r, scope)
	rows := make([]Repeat, len(repeats))
	for i, repeat := range repeats {
		rows[i] = Repeat{repeat.ID, repeat.AccountID, repeat.Rule(), repeat.IsDraft(), repeat.PostID, repeat.NextAt, fault.Clip(repeat.Text, 120), repeat.Author}
	}
	return rows, err
}

func (s *scheduler) listRepeats() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "list_repeats", Title: "List repeats", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "List the repeats that schedule_post made and that have not ended. Each has one post waiting, next_post_id: update_post on it changes the content of all that follow, and cancelling or moving it affects only that one.",
	}, func(_ context.Context, call *app.Call, _ struct{}) ([]Repeat, error) {
		return ShowRepeats(s.Store.Reader, call.Scope())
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
