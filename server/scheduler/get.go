package scheduler

import (
	"postern/internal/app"
	"postern/server/tool"
)

func (s *scheduler) getPost() *tool.Tool {
	return tool.Of(app.GetPost, tool.Spec{
		Title: "Read a post", Hints: tool.Hints{ReadOnly: true},
		Doc: "Read one post: its content, status, link, each step taken and the last error. " +
			"Statuses: draft (not sent until scheduled or approved), scheduled, processing, posted, " +
			"failed (the failed step published nothing; see retry_posts), unconfirmed (it may be public; only a person can settle it), " +
			"handed_over (in a TikTok creator's inbox), cancelled.",
	}, func(in postIDIn) string { return in.PostID })
}
