package scheduler

import (
	"context"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/access"
	"postern/server/tool"
)

func (s *scheduler) dismissPosts() *tool.Tool {
	spec := tool.Spec{Name: "dismiss_posts", Title: "Dismiss failed or stuck posts", Needs: access.Person}
	return s.forEach(spec, s.Posts.Dismiss, "Dismissed.")
}

// Dismissed is the result of dismissing every failed post.
type Dismissed struct {
	Count int `json:"dismissed"`
}

func (s *scheduler) dismissFailedPosts() *tool.Tool {
	spec := tool.Spec{Name: "dismiss_failed_posts", Title: "Dismiss the failed posts", Needs: access.Person}
	return tool.New(spec, func(_ context.Context, call *app.Call, _ struct{}) (out Dismissed, err error) {
		err = call.Commit(func(tx *db.Tx) (err error) {
			out.Count, err = s.Posts.DismissFailed(tx, call.Caller)
			return err
		})
		return out, err
	})
}
