package web

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
)

func (s *site) routeReview() {
	s.page("/review", people, func(v *visit) error {
		if err := v.enter(v.Field("workspace", v.Workspace.ID)); err != nil {
			return err
		}
		return v.done(v.Base()+"/review", "")
	})
	review := s.page(inWorkspace+"/review", people, renders("review", readReview))
	review.form("/approve", calls(app.ApprovePosts, decision, backToReview("Approved")))
	review.form("/request-changes", calls(app.RequestChanges, decision, backToReview("Sent back")))
	review.form("/reject", calls(app.RejectPosts, decision, backToReview("Rejected")))
	review.form("/amendment", decideAmendments)
	review.form("/edit", editDrafts)
}

func backToReview(done string) func(*visit, []app.ChangedPost) error {
	return func(v *visit, results []app.ChangedPost) error {
		message := fmt.Sprintf("%s %s.", done, english.Plural(len(results), "post", "posts"))
		if results[0].Status == db.Scheduled && v.Settings.Paused {
			message += " Publishing is paused, so nothing goes out yet."
		}
		return v.done(v.Path()+v.reviewQuery(v.r.URL.Query().Get("also")), message)
	}
}

// reviewQuery is the part of the address that says which drafts are shown. A batch's forms name it as also,
// so that their answer has its card even if they move it to another page.
func (v *visit) reviewQuery(also string) string {
	query := url.Values{}
	for _, name := range []string{"batch", "after"} {
		if value := v.r.URL.Query().Get(name); value != "" {
			query.Set(name, value)
		}
	}
	if also != "" && !query.Has("batch") {
		query.Set("also", also)
	}
	return strings.TrimSuffix("?"+query.Encode(), "?")
}

// seen reads the drafts that a form is about, each at the revision that the page showed.
func (v *visit) seen() (drafts []app.Seen) {
	for _, value := range v.r.PostForm["seen"] {
		id, digits, _ := strings.Cut(value, " ")
		revision, _ := strconv.ParseInt(digits, 10, 64) // no post has revision 0
		drafts = append(drafts, app.Seen{PostID: id, Revision: revision})
	}
	return drafts
}

func decision(v *visit) app.Decision {
	return app.Decision{Drafts: v.seen(), Note: v.Field("note"), Timing: posts.Timing{Time: v.Field("at"), Timezone: v.Zone().String()}}
}

func editDrafts(v *visit) error {
	edits, err := v.typedEdits()
	if err == nil {
		err = calls(app.UpdatePosts, func(*visit) []app.Edit { return edits }, backToReview("Edited"))(v)
	}
	if code := fault.CodeOf(err); code == fault.Conflict || code == fault.NotFound {
		return v.withTyped(err)
	}
	return err
}

// withTyped repeats an edit's texts after its refusal. The editor closes to show a draft that has changed, or leaves with it.
func (v *visit) withTyped(refusal error) error {
	var lines fault.Problems
	if err := lines.Take(refusal); err != nil {
		return err
	}
	var names []string
	for _, name := range slices.Sorted(maps.Keys(v.r.PostForm)) {
		if strings.HasPrefix(name, "text") {
			names = append(names, name)
		}
	}
	for _, detail := range posts.Details {
		names = append(names, detail.Argument)
	}
	for _, name := range names {
		if typed := v.Field(name); typed != "" {
			lines.Add("You typed: %s", typed)
		}
	}
	return &fault.Error{Code: fault.CodeOf(refusal), What: phrase.Format("%v", lines), Parts: lines}
}

// typedEdits makes an edit of each draft from the fields that the form has. Files and options stay.
func (v *visit) typedEdits() (edits []app.Edit, err error) {
	for _, draft := range v.seen() {
		post, err := posts.Get(v.call.Reader, v.Scope(), draft.PostID)
		if err != nil {
			return nil, err
		}
		edit := posts.Edit{
			Revision: &draft.Revision, Timezone: v.Zone().String(), Text: new(v.Field("text0", post.Text)),
			Thread: slices.Clone(post.Thread), Details: map[phrase.Field]*string{},
		}
		for i := range edit.Thread {
			edit.Thread[i].Text = v.Field("text"+strconv.Itoa(i+1), edit.Thread[i].Text)
		}
		for _, detail := range posts.Details {
			if v.r.PostForm.Has(detail.Argument) {
				edit.Details[detail.Field] = new(v.Field(detail.Argument))
			}
		}
		if edit.Time, err = v.editedTime(&post); err != nil {
			return nil, err
		}
		edits = append(edits, app.Edit{PostID: post.ID, Edit: edit})
	}
	return edits, nil
}
