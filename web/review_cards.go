package web

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"postern/db"
	"postern/internal/app"
	"postern/internal/service/posts"
)

// No form of the Review page lists its drafts. Each draft, where it is shown, has a hidden field for each
// form that may decide on it. So a form can send only the revisions that are on the person's screen.

type reviewPage struct {
	Cards []*reviewCard
	// All approves every draft on the page that has a usable time.
	All  *controls
	Next string
	// Waiting words the count of all pages' drafts.
	Waiting string
	// Elsewhere is set if something needs an editor and is settled on Home.
	Elsewhere bool
	// Amendments has the edits and take-downs that agents ask for.
	Amendments []*amendmentCard
	// noAnswer has, by author, why they cannot answer a request for changes.
	noAnswer map[string]string
}

// reviewCard is a batch's drafts.
type reviewCard struct {
	// Anchor is the batch's id, or that of a post which has none.
	Anchor string
	// Name is "" unless someone named the batch.
	Name     string
	Drafts   []reviewDraft
	Controls *controls
	// Whole is false for a piece of a very long batch, and Rest is where the next piece starts.
	Whole bool
	Rest  string
	// undecided counts the drafts that are not with their author.
	undecided int
}

type reviewDraft struct {
	*db.Post
	Account    accountView
	Preview    contentView
	Answered   []posts.Answered
	Path, When string
	// Repeats is the rule of the repeat that its approval starts.
	Repeats             string
	SentBack, NeedsTime bool
	Changes             []change
	Controls            *controls
	// Forms has the id of each form that may send it.
	Forms []string
}

// controls are the buttons and forms that decide on one draft, a batch or the page.
type controls struct {
	// Key starts the forms' ids. No agent can guess it, and so none can name a batch whose anchor would stand in for a form.
	Key         string
	Path, Query string
	Several     bool
	// Timed and Untimed count the drafts that have a usable time, and those that need one.
	Timed, Untimed int
	// Fields are those of the edit, and are nil if there is none to offer.
	Fields []editField
	Zone   string
	// Note and At are what was typed, if one of these forms has just been refused.
	Note, At string
	// NoAnswer says why the author of one of the drafts cannot change it, or is "".
	NoAnswer string
}

type editField struct{ Name, Label, Value string }

// Count is the number of drafts that the controls are for.
func (c *controls) Count() int { return c.Timed + c.Untimed }

func (v *visit) newControls(subject, batchID string, several bool) *controls {
	c := &controls{
		Key: "f" + v.site.Key.Sign("review " + subject)[:12], Path: v.Path(), Query: v.reviewQuery(batchID), Several: several, Zone: v.Zone().String(),
	}
	if v.Field("form") == c.Key {
		c.Note, c.At = v.Field("note"), v.Field("at")
	}
	return c
}

// cover has the controls decide on one more draft.
func (c *controls) cover(draft *reviewDraft) {
	forms := []string{"back", "reject", "edit"}
	if draft.NeedsTime {
		c.Untimed++
		forms = append(forms, "now", "time")
	} else {
		c.Timed++
		forms = append(forms, "approve")
	}
	for _, form := range forms {
		draft.Forms = append(draft.Forms, c.Key+"-"+form)
	}
}

func readReview(v *visit) (page reviewPage, err error) {
	query := v.r.URL.Query()
	listed, err := do(v, app.ListDrafts, posts.DraftQuery{BatchID: query.Get("batch"), After: query.Get("after"), Also: query.Get("also")})
	if err != nil {
		return page, err
	}
	page = reviewPage{All: v.newControls("page", "", true), Next: listed.Next, Waiting: sayWaiting(listed.Waiting), Elsewhere: listed.Trouble}
	page.noAnswer = map[string]string{}
	for _, batch := range listed.Batches {
		if err := page.add(v, batch); err != nil {
			return page, err
		}
	}
	// A card whose drafts are all with their author comes last.
	slices.SortStableFunc(page.Cards, func(a, b *reviewCard) int { return min(b.undecided, 1) - min(a.undecided, 1) })
	return page, page.addPublished(v)
}

func sayWaiting(count int) string {
	if count >= posts.MaxCounted {
		return humanize.Comma(int64(count)) + " or more drafts wait in all."
	}
	return english.Plural(count, "draft waits", "drafts wait") + " in all."
}

// add makes a batch's card. A draft that was sent back is decided only by its own buttons.
func (p *reviewPage) add(v *visit, batch posts.DraftBatch) error {
	first := &batch.Drafts[0]
	card := &reviewCard{Anchor: cmp.Or(first.BatchID, first.ID), Rest: batch.Rest}
	card.Controls = v.newControls("batch "+card.Anchor, first.BatchID, true)
	card.Whole = batch.Rest == "" && (v.Field("batch") == "" || v.Field("after") == "")
	if !posts.IsUnnamedBatch(first.BatchID) {
		card.Name = first.BatchID
	}
	for i := range batch.Drafts {
		draft, err := v.viewDraft(&batch.Drafts[i])
		if err != nil {
			return err
		}
		if !draft.SentBack {
			card.undecided++
		}
		if draft.Controls.NoAnswer, err = p.whyNoAnswer(v, draft.Post); err != nil {
			return err
		}
		card.Controls.NoAnswer = cmp.Or(card.Controls.NoAnswer, draft.Controls.NoAnswer)
		// A draft that is alone has only its own forms.
		if !draft.SentBack && len(batch.Drafts) > 1 {
			card.Controls.cover(&draft)
		}
		if !draft.SentBack && !draft.NeedsTime {
			p.All.Timed++
			draft.Forms = append(draft.Forms, p.All.Key+"-approve")
		}
		card.Drafts = append(card.Drafts, draft)
	}
	if card.Controls.Count() > 1 {
		v.offerEdit(card.Controls, slices.DeleteFunc(slices.Clone(card.Drafts), func(draft reviewDraft) bool { return draft.SentBack })...)
	}
	p.Cards = append(p.Cards, card)
	return nil
}

func (p *reviewPage) whyNoAnswer(v *visit, post *db.Post) (why string, err error) {
	why, known := p.noAnswer[post.AuthorID]
	if !known {
		why, err = posts.WhyAuthorCannotAnswer(v.call.Reader, post)
		p.noAnswer[post.AuthorID] = why
	}
	return why, err
}

func (v *visit) viewDraft(post *db.Post) (draft reviewDraft, err error) {
	draft = reviewDraft{
		Post: post, Preview: v.viewContent(post.Content), Path: v.postPath(post.ID), When: v.Time(post.ScheduledAt),
		SentBack: post.Decision == db.ChangesRequested, NeedsTime: posts.NeedsTime(v.Settings, post),
		Changes: v.changesOf(post), Controls: v.newControls("post "+post.ID, post.BatchID, false),
	}
	switch {
	case post.ScheduledAt == 0:
		draft.When = "No time yet"
	case draft.NeedsTime:
		draft.When += ", which is long past"
	case post.ScheduledAt <= db.Now():
		draft.When = "As soon as it is approved"
	}
	draft.Controls.cover(&draft)
	v.offerEdit(draft.Controls, draft)
	repeat, err := posts.RepeatOf(v.call.Reader, post)
	if err != nil {
		return draft, err
	}
	if repeat != nil && repeat.PostID == post.ID {
		draft.Repeats = repeat.Rule()
	}
	draft.Account, err = v.Account(post.AccountID)
	return draft, err
}

// Seen is the value by which a form names the draft as it is shown.
func (d reviewDraft) Seen() string { return d.ID + " " + strconv.FormatInt(d.Revision, 10) }

// offerEdit gives the controls the fields in which all the drafts agree, so that an edit of a batch loses no account's own version.
func (v *visit) offerEdit(c *controls, drafts ...reviewDraft) {
	if len(drafts) == 0 || !posts.Can(v.Caller, drafts[0].Post, posts.ToEdit) {
		return
	}
	c.Fields = v.editFields(drafts[0].Post)
	for _, other := range drafts[1:] {
		theirs := v.editFields(other.Post)
		c.Fields = slices.DeleteFunc(c.Fields, func(field editField) bool { return !slices.Contains(theirs, field) })
	}
	if v.Field("form") == c.Key {
		for i, field := range c.Fields {
			c.Fields[i].Value = v.Field(field.Name, field.Value)
		}
	}
}

func (v *visit) editFields(post *db.Post) (fields []editField) {
	for i, part := range post.Parts() {
		fields = append(fields, editField{"text" + strconv.Itoa(i), partLabel(i), part.Text})
	}
	for _, detail := range viewDetails(post.Content) {
		if detail.Text != "" {
			fields = append(fields, editField{detail.Argument, detail.Heading, detail.Text})
		}
	}
	return append(fields, editField{"time", "When", v.timeField(post.ScheduledAt)})
}

func partLabel(index int) string {
	if index == 0 {
		return "Text"
	}
	return fmt.Sprintf("Part %d", index+1)
}

// contentView is what the "post content" template shows.
type contentView struct {
	db.Extras
	Parts   []partView
	Details []detailView
}

func (v *visit) viewContent(content db.Content) contentView {
	return contentView{content.Extras, v.viewParts(content.Parts()), viewDetails(content)}
}
