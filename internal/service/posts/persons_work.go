package posts

import (
	"fmt"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
)

// A draft agent may change or cancel its post after a person has worked on it, but never without trace.

// undoesPersonsWork reports a draft agent whose post a person has edited, moved or approved.
func undoesPersonsWork(caller access.Caller, post *db.Post) bool {
	// Only an approved repeat makes further posts.
	ofRunningRepeat := post.RepeatID != "" && post.RepeatID != post.ID
	return caller.Level < access.Publish && (post.TouchedByPerson || ofRunningRepeat)
}

func refuseDeletion(post *db.Post) error {
	refusal := fault.New(fault.Denied, "A person has edited, moved or approved this post, so draft access cannot delete it.")
	if post.Status == db.Cancelled || post.Status == db.Failed {
		return refusal.Then(phrase.Format("It %s, and will not go out.", State(post.Status)))
	}
	return refusal.Then(advice.CancelInstead)
}

// tellOfCancellation alerts people to a post that they worked on, and would otherwise expect to go out.
func (s *Posts) tellOfCancellation(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	if !undoesPersonsWork(caller, &proposal.Post) {
		return nil
	}
	a := s.sendingOf(caller.Settings, proposal)
	predicate := fmt.Sprintf(", which a person had edited, moved or approved, was cancelled by %s. It will not go out.", caller.Name())
	return a.alert(tx, alerts.PostCancelled, "", predicate, "Read it: "+a.command(tx, "show"), "Bring it back: "+a.command(tx, "resume"))
}
