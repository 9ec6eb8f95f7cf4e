package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"postern/db"
	"postern/internal/app"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/platforms"
)

func (s *site) routePublished(post page) {
	post.form("/unpublish", calls(app.UnpublishPosts, thisPost, backAmended))
	post.form("/reword", calls(app.EditPublishedPost, newText, func(v *visit, result app.Amended) error {
		return backAmended(v, []app.Amended{result})
	}))
	post.form("/amendment", decideAmendments)
	for _, path := range []string{onePost + "/replies", inWorkspace + "/replies/{id}"} {
		s.page(path, people, renders("replies", readReplies)).form("", answerReply)
	}
}

func newText(v *visit) posts.NewText {
	part, _ := strconv.Atoi(v.Field("part")) // no post has a part 0
	asked := posts.NewText{PostID: v.id(), Part: part, Text: v.Field("wording")}
	if v.r.Form.Has("revision") {
		asked.Seen = &posts.SeenLive{Revision: v.revision(), LastAmendment: v.Field("last_amendment")}
	}
	return asked
}

var decideAmendments = calls(app.DecideAmendments, func(v *visit) posts.AmendmentDecision {
	return posts.AmendmentDecision{IDs: v.r.PostForm["amendment"], Approve: v.Chose("decision", "approve"), Note: v.Field("note")}
}, backAmended)

// amendmentDecision is the form that decides on one amendment.
type amendmentDecision struct {
	ID, Note string
	Kind     db.AmendmentKind
}

// DecisionOn keeps the note that was typed, if the amendment's form is shown again.
func (v *visit) DecisionOn(id string, kind db.AmendmentKind) amendmentDecision {
	form := amendmentDecision{ID: id, Kind: kind}
	if v.Chose("amendment", id) {
		form.Note = v.Field("note")
	}
	return form
}

// backAmended ends a form with each different message once, or fails with those of the failures.
func backAmended(v *visit, results []app.Amended) error {
	var messages []string
	var failures fault.Problems
	for _, result := range results {
		if !result.Success {
			failures.Add("%s", result.Message)
		} else if !slices.Contains(messages, result.Message) {
			messages = append(messages, result.Message)
		}
	}
	if len(failures) > 0 {
		return failures.Err()
	}
	return v.back("%s", strings.Join(messages, " "))
}

// amendmentCard is the amendments of one batch that await a person.
type amendmentCard struct {
	// Anchor is "" if the batch's drafts have it.
	Anchor     string
	Amendments []amendmentView
}

type amendmentView struct {
	app.WaitingAmendment
	Answered []posts.Answered
}

// addPublished gives the Review page what its drafts answer, and the amendments that wait.
func (p *reviewPage) addPublished(v *visit) error {
	waiting, err := do(v, app.ListAmendments, app.None{})
	if err != nil {
		return err
	}
	var answers []string
	for _, amendment := range waiting {
		if amendment.Kind == db.Edit && amendment.Post.Targets != nil {
			answers = append(answers, amendment.PostID)
		}
	}
	for _, card := range p.Cards {
		for _, draft := range card.Drafts {
			if draft.Targets != nil {
				answers = append(answers, draft.ID)
			}
		}
	}
	read, err := do(v, app.ReadTargets, answers)
	if err != nil {
		return err
	}
	anchored := map[string]bool{}
	for _, card := range p.Cards {
		anchored[card.Anchor] = true
		for i := range card.Drafts {
			card.Drafts[i].Answered = read[card.Drafts[i].ID]
		}
	}
	cards := map[string]*amendmentCard{}
	for _, amendment := range waiting {
		batch := cmp.Or(amendment.Post.BatchID, amendment.PostID)
		if cards[batch] == nil {
			cards[batch] = new(amendmentCard)
			p.Amendments = append(p.Amendments, cards[batch])
		}
		if !anchored[batch] {
			cards[batch].Anchor = batch
		}
		cards[batch].Amendments = append(cards[batch].Amendments, amendmentView{amendment, read[amendment.PostID]})
	}
	return nil
}

// publishedView is what a post's page offers once some of the post is out.
type publishedView struct {
	Answered            []posts.Answered
	Live, CanTakeDown   bool
	CanRead, CanReply   bool
	CanQuote, CanRepost bool
	// Wordings has the parts that can be edited. Refusals say how to do by hand what cannot be done here.
	Wordings []wording
	Refusals []string
}

// LastAmendment is the id of the latest that the page shows, or "".
func (p postPage) LastAmendment() string {
	if len(p.Amendments) == 0 {
		return ""
	}
	return p.Amendments[len(p.Amendments)-1].ID
}

type wording struct {
	Part        int
	Label, Text string
	// Open marks the part whose edit has just been refused.
	Open bool
}

func (v *visit) viewPublished(post *db.Post) (view publishedView, err error) {
	if post.Targets != nil && post.Status != db.Posted && post.Status != db.Removed {
		read, err := do(v, app.ReadTargets, []string{post.ID})
		if err != nil {
			return view, err
		}
		view.Answered = read[post.ID]
	}
	view.Live = post.SentAt != 0 && post.Status != db.Removed && post.Status != db.Unconfirmed
	if !view.Live || !app.UnpublishPosts.Allows(v.Caller) {
		view.Live = false
		return view, nil
	}
	noTakeDown, noEdit := v.site.Posts.Amendable(v.call.Reader, post)
	for _, refusal := range []error{noTakeDown, noEdit} {
		if refusal != nil && fault.As(refusal) == nil {
			return view, refusal
		}
		if refusal != nil && !slices.Contains(view.Refusals, v.call.Explain(refusal)) {
			view.Refusals = append(view.Refusals, v.call.Explain(refusal))
		}
	}
	view.CanTakeDown = noTakeDown == nil
	if noEdit == nil {
		view.Wordings = v.wordings(post)
	}
	connection, err := do(v, app.GetConnection, post.AccountID)
	can := func(feature platforms.Feature) bool { return slices.Contains(connection.Can, string(feature)) }
	view.CanRead, view.CanReply = can(platforms.ReadReplies), can(platforms.Replying)
	view.CanQuote, view.CanRepost = can(platforms.Quoting), can(platforms.Reposting)
	if fault.CodeOf(err) == fault.NotFound {
		return view, nil
	}
	return view, err
}

func (v *visit) wordings(post *db.Post) (all []wording) {
	for i, text := range posts.Wordings(post) {
		one := wording{Part: i + 1, Label: "part " + strconv.Itoa(i+1), Text: text}
		switch {
		case i > len(post.Thread):
			one.Label = "the first comment"
		case len(post.Thread) == 0:
			one.Label = "the text"
		}
		if one.Open = v.Chose("part", strconv.Itoa(one.Part)); one.Open {
			one.Text = v.Field("wording")
		}
		all = append(all, one)
	}
	return all
}

type repliesPage struct {
	app.ReplyList
	// PostID is "" on an account's page.
	PostID string
	// Refusal says why none could be read.
	Refusal string
}

func readReplies(v *visit) (page repliesPage, err error) {
	query := posts.ReplyQuery{AccountID: v.id(), Limit: platforms.MaxListed / 2}
	if v.pattern == onePost+"/replies" {
		query.PostID, query.AccountID = v.id(), ""
	}
	page.PostID = query.PostID
	page.ReplyList, err = do(v, app.ListReplies, query)
	if code := fault.CodeOf(err); code == fault.Conflict || code == fault.Upstream || code == fault.Unavailable {
		page.Refusal = v.call.Explain(err)
		return page, nil
	}
	return page, err
}

func answerReply(v *visit) error {
	content := db.Content{Text: v.Field("answer"), Extras: db.Extras{ReplyTo: v.Field("reply_to")}}
	if _, err := app.MakeBatch(v.r.Context(), v.call, app.Batch{{AccountID: v.Field("account"), Content: content}}); err != nil {
		return err
	}
	return v.back("Your answer is queued.")
}
