package posts

import (
	"errors"
	"fmt"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/platforms"
)

// Approval is a person's yes to a draft.
type Approval struct {
	// Revision is the one that the person saw.
	Revision int64
	// Time replaces the draft's own, and may be "now".
	Time, Timezone string
}

// Approve schedules a draft, provided that it is still as the person saw it.
func (s *Posts) Approve(tx *db.Tx, caller access.Caller, id string, approval Approval) (*Proposal, error) {
	proposal, err := open(tx.Reader, caller, id, ToApprove)
	if err != nil {
		return nil, err
	}
	before, post, now := proposal.Post, &proposal.Post, db.Now()
	if approval.Revision != post.Revision {
		return nil, fault.New(fault.Conflict, "The post has changed since revision %d and is now at revision %d. Nothing was approved. Read it again: %s", approval.Revision, post.Revision, command(tx.Reader, post, "show"))
	}
	proposal.Draft, post.NeedsApproval = false, false
	post.UnapprovedAgents = nil
	switch {
	case approval.Time == "now":
		post.ScheduledAt = now
	case approval.Time != "":
		proposal.setTime(phrase.Field{Argument: "at", Flag: "at", Label: "the time"}, approval.Time, approval.Timezone)
	case post.ScheduledAt == 0:
		proposal.problem("The draft has no time. Approve it with --at TIME or --at now.")
	case post.ScheduledAt.Add(caller.Settings.LateLimit) < now && !post.Immediate:
		proposal.problem("The draft's time, %s, is long past. Approve it with --at TIME or --at now.", when.Spoken(post.ScheduledAt.UTC(), proposal.Zone))
	default:
		post.ScheduledAt = max(post.ScheduledAt, now)
	}
	logStep(post, "approve", fmt.Sprintf("Revision %d was approved by %s.", post.Revision, caller.Name()))
	return s.requeue(tx, caller, proposal, before)
}

// What a person can say of an unconfirmed post.
const (
	WentOut   = "posted"
	SendAgain = "again"
	GiveUp    = "failed"
)

// Settlement is what a person found on the network.
type Settlement struct {
	Verdict string
	// RemoteID and URL are those of a part that went out. With RemoteID a thread can go on.
	RemoteID, URL string
}

// Settle ends the doubt about an unconfirmed post.
func (s *Posts) Settle(tx *db.Tx, caller access.Caller, id string, settlement Settlement) (*Proposal, error) {
	proposal, err := open(tx.Reader, caller, id, ToSettle)
	if err != nil {
		return nil, err
	}
	before, post := proposal.Post, &proposal.Post
	if settlement.Verdict == SendAgain {
		post.ScheduledAt = db.Now()
		return s.sendAgain(tx, caller, proposal, before)
	}
	progress, err := s.Progress(post)
	if err != nil {
		return nil, err
	}
	logStep(post, "settle", fmt.Sprintf("Settled as %s by %s.", settlement.Verdict, caller.Name()))
	touch(caller, post)
	if settlement.Verdict == GiveUp {
		progress.Rewind()
		post.Status, post.Error, post.CancelledByPerson = db.Failed, "A person found that it did not go out.", true
		return proposal, errors.Join(s.putProgress(tx, post, progress), tx.SavePost(post))
	}

	part := progress.Unfinished()
	part.Done, part.Receipt = true, &platforms.Receipt{ID: settlement.RemoteID, URL: settlement.URL}
	progress.Step, post.Status, post.Error = "", db.Posted, ""
	if more := len(progress.Parts) < len(post.Parts()) || post.FirstComment != ""; more && settlement.RemoteID != "" {
		post.Status, post.NextAt = db.Scheduled, db.Now()
	} else if len(progress.Parts) < len(post.Parts()) {
		return nil, fault.New(fault.Invalid, "Later parts of the thread must reply to part %d. Give the network's id of that part with --id, or settle the post as failed to leave them unsent.", len(progress.Parts))
	} else if more {
		progress.Warnings = append(progress.Warnings, "The first comment was not sent, since the post's id is unknown.")
	}
	if err := errors.Join(s.putProgress(tx, post, progress), tx.SavePost(post)); err != nil {
		return nil, err
	}
	return proposal, s.announce(tx, caller, proposal, before)
}
