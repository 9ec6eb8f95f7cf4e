package scheduler

import (
	"postern/internal/app"
	"postern/server/tool"
)

func (s *scheduler) listRepeats() *tool.Tool {
	return tool.Of(app.ListRepeats, tool.Spec{
		Title: "List repeats", Hints: tool.Hints{ReadOnly: true},
		Doc: "List the repeats that schedule_post made and that have not ended. Each has one post waiting, next_post_id: " +
			"update_post on it changes the content of all that follow, and cancelling or moving it affects only that one.",
	}, func(struct{}) app.None { return app.None{} })
}

func (s *scheduler) stopRepeat() *tool.Tool {
	type arguments struct {
		RepeatID string `json:"repeat_id" doc:"The repeat's id, from list_repeats, or the id of any of its posts." arg:"required,aka=id|post_id"`
	}
	return tool.Of(app.StopRepeat, tool.Spec{
		Title: "Stop a repeat", Hints: changes,
		Doc: "End a repeat for good, and cancel its post that is waiting. What has gone out stays.",
	}, func(in arguments) string { return in.RepeatID })
}
