package posts

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/rules"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// This file accepts amendments: edits and take-downs of posts that are out. amend_run.go makes them.

const (
	// agentsWindow is how long after a post went out an agent may amend it with no approval.
	agentsWindow = 48 * time.Hour
	// maxAmendments keeps an agent from growing one post's history without end.
	maxAmendments = 100
)

// amending is a post with its amendments, oldest first.
type amending struct {
	*sending
	history []db.Amendment
}

func (s *Posts) loadAmending(r db.Reader, workspaceID, postID string) (*amending, error) {
	loaded, err := s.load(r, workspaceID, postID)
	if err != nil {
		return nil, err
	}
	history, err := r.AmendmentsOf(postID)
	return &amending{loaded, history}, err
}

func (s *Posts) openAmending(r db.Reader, caller access.Caller, id string) (*amending, error) {
	post, err := Get(r, caller.Scope(), id)
	if err != nil {
		return nil, err
	}
	return s.loadAmending(r, post.WorkspaceID, post.ID)
}

// find returns the latest amendment that matches, or nil.
func (a *amending) find(matches func(*db.Amendment) bool) *db.Amendment {
	for i := range slices.Backward(a.history) {
		if matches(&a.history[i]) {
			return &a.history[i]
		}
	}
	return nil
}

func (a *amending) newAmendment(caller access.Caller, kind db.AmendmentKind) *db.Amendment {
	return &db.Amendment{
		ID: db.NewID(), WorkspaceID: a.post.WorkspaceID, AccountID: a.post.AccountID, PostID: a.post.ID, Kind: kind,
		Author: caller.Name(), AgentID: caller.AgentID(), CreatedAt: db.Now(),
	}
}

// TakeDown asks for every part of a post to be taken down. A post of which
// nothing went out is cancelled instead, and the proposal then has no Amendment.
func (s *Posts) TakeDown(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	a, err := s.openAmending(tx.Reader, caller, id)
	if err != nil {
		return nil, err
	}
	post := a.post
	proposal := &Proposal{Post: *post, Account: a.account, Zone: caller.Settings.Zone}
	switch nothingWentOut := post.SentAt == 0 && post.Status != db.Posted; {
	case post.Status == db.Removed:
		return proposal, nil
	case post.Status == db.Unconfirmed:
		return nil, fault.New(fault.Conflict, "The post is unconfirmed, so Postern does not know what there is to take down.").
			Then(advice.SettlePost(post.ID))
	case nothingWentOut && (post.Status == db.Draft || post.Status == db.Scheduled):
		if proposal, err = s.Cancel(tx, caller, id); err == nil {
			proposal.note("Nothing of it had gone out.")
		}
		return proposal, err
	case nothingWentOut && post.Status != db.Processing:
		proposal.note("Nothing of it went out.")
		if caller.IsAgent() {
			return proposal, nil
		}
		return proposal, keepUnsent(tx, &proposal.Post)
	case !nothingWentOut && len(a.progress.Parts) == 0:
		return nil, fault.New(fault.Conflict, "Postern has no record of this post's ids. Open it on its network and delete it.")
	case !nothingWentOut:
		if err := a.refuseUnable(tx.Reader, func(actor *platforms.Actor) *platforms.Error { return actor.RemovalRefusal(a.progress) }); err != nil {
			return nil, err
		}
	}
	proposal.Amendment, err = a.add(tx, caller, a.newAmendment(caller, db.TakeDown), "")
	return proposal, err
}

// keepUnsent makes it a person's choice that a failed or cancelled post stays so. No agent can then send it.
func keepUnsent(tx *db.Tx, post *db.Post) error {
	stopped := post.Status == db.Failed || post.Status == db.Cancelled
	if !stopped || post.CancelledByPerson {
		return nil
	}
	post.CancelledByPerson = true
	post.Revision++
	return tx.SavePost(post)
}

// refuseUnable refuses an amendment that the account or its network cannot make.
func (a *amending) refuseUnable(r db.Reader, ask func(*platforms.Actor) *platforms.Error) error {
	account, err := connectedAccount(r, a.post)
	if err != nil {
		return err
	}
	actor, err := a.Accounts.Offline(r, account)
	if err != nil {
		return err
	}
	if refusal := ask(actor); refusal != nil {
		return accounts.Refusal(account, actor, refusal)
	}
	return nil
}

// NewText is a published part's new wording.
type NewText struct {
	PostID string `json:"post_id"`
	// Part counts from 1, with the first comment last.
	Part int    `json:"part"`
	Text string `json:"description"`
	// Seen, if set, is what the caller was shown. The edit is refused if it would replace a newer one.
	Seen *SeenLive `json:"-"`
}

// EditPublished asks for a live part's text to be changed. If the part has that text already, the proposal has no Amendment.
func (s *Posts) EditPublished(tx *db.Tx, caller access.Caller, asked NewText) (*Proposal, error) {
	a, err := s.openAmending(tx.Reader, caller, asked.PostID)
	if err != nil {
		return nil, err
	}
	edit := a.newAmendment(caller, db.Edit)
	edit.Part, edit.Text = asked.Part-1, asked.Text
	content, err := a.checkEditable(tx.Reader, edit.Part)
	if err != nil {
		return nil, err
	}
	if a.changedSince(asked.Seen, edit.Part) {
		return nil, changedMeanwhile(a.post)
	}
	edit.OldText = Wordings(a.post)[edit.Part]
	network := s.Accounts.Networks.Find(a.post.Network)
	if edit.Text != edit.OldText {
		edit.Text = addLinkParams(caller.Settings, a.post, edit.Text)
	}
	verdict := CheckTexts(caller, network, textOf(edit))
	if verdict.HoldsSecret {
		return nil, verdict.Problems.Err()
	}
	problems := slices.Concat(a.editProblems(network, content, edit), verdict.Problems)
	if err := problems.Err(); err != nil {
		return nil, err
	}
	proposal := &Proposal{Post: *a.post, Account: a.account, Zone: caller.Settings.Zone, Notes: verdict.Warnings}

	last := a.find(func(other *db.Amendment) bool {
		// A request that waits for a person has changed nothing that they would need to undo.
		onlyAsked := other.Status == db.AmendmentWaiting && !caller.IsAgent()
		return other.Kind == db.Edit && other.Part == edit.Part && !onlyAsked
	})
	inDoubt := last != nil && (last.Status.Open() || last.Status == db.AmendmentUnconfirmed)
	if edit.Text == edit.OldText && !inDoubt {
		return proposal, nil
	}
	if err := a.refuseDeclinedEdit(tx.Reader, caller, edit); err != nil {
		return nil, err
	}
	proposal.Amendment, err = a.add(tx, caller, edit, verdict.WaitReason)
	return proposal, err
}

func textOf(edit *db.Amendment) rules.Text {
	return rules.Text{Field: field.Text(0), Value: edit.Text, First: edit.Part == 0}
}

// Wordings lists the text of each part, with the first comment last.
func Wordings(post *db.Post) (texts []string) {
	for _, part := range post.Parts() {
		texts = append(texts, part.Text)
	}
	if post.FirstComment != "" {
		texts = append(texts, post.FirstComment)
	}
	return texts
}

// reword replaces one of a post's Wordings.
func reword(post *db.Post, part int, text string) {
	switch {
	case part == 0:
		post.Text = text
	case part <= len(post.Thread):
		post.Thread = slices.Clone(post.Thread)
		post.Thread[part-1].Text = text
	default:
		post.FirstComment = text
	}
}

// checkEditable refuses a part that cannot be edited, whatever the new text. It returns the post as its network knows it.
func (a *amending) checkEditable(r db.Reader, part int) (content platforms.Post, err error) {
	post := a.post
	switch count := len(Wordings(post)); {
	case post.Status == db.Removed:
		return content, fault.New(fault.Conflict, "The post was taken down, so it cannot be edited.")
	case post.Status != db.Posted && post.SentAt == 0:
		return content, fault.New(fault.Conflict, "The post %s, and is not published.", State(post.Status)).Then(advice.EditUnsent)
	case post.Status != db.Posted:
		return content, fault.New(fault.Conflict, "The post %s, and only one that is wholly out can be edited.", State(post.Status))
	case part < 0 || part >= count:
		return content, fault.New(fault.Invalid, "%v must be from 1 to %d for this post.", field.Part, count)
	case isAttended(post) && post.MediaType != Text:
		return content, fault.New(fault.Conflict, "A portal tool sent this post, and Postern does not have its media. Edit it on its network.")
	case a.find(isQueuedTakeDown) != nil:
		return content, fault.New(fault.Conflict, "The post is being taken down, so it cannot be edited.")
	}
	if content, err = a.liveContent(r); err != nil {
		return content, err
	}
	return content, a.refuseUnable(r, func(actor *platforms.Actor) *platforms.Error { return actor.EditRefusal(content, a.progress, part) })
}

func isQueuedTakeDown(amendment *db.Amendment) bool {
	return amendment.Kind == db.TakeDown && amendment.Status == db.AmendmentQueued
}

// liveContent is the post as its network has it. Its files may have been swept since, and only their kind matters.
func (a *sending) liveContent(r db.Reader) (platforms.Post, error) {
	content, _, err := a.resolve(r, a.post)
	if fault.As(err) == nil {
		return content, err
	}
	for _, part := range content.Parts {
		for i, file := range part.Media {
			if file.Type == "" && a.post.MediaType == Video {
				part.Media[i].Type = platforms.MP4
			} else if file.Type == "" {
				part.Media[i].Type = platforms.JPEG
			}
		}
	}
	return content, nil
}

// editProblems are those that the new text brings. The network has accepted all else about the post.
func (a *amending) editProblems(network *platforms.Network, content platforms.Post, edit *db.Amendment) (problems fault.Problems) {
	if !isPlain(edit.Text) {
		problems.Add(notPlain, field.Text(0))
		return problems
	}
	profile := accounts.Profile(a.account)
	accepted := network.EditProblems(profile, content, edit.Part, edit.OldText)
	return slices.DeleteFunc(network.EditProblems(profile, content, edit.Part, edit.Text), func(problem *fault.Error) bool {
		return slices.ContainsFunc(accepted, func(old *fault.Error) bool { return old.Error() == problem.Error() })
	})
}

// add stores an amendment, or returns the open one that it repeats. The reason, if any, is the rules' for making it wait.
func (a *amending) add(tx *db.Tx, caller access.Caller, amendment *db.Amendment, reason string) (*db.Amendment, error) {
	sameSubject := func(other *db.Amendment) bool { return other.Kind == amendment.Kind && other.Part == amendment.Part }
	same := func(other *db.Amendment) bool { return sameSubject(other) && other.Text == amendment.Text }
	repeats := func(other *db.Amendment) bool {
		// A person's own request does not wait behind an agent's.
		servesCaller := caller.IsAgent() || isPersons(other)
		return same(other) && other.Status.Open() && servesCaller
	}
	if repeated := a.find(repeats); repeated != nil {
		return repeated, nil
	}
	rejected := a.find(func(other *db.Amendment) bool { return same(other) && other.Status == db.AmendmentRejected })
	switch {
	case amendment.Kind == db.Edit && a.find(isEditUnderWay) != nil:
		return nil, fault.New(fault.Conflict, "An earlier edit of this post is on its way to the network. Try again once it has ended.")
	case caller.IsAgent() && rejected != nil:
		return nil, fault.New(fault.Denied, "A person rejected this already, so only a person can do it. %s", rejected.Reason)
	case caller.IsAgent() && len(a.history) >= maxAmendments:
		return nil, fault.New(fault.QuotaExceeded, "The post has had %d edits and take-downs asked for, so only a person can ask for more.",
			maxAmendments)
	}
	amendment.MoveTo(db.AmendmentQueued, "")
	if reason = strings.TrimSpace(a.whyNeedsPerson(caller, amendment) + " " + reason); reason != "" {
		amendment.MoveTo(db.AmendmentWaiting, reason)
	}
	err := a.drop(tx, "A later request took its place.", func(other *db.Amendment) bool {
		ownAndUndecided := other.AgentID == amendment.AgentID && other.DecidedBy == ""
		return sameSubject(other) && (ownAndUndecided || !caller.IsAgent())
	})
	if err != nil {
		return nil, err
	}
	if err := tx.AddAmendment(amendment); err != nil || amendment.Status != db.AmendmentWaiting {
		return amendment, err
	}
	return amendment, a.askAbout(tx, amendment)
}

func isEditUnderWay(amendment *db.Amendment) bool {
	return amendment.Kind == db.Edit && amendment.Status == db.AmendmentQueued && amendment.LeftAt != 0
}

// isPersons reports an amendment that a person asked for or approved.
func isPersons(amendment *db.Amendment) bool {
	return amendment.AgentID == "" || amendment.DecidedBy != ""
}

// drop ends the open amendments that match.
func (a *amending) drop(tx *db.Tx, reason string, matches func(*db.Amendment) bool) error {
	for i := range a.history {
		if other := &a.history[i]; other.Status.Open() && matches(other) {
			other.MoveTo(db.AmendmentDropped, reason)
			if err := tx.SaveAmendment(other); err != nil {
				return err
			}
		}
	}
	return nil
}

// whyNeedsPerson says why a caller may only ask for an amendment, or is "" if they may make it.
func (a *amending) whyNeedsPerson(caller access.Caller, amendment *db.Amendment) string {
	personDecided := func(other *db.Amendment) bool { return isPersons(other) && other.Status != db.AmendmentDropped }
	switch post := a.post; {
	case !caller.IsAgent():
		return ""
	case caller.Level < access.Publish:
		return "The agent has draft access."
	case !isAgentsAlone(post):
		return "A person wrote or approved this post."
	case a.find(personDecided) != nil:
		return "A person has decided on a change to this post."
	case post.SentAt != 0 && db.Now().Sub(post.SentAt) > agentsWindow:
		return fmt.Sprintf("The post went out over %s ago.", duration.Format(agentsWindow))
	case amendment.Kind == db.Edit:
		return whyAnswerWaits(a.values, &post.Content)
	}
	return ""
}

// isAgentsAlone reports a post that an agent made, and that no person has approved.
func isAgentsAlone(post *db.Post) bool {
	if post.AuthorID != "" {
		return post.CreatedVia != ViaFeed && slices.Contains(post.UnapprovedAgents, post.AuthorID)
	}
	// An agent with no key is on no list. Whether a person approved its repeat is not known of each post.
	byLocalAgent := post.Author == access.LocalAgent && post.AgentChangedAt != 0
	return byLocalAgent && post.Decision != db.Approved && post.RepeatID == ""
}
