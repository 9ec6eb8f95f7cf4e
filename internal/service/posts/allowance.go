package posts

import (
	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// What one agent may hold, so that none can fill the disk or crowd out a person or another agent.
const (
	draftsPerAgent  = 2000
	repeatsPerAgent = 50
	// Drafts and cancelled posts, which no daily cap limits.
	shelvedBytesPerAgent = 32 * mebibyte
	unsentBytesPerAgent  = 512 * mebibyte

	mebibyte = 1 << 20
)

// checkAllowance refuses a change that takes an agent past one of its limits.
// One that adds nothing passes, so an agent at a limit can still edit, move and cancel.
func checkAllowance(r db.Reader, caller access.Caller, proposal *Proposal, before db.Post) error {
	agentID := caller.AgentID()
	if agentID == "" {
		return nil
	}
	if proposal.repeat != nil {
		if err := checkRepeats(r, &proposal.Post); err != nil {
			return err
		}
	}
	held, err := r.Holding(caller.Workspace.ID, agentID)
	if err != nil {
		return err
	}
	wanted, err := proposal.Post.Holding()
	if err != nil {
		return err
	}
	var freed db.Holding
	if before.ChargedTo == agentID {
		if freed, err = before.Holding(); err != nil {
			return err
		}
	}
	passes := func(now, added, limit int64) bool { return added > 0 && now+added > limit }
	switch {
	case passes(held.Drafts, wanted.Drafts-freed.Drafts, draftsPerAgent):
		return fault.New(fault.QuotaExceeded, "One agent may have %d drafts waiting, and this would be more. "+
			"Delete some with delete_scheduled_posts, or ask the user to go through them.", draftsPerAgent)
	case passes(held.ShelvedBytes, wanted.ShelvedBytes-freed.ShelvedBytes, shelvedBytesPerAgent):
		return fault.New(fault.QuotaExceeded, "One agent's drafts and cancelled posts may hold %d MiB of text, and this would be more. "+
			"Delete some with delete_scheduled_posts, or ask the user to.", shelvedBytesPerAgent/mebibyte)
	case passes(held.UnsentBytes, wanted.UnsentBytes-freed.UnsentBytes, unsentBytesPerAgent):
		return fault.New(fault.QuotaExceeded, "One agent's unsent posts may hold %d MiB of text, and this would be more. "+
			"Delete some with delete_scheduled_posts, or wait until more have gone out.", unsentBytesPerAgent/mebibyte)
	}
	return nil
}

func checkRepeats(r db.Reader, first *db.Post) error {
	count, err := r.CountRepeatsBy(first.WorkspaceID, first.AuthorID, first.Author)
	if err == nil && count >= repeatsPerAgent {
		return fault.New(fault.QuotaExceeded, "One agent may have %d repeats, and this would be more. Stop one with stop_repeat.", repeatsPerAgent)
	}
	return err
}
