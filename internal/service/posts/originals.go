package posts

import (
	"maps"
	"slices"

	"postern/db"
	"postern/internal/service/access"
)

// A post that a person has moved or reworded no longer looks like the call that made it.
// What the agent asked for is stored apart, so that its repeated call still finds the post.

// keepOriginal takes a person's change.
func keepOriginal(tx *db.Tx, proposal *Proposal) error {
	before, post := &proposal.before, &proposal.Post
	// Settling a post does not validate it, so the options are compared without the network's rules.
	unchanged := post.Fingerprint == before.Fingerprint && post.ScheduledAt == before.ScheduledAt &&
		maps.EqualFunc(post.Options, before.Options, sameJSON)
	if before.AgentChangedAt == 0 || unchanged {
		return nil
	}
	return tx.KeepOriginal(db.Original{
		PostID: before.ID, WorkspaceID: before.WorkspaceID, AgentChangedAt: before.AgentChangedAt,
		Fingerprint: before.Fingerprint, Options: before.Options, ScheduledAt: before.ScheduledAt, Slotted: before.Slotted,
	})
}

// changedByPerson lists, as they now stand, the posts that were what an agent asks for until a person changed them.
func changedByPerson(r db.Reader, caller access.Caller, proposal *Proposal) (changed []db.Post, _ error) {
	if caller.AgentID() == "" {
		return nil, nil
	}
	from, to := proposal.duplicateRange(caller.Settings)
	originals, err := r.OriginalsLike(&proposal.Post, from, to)
	for _, original := range originals {
		post, err := r.Post(proposal.Post.Scope(), original.PostID)
		if err != nil {
			return nil, err
		}
		then := post
		then.Fingerprint, then.Options = original.Fingerprint, original.Options
		then.ScheduledAt, then.Slotted = original.ScheduledAt, original.Slotted
		// A draft with no time would otherwise answer for its text for ever.
		spent := then.ScheduledAt == 0 && post.SentAt != 0 && db.Now().Sub(post.SentAt) > duplicateWindow
		if proposal.sameAs(&then) && proposal.goesOutWith(&then) && !spent {
			changed = append(changed, post)
		}
	}
	return changed, err
}

// findByOriginal finds the post that the call made before, and that a person has changed since.
func findByOriginal(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	changed, err := changedByPerson(r, caller, proposal)
	if err != nil {
		return nil, err
	}
	// Any draft answers, since a second post would send the wording or the time that the person replaced.
	if at := slices.IndexFunc(changed, func(post db.Post) bool { return post.Status == db.Draft }); at >= 0 {
		return &changed[at], nil
	}
	return proposal.firstToServe(r, caller, changed)
}

// differsByPerson reports whether it is a person's doing that the earlier post is not what the call asks for.
func differsByPerson(r db.Reader, caller access.Caller, proposal *Proposal, earlier *db.Post) (bool, error) {
	if !earlier.TouchedByPerson {
		return false, nil
	}
	changed, err := changedByPerson(r, caller, proposal)
	return slices.ContainsFunc(changed, func(post db.Post) bool { return post.ID == earlier.ID }), err
}
