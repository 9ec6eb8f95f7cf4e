package web

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/secret"
	"postern/internal/service/access"
	"postern/server/tool"
)

func (s *site) routeCompose() {
	for _, path := range []string{inWorkspace + "/compose", onePost + "/edit"} {
		s.page(path, people, s.showComposer)
		s.form(path, people, s.compose, s.showComposer)
		s.handle("POST "+path+"/check", people, s.checkDraft)
	}
}

type composerPage struct {
	*draft
	Parts  []partView
	Action string
	// Revision is the one that the edit started from.
	Revision string
}

func (s *site) showComposer(v *visit) error {
	d, err := v.readDraft()
	if err != nil {
		return err
	}
	page := composerPage{draft: d, Action: v.Base() + "/compose"}
	if d.Post != nil {
		page.Action, page.Revision = v.postPath(d.Post.ID)+"/edit", v.Field("revision", strconv.FormatInt(d.Post.Revision, 10))
	}
	if v.r.Form.Has("text0") || d.Post != nil {
		if err := d.check(v); err != nil {
			return err
		}
	}
	if v.Field("do") == "part" {
		d.parts = append(d.parts, db.Part{})
	}
	page.Parts = v.viewParts(d.parts)
	return v.render("compose", page)
}

// checkDraft answers the composer's script as a person types. It is no call, and so leaves no audit row.
func (s *site) checkDraft(v *visit) error {
	d, err := v.readDraft()
	if err == nil {
		err = d.check(v)
	}
	if err != nil {
		return err
	}
	return v.execute("compose", "checks", composerPage{draft: d})
}

func (s *site) compose(v *visit) error {
	if err := v.readComposer(); err != nil {
		return err
	}
	// The other buttons only change the form.
	if do := v.Field("do"); do != "send" && do != "draft" {
		return s.showComposer(v)
	}
	d, err := v.readDraft()
	switch {
	case err != nil:
		return err
	case d.Post != nil:
		return s.saveEdit(v, d)
	case len(d.Chosen()) == 0:
		return fault.New(fault.Invalid, "Choose at least one account.")
	}
	if err := d.check(v); err != nil {
		return err
	}
	// One account's problem holds all back, so that the form can be mended and sent whole.
	problems := []string{"Nothing was stored."}
	for _, t := range d.Chosen() {
		for _, problem := range t.Problems {
			problems = append(problems, t.Title+": "+problem)
		}
	}
	if len(problems) > 1 {
		return fault.List(problems)
	}
	return s.createPosts(v, d)
}

// newPost is the arguments of schedule_post and post_now.
type newPost struct {
	AccountID string `json:"social_account_id"`
	Platform  string `json:"platform"`
	Kind      string `json:"post_type"`
	Title     string `json:"title,omitempty"`
	Text      string `json:"description"`
	db.Extras
	Time     string `json:"scheduled_at,omitempty"`
	Timezone string `json:"timezone"`
	Draft    bool   `json:"draft,omitempty"`
	BatchID  string `json:"batch_id"`
}

// createPosts is safe to repeat: the tools answer a repeat with the first post.
func (s *site) createPosts(v *visit, d *draft) error {
	name, asDraft, batch := "schedule_post", v.Field("do") == "draft", secret.RandomHex(16)
	if d.Time == "" && !asDraft {
		name = "post_now"
	}
	var made struct {
		ScheduleID string   `json:"scheduleId"`
		EventID    string   `json:"event_id"`
		Replay     bool     `json:"idempotent_retry"`
		NotApplied []string `json:"not_applied"`
	}
	unapplied := ""
	for done, t := range d.Chosen() {
		made.NotApplied = nil
		c, err := d.content(t)
		if err == nil {
			err = v.do(name, newPost{t.ID, t.Network, t.kind, c.Title, c.Text, c.Extras, d.Time, v.Zone().String(), asDraft, batch}, &made)
		}
		if refusal := fault.As(err); refusal != nil && done > 0 {
			return fault.New(refusal.Code, "%s: %s The posts for the accounts before it are made; clear those before you send this again.", t.Title, refusal.For(phrase.Audience{Kind: phrase.Agent}))
		} else if err != nil {
			return err
		}
		if len(made.NotApplied) > 0 {
			unapplied += fmt.Sprintf(" %s keeps the post that it had. %s", t.Title, "Not applied: "+strings.Join(made.NotApplied, ", ")+".")
		}
	}
	switch count := len(d.Chosen()); {
	case count > 1 && asDraft:
		return v.done(v.Base()+"/posts?view=draft", fmt.Sprintf("Saved a draft for each of %d accounts.", count)+unapplied)
	case count > 1:
		return v.done(v.Base(), fmt.Sprintf("Queued for %d accounts.", count)+unapplied)
	case made.Replay:
		return v.done(v.postPath(made.ScheduleID+made.EventID), "This post was made already, so there is no second one."+unapplied)
	}
	return v.done(v.postPath(made.ScheduleID+made.EventID), "")
}

// saveEdit is update_post with the revision that the form started from, which agents do not give.
func (s *site) saveEdit(v *visit, d *draft) error {
	edit, err := d.edit(v)
	if err != nil {
		return err
	}
	type arguments struct {
		PostID   string `json:"post_id"`
		Revision int64  `json:"revision"`
	}
	update := tool.New(tool.Spec{Name: "update_post", Needs: access.Person}, func(ctx context.Context, call *app.Call, in arguments) (struct{}, error) {
		plan, store, err := s.Posts.Update(ctx, call.Caller, in.PostID, edit)
		if plan != nil && plan.Post.Revision != in.Revision {
			err = fault.New(fault.Conflict, "Someone changed the post while you were editing, so nothing was saved. Copy what you need from here, then open the post again.")
		}
		if err != nil {
			return struct{}{}, err
		}
		return struct{}{}, call.Commit(store)
	})
	if err := v.run(update, arguments{d.Post.ID, v.revision()}, new(struct{})); err != nil {
		return err
	}
	return v.done(v.postPath(d.Post.ID), "Saved.")
}
