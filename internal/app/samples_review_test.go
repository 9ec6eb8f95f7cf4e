package app_test

import (
	"postern/internal/app"
	"postern/internal/service/posts"
	"postern/internal/test/apptest"
)

func decisionOnDraft(a *apptest.App) app.Decision {
	request := postForLater(a)
	request.Draft = true
	draft := do(a, app.SchedulePost, request).Post
	return app.Decision{Drafts: []app.Seen{{PostID: draft.ID, Revision: draft.Revision}}, Note: "Name the price"}
}

var _ = []bool{
	sample(app.ApprovePosts, decisionOnDraft),
	sample(app.RequestChanges, decisionOnDraft),
	sample(app.RejectPosts, decisionOnDraft),
	sample(app.UpdatePosts, func(a *apptest.App) []app.Edit { return []app.Edit{postEdit(a, decisionOnDraft(a).Drafts[0].PostID)} }),
	sample(app.FindPosts, func(a *apptest.App) app.Search {
		return app.Search{Choice: posts.Choice{IDs: []string{decisionOnDraft(a).Drafts[0].PostID}}}
	}),
	sample(app.ListDrafts, given(posts.DraftQuery{})),
	sample(app.SetRole, func(a *apptest.App) app.Member { return app.Member{Name: invitedMember(a), Role: "reviewer"} }),
}

var reviewersMay = []string{
	"read_targets", "list_amendments", "list_drafts",

	"approve_post", "request_changes", "reject_post", "get_post", "find_posts", "list_scheduled_posts", "list_accounts", "set_password", "sign_out",
}
