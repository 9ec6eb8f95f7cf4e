package posts

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
)

// requeue checks an opened post again, since settings and files may have changed, and stores it.
func (s *Posts) requeue(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	if err := refuseAttended(&proposal.before); err != nil {
		return err
	}
	if err := s.refuseTakenDown(tx.Reader, &proposal.before); err != nil {
		return err
	}
	if proposal.Account.RemovedAt != 0 {
		proposal.problem("The account %s was removed. Connect it again first.", accounts.Describe(proposal.Account))
	}
	if err := s.check(tx.Reader, caller.Settings, proposal); err != nil {
		return err
	}
	proposal.applyRules(caller)
	if err := proposal.Problems.Err(); err != nil {
		return err
	}
	if err := s.refuseSecondCopy(tx.Reader, caller, proposal); err != nil {
		return err
	}
	approves := proposal.before.Status == db.Draft && proposal.Post.Decision == db.Approved
	bringsBack := proposal.before.Decision == db.Rejected
	if !caller.IsAgent() && (approves || bringsBack) {
		if err := forgetDeclined(tx, proposal); err != nil {
			return err
		}
	}
	if err := enqueue(tx.Reader, caller, proposal); err != nil {
		return err
	}
	return s.save(tx, caller, proposal)
}

// save stores a caller's change, and tells of it.
func (s *Posts) save(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	if !caller.IsAgent() {
		proposal.Post.TouchedByPerson = true
		if err := keepOriginal(tx, proposal); err != nil {
			return err
		}
	}
	if err := tx.SavePost(&proposal.Post); err != nil {
		return err
	}
	return s.announce(tx, caller.Settings, proposal)
}

// Cancel stops a post that is waiting. A person can also stop one that is
// being prepared, and make an agent's cancellation their own.
func (s *Posts) Cancel(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToCancel)
	if err != nil {
		return nil, err
	}
	post, progress := &proposal.Post, &proposal.progress
	touch(caller, post)
	if post.Status == db.Processing {
		if inDoubt(progress) {
			return nil, fault.New(fault.Conflict, "The post is processing and its request has left, so it cannot be cancelled.").
				Then(adviceFor(post))
		}
		progress.Rewind()
		if len(progress.Receipts()) >= len(post.Parts()) {
			// With all its parts live, only a first comment can be left to stop.
			if post.FirstComment == "" {
				return nil, fault.New(fault.Conflict, "The post has gone out, so it cannot be cancelled.")
			}
			proposal.note("Only its first comment was cancelled.")
			return proposal, s.sendingOf(caller.Settings, proposal).cutShort(tx, "A person cancelled it.")
		}
		if err := s.putProgress(tx, post, progress); err != nil {
			return nil, err
		}
	}
	logStep(post, "cancel", "Asked for by "+caller.Name()+".")
	if err := post.MoveTo(db.Cancelled, 0); err != nil {
		return nil, err
	}
	post.CancelledByPerson = !caller.IsAgent()
	if err := tx.SavePost(post); err != nil {
		return nil, err
	}
	if err := s.tellOfCancellation(tx, caller, proposal); err != nil {
		return nil, err
	}
	return proposal, dropDraftRepeat(tx, proposal)
}

// A cancelled post whose time has passed comes back this far ahead.
const resumeDelay = time.Hour

// Resume gives a cancelled post the status that it had.
func (s *Posts) Resume(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToResume)
	if err != nil {
		return nil, err
	}
	proposal.Draft = proposal.Post.CancelledFrom == db.Draft
	if now := db.Now(); !proposal.Draft && proposal.Post.ScheduledAt <= now {
		proposal.Post.ScheduledAt = now.Add(resumeDelay)
	}
	return proposal, s.requeue(tx, caller, proposal)
}

// Move is a new time, or a distance from a post's own.
type Move struct {
	Time, Timezone string
	Shift          duration.Shift
}

// ParseMove reads a caller's time or shift, of which there must be one.
func ParseMove(at, shift, timezone string) (move Move, err error) {
	move = Move{Time: at, Timezone: timezone}
	if (at == "") == (shift == "") {
		return move, fault.New(fault.Invalid, "Give either %v or %v.", field.NewTime, field.Shift)
	}
	if shift == "" {
		return move, nil
	}
	if move.Shift, err = duration.ParseShift(shift); err != nil {
		return move, fault.New(fault.Invalid, "%v: %v", field.Shift, err)
	}
	if move.Shift.Duration() == 0 {
		return move, fault.New(fault.Invalid, "%v is zero. Give a duration such as 2h or -30m.", field.Shift)
	}
	return move, nil
}

// Check refuses a time that would be wrong for any post.
func (m Move) Check(caller access.Caller) error {
	proposal := Proposal{Zone: caller.Settings.Zone}
	proposal.setTime(field.NewTime, m.Time, m.Timezone)
	return proposal.Problems.Err()
}

// Order sorts ids so that each post moves into room that the others have
// left, and the daily cap judges where they end up.
func (m Move) Order(r db.Reader, scope db.Scope, ids []string) []string {
	times := map[string]db.Time{}
	for _, id := range ids {
		post, _ := Get(r, scope, id) // Reschedule reports it
		times[id] = post.ScheduledAt
	}
	direction := cmp.Compare(m.Shift.Duration(), 0)
	return slices.SortedStableFunc(slices.Values(ids), func(a, b string) int {
		return direction * cmp.Compare(times[b], times[a])
	})
}

// Reschedule moves a post, and resumes it if it was cancelled. A draft stays one.
func (s *Posts) Reschedule(tx *db.Tx, caller access.Caller, id string, move Move) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToMove)
	if err != nil {
		return nil, err
	}
	proposal.Draft = proposal.Draft || proposal.Post.CancelledFrom == db.Draft
	proposal.setTime(field.NewTime, move.Time, move.Timezone)
	if move.Shift.Duration() != 0 {
		if err := proposal.shift(tx.Reader, move); err != nil {
			return nil, err
		}
	}
	return proposal, s.requeue(tx, caller, proposal)
}

// shift keeps the local time in the call's zone, or else the post's own or its repeat's, or else the workspace's.
func (p *Proposal) shift(r db.Reader, move Move) error {
	if p.Post.ScheduledAt == 0 {
		return fault.New(fault.Invalid, "The draft has no time to shift. Give %v instead.", field.NewTime)
	}
	repeat, err := RepeatOf(r, &p.Post)
	switch {
	case err != nil:
		return err
	case move.Timezone != "":
		// setTime has made it the proposal's zone.
	case p.Post.Zone != "":
		if p.Zone, err = when.StoredZone(p.Post.Zone); err != nil {
			return err
		}
	case repeat != nil:
		p.Zone = repeat.zone
	}
	moved := when.AddDays(p.Post.ScheduledAt.UTC(), move.Shift.Days, p.Zone)
	p.moveTo(field.ShiftedTime, moved.Add(move.Shift.Rest))
	return nil
}

// Retry sends a failed post again, from the part that failed.
func (s *Posts) Retry(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToRetry)
	if err != nil {
		return nil, err
	}
	if !proposal.Account.Available() && proposal.Account.RemovedAt == 0 {
		return nil, accounts.NeedsReconnect(proposal.Account)
	}
	// A time that had come when it failed can be ahead again, if the clock has been set back.
	timeHasCome := proposal.Post.ScheduledAt <= max(proposal.Post.StoppedAt, db.Now())
	if timeHasCome {
		proposal.Post.ScheduledAt = db.Now()
	}
	return proposal, s.sendAgain(tx, caller, proposal)
}

func (s *Posts) sendAgain(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	proposal.progress.Rewind()
	proposal.progress.Retries++
	if err := s.putProgress(tx, &proposal.Post, &proposal.progress); err != nil {
		return err
	}
	logStep(&proposal.Post, "retry", "Asked for by "+caller.Name()+".")
	return s.requeue(tx, caller, proposal)
}

// Delete removes a post of which nothing went out, and the files that only it used.
func (s *Posts) Delete(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToDelete)
	if err != nil {
		return nil, err
	}
	if err := dropDraftRepeat(tx, proposal); err != nil {
		return nil, err
	}
	if err := db.Delete[db.Post](tx, proposal.Post.ID); err != nil {
		return nil, err
	}
	for _, attachment := range proposal.Post.Attachments() {
		if err := s.Media.Release(tx, attachment.Path); err != nil {
			return nil, err
		}
	}
	return proposal, nil
}

// RemoveAccount removes an account, ends its repeats and cancels its waiting posts, whose ids it returns.
func (s *Posts) RemoveAccount(tx *db.Tx, caller access.Caller, accountID string) ([]string, error) {
	if err := accounts.Remove(tx, caller.Scope(), accountID); err != nil {
		return nil, err
	}
	accountID = strings.ToLower(accountID)
	repeats, err := tx.Repeats(db.Scope{WorkspaceID: caller.Workspace.ID, Accounts: db.IDs{accountID}})
	if err != nil {
		return nil, err
	}
	for _, repeat := range repeats {
		if err := db.Delete[db.Repeat](tx, repeat.ID); err != nil {
			return nil, err
		}
	}
	ids, err := tx.WaitingPostIDs(caller.Workspace.ID, accountID)
	for _, id := range ids {
		if _, err := s.Cancel(tx, caller, id); err != nil {
			return nil, err
		}
	}
	return ids, err
}
