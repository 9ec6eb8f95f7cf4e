package posts

import (
	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// This file refuses a change to a post that is no longer as its caller saw it.

// RefuseStale refuses a post that has been changed since the caller saw it.
func RefuseStale(r db.Reader, caller access.Caller, id string, seenRevision int64) error {
	post, err := Get(r, caller.Scope(), id)
	if err == nil && post.Revision != seenRevision {
		return changedMeanwhile(&post)
	}
	return err
}

// changedMeanwhile gives the status, and does not claim that it is new.
func changedMeanwhile(post *db.Post) error {
	return fault.New(fault.Conflict, "The post changed meanwhile, so nothing was stored. It %s.", State(post.Status)).
		Then(advice.ReadPostAgain)
}

// SeenLive is a published post as its caller saw it.
type SeenLive struct {
	Revision int64
	// LastAmendment is the id of the latest, or "". An edit raises the revision only once the network has made it.
	LastAmendment string
}

func (a *amending) changedSince(seen *SeenLive, part int) bool {
	if seen == nil {
		return false
	}
	unseenEdit := a.find(func(other *db.Amendment) bool {
		mayGoLive := other.Status == db.AmendmentQueued || other.Status == db.AmendmentUnconfirmed
		return other.Kind == db.Edit && other.Part == part && mayGoLive && other.ID > seen.LastAmendment
	})
	return a.post.Revision != seen.Revision || unseenEdit != nil
}
