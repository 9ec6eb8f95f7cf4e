package scheduler

import (
	"context"

	"postern/internal/app"
	"postern/internal/service/access"
	"postern/internal/service/posts"
	"postern/server/tool"
)

func (s *scheduler) getPost() *tool.Tool {
	return tool.New(tool.Spec{
		Name: "get_post", Title: "Read a post", Needs: access.Read, Hints: tool.Hints{ReadOnly: true},
		Doc: "Read one post: its content, status, link, each step taken and the last error. Statuses: draft (not sent until scheduled or approved), scheduled, processing, posted, " +
			"failed (the failed step published nothing; see retry_posts), unconfirmed (it may be public; only a person can settle it), handed_over (in a TikTok creator's inbox), cancelled.",
	}, func(_ context.Context, call *app.Call, in postIDIn) (app.Post, error) {
		post, err := posts.Get(s.Store.Reader, call.Scope(), in.PostID)
		if err != nil {
			return app.Post{}, err
		}
		return app.ShowPost(s.App, call.Caller, &post)
	})
}
