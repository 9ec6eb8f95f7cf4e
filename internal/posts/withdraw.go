package posts

import (
	"slices"

	"postern/db"
	"postern/internal/access"
	"postern/platforms"
)

const agentStopped = "An agent that made or changed it was stopped."

// noteAgent records that the caller had a hand in what the post says, or in when it goes out.
func noteAgent(caller access.Caller, post *db.Post) {
	id := caller.Key.ID
	if id != "" && !slices.Contains(post.UnapprovedAgents, id) {
		post.UnapprovedAgents = append(slices.Clip(post.UnapprovedAgents), id)
	}
}

// awaitApproval makes a draft of a post that has no part in doubt. Its live parts stay, and approval sends the rest.
func (a *sending) awaitApproval(tx *db.Tx) error {
	before, post := a.post, &a.post
	// The new revision ends any attempt that is preparing the post.
	post.Revision++
	a.progress.Rewind()
	live := len(a.progress.Receipts())
	if live >= len(post.Parts()) {
		return a.cutShort(tx, agentStopped)
	}
	reason := agentStopped
	if live > 0 {
		reason += " " + platforms.LiveParts(live)
	}
	logStep(post, "withdraw", reason)
	post.Status = db.Draft
	post.NextAt = 0
	post.HoldsQueue = false
	post.Error = reason
	if err := a.store(tx); err != nil {
		return err
	}
	account, err := tx.Account(post.Scope(), post.AccountID)
	if err != nil {
		return err
	}
	return a.announce(tx, access.Caller{Settings: a.values}, &Plan{Post: *post, Account: account}, before)
}
