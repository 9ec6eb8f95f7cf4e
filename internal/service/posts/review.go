package posts

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
)

// This file rejects drafts and sends them back, and records every decision.

const (
	// MaxNote is the most characters that a person can write with a decision.
	MaxNote = 1000
	// maxFormerBytes bounds what is kept of a draft's earlier content, which no agent's allowance counts. A person's is kept whole.
	maxFormerBytes     = 16 << 10
	rejectionsShownFor = 7 * duration.Day
)

// Objection is a rejection of a draft, or a request for changes.
type Objection struct {
	// Revision is the one that the person saw.
	Revision int64
	Note     string
}

// CheckNote refuses a note that cannot go with a decision.
func CheckNote(decision db.Decision, note string) error {
	switch length := utf8.RuneCountInString(note); {
	case decision == db.ChangesRequested && strings.TrimSpace(note) == "":
		return fault.New(fault.Invalid, "Say in %v what should change. Nothing was sent back.", field.Note)
	case length > MaxNote:
		return fault.New(fault.Invalid, "There are %d characters in %v, and the most is %d. Shorten it.", length, field.Note, MaxNote)
	case !isPlain(note):
		return fault.New(fault.Invalid, "There is a NUL, or bytes that are not UTF-8, in %v. Give plain text.", field.Note)
	}
	return nil
}

// RequestChanges sends a draft back to its author. It stays a draft, and their next change puts it up for review again.
func (s *Posts) RequestChanges(tx *db.Tx, caller access.Caller, id string, objection Objection) (*Proposal, error) {
	proposal, err := s.openToDecide(tx.Reader, caller, id, ToSendBack, objection.Revision)
	if err != nil {
		return nil, err
	}
	post := &proposal.Post
	touch(caller, post)
	// Otherwise an agent that may publish could release it unchanged.
	post.NeedsApproval = true
	if err := recordDecision(tx, caller, proposal, db.ChangesRequested, objection.Note); err != nil {
		return nil, err
	}
	return proposal, tx.SavePost(post)
}

// Reject cancels a draft. No agent can bring it back, or offer the same post again.
func (s *Posts) Reject(tx *db.Tx, caller access.Caller, id string, objection Objection) (*Proposal, error) {
	proposal, err := s.openToDecide(tx.Reader, caller, id, ToReject, objection.Revision)
	if err != nil {
		return nil, err
	}
	post := &proposal.Post
	touch(caller, post)
	if err := post.MoveTo(db.Cancelled, 0); err != nil {
		return nil, err
	}
	post.CancelledByPerson = true
	if err := recordDecision(tx, caller, proposal, db.Rejected, objection.Note); err != nil {
		return nil, err
	}
	if err := tx.SavePost(post); err != nil {
		return nil, err
	}
	return proposal, dropDraftRepeat(tx, proposal)
}

// openToDecide is open for a decision, which holds only for the revision that the person saw.
func (s *Posts) openToDecide(r db.Reader, caller access.Caller, id string, action Action, revision int64) (*Proposal, error) {
	proposal, err := s.open(r, caller, id, action)
	if err != nil {
		return nil, err
	}
	if post := &proposal.Post; revision != post.Revision {
		return nil, fault.New(fault.Conflict, "The post has changed since revision %d and is now at revision %d. Nothing was %s.",
			revision, post.Revision, action).Then(advice.ReadAgain(post.ID))
	}
	return proposal, nil
}

var decisions = map[db.Decision]struct {
	action      Action
	step, event string
}{
	db.Approved:         {ToApprove, "approve", alerts.PostApproved},
	db.ChangesRequested: {ToSendBack, "request_changes", alerts.PostChangesRequested},
	db.Rejected:         {ToReject, "reject", alerts.PostRejected},
}

// recordDecision puts a decision in the post, which the caller must save, and tells the webhooks.
func recordDecision(tx *db.Tx, caller access.Caller, proposal *Proposal, decision db.Decision, note string) error {
	if err := CheckNote(decision, note); err != nil {
		return err
	}
	post, kind := &proposal.Post, decisions[decision]
	seen := proposal.before.Revision
	post.Decision = decision
	post.ReviewNote = strings.TrimSpace(note)
	post.Former = nil
	if decision != db.Approved {
		if err := rememberDeclined(tx, post); err != nil {
			return err
		}
	}
	logStep(post, kind.step, strings.TrimSpace(fmt.Sprintf("Revision %d was %s by %s. %s", seen, kind.action, caller.Name(), post.ReviewNote)))

	event := eventOf(post, kind.event)
	event.Data.Revision = seen
	event.Data.Decision = string(decision)
	event.Data.Note = post.ReviewNote
	event.Data.ErrorMessage = ""
	return alerts.Emit(tx, event)
}

// keepFormer remembers a draft as it was before agents changed it, so that a person can be shown what changed.
func keepFormer(caller access.Caller, proposal *Proposal) error {
	before, post := &proposal.before, &proposal.Post
	isChange := before.ID != ""
	comesToReview := post.Status == db.Draft || (post.Status == db.Cancelled && post.TouchedByPerson)
	if !caller.IsAgent() || !isChange || !comesToReview || post.Former != nil {
		return nil
	}
	post.Former = &db.Version{Revision: before.Revision, ScheduledAt: before.ScheduledAt}
	size, err := before.Holding()
	if size.UnsentBytes <= maxFormerBytes || post.TouchedByPerson {
		post.Former.Content = &before.Content
	}
	return err
}

func explainRejection(post *db.Post) phrase.List {
	return phrase.List{phrase.Plain("A person rejected it."), quoteNote(post), advice.AfterRejection}
}

func quoteNote(post *db.Post) phrase.Phrase {
	if post.ReviewNote == "" {
		return nil
	}
	return phrase.Format("Their note: “%s”", post.ReviewNote)
}

// declined reads the posts in scope that were sent back, or rejected, since a time.
func declined(r db.Reader, caller access.Caller, decision db.Decision, since db.Time) (group Group, err error) {
	scope, which := caller.Scope(), db.Declined{Decision: decision, Since: since}
	if decision == db.ChangesRequested && caller.Level == access.Draft {
		// It could not answer the others.
		which.AuthorID = caller.Key.ID
	}
	group.Page = &Page{Accounts: map[string]db.Account{}, Zone: caller.Settings.Zone}
	group.Count, err = r.CountDeclinedPosts(scope, which, MaxCounted)
	if err != nil || group.Count == 0 {
		return group, err
	}
	if group.Posts, err = r.DeclinedPosts(scope, which, maxListed); err != nil {
		return group, err
	}
	return group, group.addAccounts(r, scope)
}
