package posts

import (
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
)

// Content that a person rejected or sent back is stored apart from its post,
// so that an agent cannot offer it again by editing, cancelling or deleting that post.

// rememberDeclined takes a post that has just been rejected or sent back.
func rememberDeclined(tx *db.Tx, post *db.Post) error {
	return db.Add(tx, db.DeclinedContent{
		ID: db.NewID(), WorkspaceID: post.WorkspaceID, PostID: post.ID, Fingerprint: post.Fingerprint, Options: post.Options,
		Decision: post.Decision, Note: post.ReviewNote,
	})
}

// declinedAlike lists each time that a person declined the same post as the proposal's. The latest is first.
func (p *Proposal) declinedAlike(r db.Reader) ([]db.DeclinedContent, error) {
	candidates, err := r.DeclinedLike(&p.Post)
	return slices.DeleteFunc(candidates, func(declined db.DeclinedContent) bool {
		return !p.sameAs(asDeclined(declined))
	}), err
}

// asDeclined is as much of the post, as it then was, as a comparison or an explanation needs.
func asDeclined(declined db.DeclinedContent) *db.Post {
	post := &db.Post{ID: declined.PostID, Fingerprint: declined.Fingerprint, Decision: declined.Decision, ReviewNote: declined.Note}
	post.Options = declined.Options
	return post
}

// forgetDeclined is for a person who approves a post, or brings a rejected one back.
func forgetDeclined(tx *db.Tx, proposal *Proposal) error {
	alike, err := proposal.declinedAlike(tx.Reader)
	for _, declined := range alike {
		if err := db.Delete[db.DeclinedContent](tx, declined.ID); err != nil {
			return err
		}
	}
	return err
}

// refuseDeclined keeps an agent from offering again, for any time, what a person has rejected or sent back.
func refuseDeclined(r db.Reader, caller access.Caller, proposal *Proposal) error {
	before, post := &proposal.before, &proposal.Post
	// A person may have declined one of two copies, and the other can still be moved.
	wasOffered := before.Status == db.Scheduled || (before.Status == db.Draft && before.NeedsApproval)
	if caller.AgentID() == "" || (wasOffered && proposal.sameAs(before)) {
		return nil
	}
	alike, err := proposal.declinedAlike(r)
	if err != nil || len(alike) == 0 {
		return err
	}
	latest := alike[0]
	if latest.Decision == db.Rejected {
		return fault.New(fault.Denied, "This is the same content as post %s had. %v", latest.PostID, explainRejection(asDeclined(latest)))
	}
	// Only its time may have been wrong, and the person will see it again.
	if returnsForReview := latest.PostID == post.ID && post.NeedsApproval; returnsForReview {
		return nil
	}
	return fault.New(fault.Denied, "This is the same content as post %s had when a person asked for changes. %v",
		latest.PostID, phrase.List{quoteNote(asDeclined(latest)), advice.OfferWithChanges})
}

// refuseDeclinedEdit keeps an agent from editing a published post into one that a person has declined.
func (a *amending) refuseDeclinedEdit(r db.Reader, caller access.Caller, edit *db.Amendment) error {
	if !caller.IsAgent() {
		return nil
	}
	edited := &Proposal{Post: *a.post, Account: a.account}
	reword(&edited.Post, edit.Part, edit.Text)
	if err := a.check(r, caller.Settings, edited); err != nil {
		return err
	}
	return refuseDeclined(r, caller, edited)
}
