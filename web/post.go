package web

import (
	"slices"
	"strconv"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/server/scheduler"
)

const onePost = inWorkspace + "/posts/{id}"

func (s *site) routePost() {
	s.page(onePost, people, s.showPost)
	s.form(onePost+"/approve", people, s.approvePost, s.showPost)
	s.form(onePost+"/settle", people, s.settlePost, s.showPost)
	s.form(onePost+"/move", people, changePost("reschedule_posts", "Moved."), s.showPost)
	s.form(onePost+"/cancel", people, changePost("cancel_scheduled_posts", "Cancelled. No agent can bring it back."), s.showPost)
	s.form(onePost+"/resume", people, changePost("resume_scheduled_posts", "Brought back."), s.showPost)
	s.form(onePost+"/retry", people, changePost("retry_posts", ""), s.showPost)
	s.form(onePost+"/dismiss", people, changePost("dismiss_posts", "Dismissed."), s.showPost)
	s.form(onePost+"/delete", people, s.deletePost, s.showPost)
}

type postPage struct {
	app.Post
	Path    string
	Account accountView
	Parts   []partView
	// At is its time as a datetime-local field holds it.
	At                  string
	Editable, Deletable bool
	Dismissible         bool
	Due, UnderWay       bool
}

func (v *visit) post() (db.Post, error) {
	post, err := posts.Get(v.site.Store.Reader, v.Scope(), v.r.PathValue("id"))
	return post, reworded(err)
}

func editable(post db.Post) bool {
	return slices.Contains([]db.Status{db.Draft, db.Scheduled, db.Cancelled, db.Failed}, post.Status)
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
	page := postPage{
		Path: v.postPath(post.ID), Parts: v.viewParts(post.Parts()), At: v.timeField(post.ScheduledAt),
		Editable: editable(post), Deletable: editable(post) && post.SentAt == 0, Due: post.ScheduledAt <= db.Now(),
	}
	page.Dismissible = post.Status == db.Failed && !post.CancelledByPerson || posts.IsStuck(v.Settings, &post)
	if page.Post, err = app.ShowPost(s.App, v.Caller, &post); err != nil {
		return err
	}
	if page.Account, err = v.account(post.AccountID); err != nil {
		return err
	}
	page.WaitingFor = reword(page.WaitingFor)
	// Loading the answer to a form again would send the form again.
	page.UnderWay = len(v.Problems) == 0 && page.WaitingFor == "" && (post.Status == db.Processing || post.Status == db.Scheduled && page.Due)
	return v.render("post", page)
}

// revision is the one that the page showed.
func (v *visit) revision() int64 {
	revision, _ := strconv.ParseInt(v.Field("revision"), 10, 64) // no post has revision 0
	return revision
}

func (s *site) approvePost(v *visit) error {
	arguments := struct {
		PostID   string `json:"post_id"`
		Revision int64  `json:"revision"`
		At       string `json:"at,omitempty"`
		Timezone string `json:"timezone"`
	}{v.r.PathValue("id"), v.revision(), v.Field("at"), v.Zone().String()}
	var changed scheduler.Changed
	if err := v.do("approve_post", arguments, &changed); err != nil {
		if post, unread := v.post(); unread == nil && post.Status == db.Draft && post.Revision != arguments.Revision {
			return fault.New(fault.Conflict, "The post was changed after you opened it, so nothing was approved. This is how it reads now.")
		}
		return err
	}
	return v.done(v.postPath(changed.PostID), "Approved.")
}

func (s *site) settlePost(v *visit) error {
	arguments := struct {
		PostID   string `json:"post_id"`
		Verdict  string `json:"verdict"`
		RemoteID string `json:"id,omitempty"`
		URL      string `json:"url,omitempty"`
	}{v.r.PathValue("id"), v.Field("verdict"), v.Field("remote_id"), v.Field("url")}
	var changed scheduler.Changed
	if err := v.do("settle_post", arguments, &changed); err != nil {
		return err
	}
	return v.done(v.postPath(changed.PostID), "")
}

// doToPost calls a tool that takes post_ids, for the path's one post.
func (v *visit) doToPost(name string) error {
	arguments := struct {
		PostIDs  []string `json:"post_ids"`
		Time     string   `json:"new_scheduled_time,omitempty"`
		Timezone string   `json:"timezone,omitempty"`
	}{PostIDs: []string{v.r.PathValue("id")}}
	if arguments.Time = v.Field("time"); arguments.Time != "" {
		arguments.Timezone = v.Zone().String()
	}
	var results []scheduler.Changed
	if err := v.do(name, arguments, &results); err != nil {
		return err
	}
	if !results[0].Success {
		return fault.New(fault.Conflict, "%s", reword(results[0].Message))
	}
	return nil
}

func changePost(name, message string) handler {
	return func(v *visit) error {
		if err := v.doToPost(name); err != nil {
			return err
		}
		return v.done(v.postPath(v.r.PathValue("id")), message)
	}
}

func (s *site) deletePost(v *visit) error {
	if err := v.doToPost("delete_scheduled_posts"); err != nil {
		return err
	}
	return v.done(v.Base()+"/posts", "The post is deleted.")
}
