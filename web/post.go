package web

import (
	"strconv"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
)

const onePost = inWorkspace + "/posts/{id}"

func (s *site) routePost() {
	s.page(onePost, people, s.showPost)
	s.form(onePost+"/approve", people, s.approvePost, s.showPost)
	s.form(onePost+"/settle", people, s.settlePost, s.showPost)
	s.form(onePost+"/move", people, s.movePost, s.showPost)
	s.form(onePost+"/cancel", people, changePost(app.CancelPosts, "Cancelled. No agent can bring it back."), s.showPost)
	s.form(onePost+"/resume", people, changePost(app.ResumePosts, "Brought back."), s.showPost)
	s.form(onePost+"/retry", people, changePost(app.RetryPosts, ""), s.showPost)
	s.form(onePost+"/dismiss", people, changePost(app.DismissPosts, "Dismissed."), s.showPost)
	s.form(onePost+"/delete", people, s.deletePost, s.showPost)
}

type postPage struct {
	app.Post
	Path    string
	Account accountView
	Parts   []partView
	Details []detailView
	// At is its time as a datetime-local field holds it.
	At                                                     string
	Due, UnderWay                                          bool
	Editable, Movable, Cancellable, Deletable, Dismissible bool
}

func (v *visit) post() (db.Post, error) {
	return posts.Get(v.site.Store.Reader, v.Scope(), v.r.PathValue("id"))
}

func (v *visit) timeField(at db.Time) string {
	if at == 0 {
		return ""
	}
	return v.local(at).Format("2006-01-02T15:04")
}

func (s *site) showPost(v *visit) error {
	post, err := v.post()
	if err != nil {
		return err
	}
	can := func(action posts.Action) bool { return posts.Can(v.Caller, &post, action) }
	// A cancelled post is offered only its way back, though cancelling or moving it would work.
	active := post.Status != db.Cancelled
	page := postPage{
		Path: v.postPath(post.ID), Parts: v.viewParts(post.Parts()), Details: viewDetails(post.Content),
		At: v.timeField(post.ScheduledAt), Due: post.ScheduledAt <= db.Now(),
		Editable: can(posts.ToEdit), Deletable: can(posts.ToDelete), Dismissible: can(posts.ToDismiss),
		Movable: active && can(posts.ToMove), Cancellable: active && can(posts.ToCancel),
	}
	if page.Post, err = app.ShowPost(v.call, &post); err != nil {
		return err
	}
	if page.Account, err = v.account(post.AccountID); err != nil {
		return err
	}
	sending := post.Status == db.Processing || (post.Status == db.Scheduled && page.Due)
	// A page with problems answers a form, which refreshing would send again.
	page.UnderWay = sending && page.WaitingFor == "" && len(v.Problems) == 0
	return v.render("post", page)
}

// revision is the one that the page showed.
func (v *visit) revision() int64 {
	revision, _ := strconv.ParseInt(v.Field("revision"), 10, 64) // no post has revision 0
	return revision
}

func (s *site) approvePost(v *visit) error {
	approval := posts.Approval{Revision: v.revision(), Time: v.Field("at"), Timezone: v.Zone().String()}
	approved, err := app.ApprovePost.Do(v.r.Context(), v.call, app.Approval{PostID: v.r.PathValue("id"), Approval: approval})
	if err != nil {
		return err
	}
	return v.done(v.postPath(approved.PostID), "Approved.")
}

func (s *site) settlePost(v *visit) error {
	settlement := posts.Settlement{Verdict: v.Field("verdict"), RemoteID: v.Field("remote_id"), URL: v.Field("url")}
	settled, err := app.SettlePost.Do(v.r.Context(), v.call, app.Settlement{PostID: v.r.PathValue("id"), Settlement: settlement})
	if err != nil {
		return err
	}
	return v.done(v.postPath(settled.PostID), "")
}

func (s *site) movePost(v *visit) error {
	id := v.r.PathValue("id")
	move := posts.Move{Time: v.Field("time"), Timezone: v.Zone().String()}
	if _, err := app.ReschedulePosts.Do(v.r.Context(), v.call, app.Move{Selection: app.OnePost(id), Move: move}); err != nil {
		return err
	}
	return v.done(v.postPath(id), "Moved.")
}

func changePost(operation *app.PostsChange, message string) handler {
	return func(v *visit) error {
		id := v.r.PathValue("id")
		if _, err := operation.Do(v.r.Context(), v.call, app.OnePost(id)); err != nil {
			return err
		}
		return v.done(v.postPath(id), message)
	}
}

func (s *site) deletePost(v *visit) error {
	if _, err := app.DeletePosts.Do(v.r.Context(), v.call, app.OnePost(v.r.PathValue("id"))); err != nil {
		return err
	}
	return v.done(v.Base()+"/posts", "The post is deleted.")
}
