package web

import (
	"cmp"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
)

const onePost = inWorkspace + "/posts/{id}"

func (s *site) routePosts() {
	s.routeList()
	s.page(inWorkspace+"/analytics", people, showAnalytics)
	post := s.page(onePost, people, renders("post", readPost))
	s.routePublished(post)
	post.form("/approve", approve)
	post.form("/settle", submits(app.SettlePost, settlement, ""))
	post.form("/move", calls(app.ReschedulePosts, move, saysWhereItStands("Moved.")))
	post.form("/cancel", calls(app.CancelPosts, thisPost, sayCancelled))
	post.form("/resume", calls(app.ResumePosts, shownPost, saysWhereItStands("Brought back.")))
	post.form("/retry", calls(app.RetryPosts, shownPost, saysWhereItStands("")))
	post.form("/dismiss", submits(app.DismissPosts, thisPost, "Dismissed."))
	post.form("/delete", calls(app.DeletePosts, thisPost, func(v *visit, _ []app.ChangedPost) error {
		return v.done(v.Base()+"/posts", "The post is deleted.")
	}))
}

func thisPost(v *visit) app.Selection { return app.OnePost(v.id()) }

// shownPost is thisPost, unless someone has changed it since the page showed it.
func shownPost(v *visit) app.Selection {
	selection := thisPost(v)
	if v.r.Form.Has("revision") {
		selection.Revision = new(v.revision())
	}
	return selection
}

// saysWhereItStands ends a form with the operation's own account of the post, which has its time.
func saysWhereItStands(done string) func(*visit, []app.ChangedPost) error {
	return func(v *visit, results []app.ChangedPost) error {
		return v.back("%s", strings.TrimSpace(done+" "+results[0].Message))
	}
}

// TypedTime is what the person put in "Move it", or "" if they left it as it was.
func (v *visit) TypedTime() string {
	if v.Field("time") == v.Field("was.time") {
		return ""
	}
	return v.Field("time")
}

// approve uses a time that was typed in "Move it", which is part of its form.
func approve(v *visit) error {
	if v.TypedTime() != "" && (v.Chose("at", "now") || v.Chose("due", "now")) {
		return fault.New(fault.Invalid, "You typed a time, and then chose to send it now, so nothing was approved. "+
			"Press Move to keep that time, or empty the field to send it now.")
	}
	decision := app.Decision{
		Drafts: []app.Seen{{PostID: v.id(), Revision: v.revision()}},
		Timing: posts.Timing{Time: cmp.Or(v.Field("at"), v.TypedTime()), Timezone: v.Zone().String()},
	}
	results, err := do(v, app.ApprovePosts, decision)
	if err != nil {
		return err
	}
	return saysWhereItStands("Approved.")(v, results)
}

func settlement(v *visit) app.Settlement {
	asked := posts.Settlement{Verdict: v.Field("verdict"), RemoteID: v.pasted("remote_id"), URL: v.pasted("url")}
	return app.Settlement{PostID: v.id(), Settlement: asked}
}

func move(v *visit) app.Move {
	return app.Move{Selection: shownPost(v), Move: posts.Move{Time: v.Field("time"), Timezone: v.Zone().String()}}
}

type postPage struct {
	app.Post
	Account   accountView
	Preview   contentView
	Published publishedView
	Changes   []change
	// At is its time as a datetime-local field holds it.
	At                                                     string
	Due, NeedsTime, UnderWay                               bool
	Editable, Movable, Cancellable, Deletable, Dismissible bool
	// LeadsRepeat means that the later posts of its repeat copy it. EndsRepeat means that the repeat ends if it is given up.
	LeadsRepeat, EndsRepeat bool
}

func (v *visit) post() (db.Post, error) {
	return posts.Get(v.site.Store.Reader, v.Scope(), v.id())
}

func (v *visit) timeField(at db.Time) string {
	if at == 0 {
		return ""
	}
	return v.local(at).Format("2006-01-02T15:04")
}

func readPost(v *visit) (postPage, error) {
	post, err := v.post()
	if err != nil {
		return postPage{}, err
	}
	can := func(action posts.Action) bool { return posts.Can(v.Caller, &post, action) }
	// A cancelled post is offered only its way back, though cancelling or moving it would work.
	active := post.Status != db.Cancelled
	page := postPage{
		Preview: v.viewContent(post.Content), NeedsTime: posts.NeedsTime(v.Settings, &post),
		At: v.timeField(post.ScheduledAt), Due: post.ScheduledAt <= db.Now(), Changes: v.changesOf(&post),
		Editable: can(posts.ToEdit), Deletable: can(posts.ToDelete), Dismissible: can(posts.ToDismiss),
		Movable: active && can(posts.ToMove), Cancellable: active && can(posts.ToCancel),
	}
	if page.Post, err = app.ShowPost(v.call, &post); err != nil {
		return page, err
	}
	if repeat, err := posts.RepeatOf(v.call.Reader, &post); err != nil {
		return page, err
	} else if repeat != nil {
		page.LeadsRepeat = repeat.Follows(&post)
		page.EndsRepeat = page.LeadsRepeat && repeat.IsDraft()
	}
	sending := post.Status == db.Processing || (post.Status == db.Scheduled && page.Due)
	// A page with problems answers a form, which refreshing would send again.
	page.UnderWay = sending && page.WaitingFor == "" && len(v.Problems) == 0
	if page.Published, err = v.viewPublished(&post); err != nil {
		return page, err
	}
	page.Account, err = v.Account(post.AccountID)
	return page, err
}

// revision is the one that the page showed.
func (v *visit) revision() int64 {
	revision, _ := strconv.ParseInt(v.Field("revision"), 10, 64) // no post has revision 0
	return revision
}
