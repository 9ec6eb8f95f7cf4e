package db

import (
	"fmt"
	"slices"
)

// Status is where a post stands.
type Status string

// The statuses of a post.
const (
	Draft       Status = "draft"
	Scheduled   Status = "scheduled"
	Processing  Status = "processing"
	Posted      Status = "posted"
	Failed      Status = "failed"
	Unconfirmed Status = "unconfirmed"
	HandedOver  Status = "handed_over"
	Cancelled   Status = "cancelled"
	// Removed is a post that was live and has been taken down. Nothing brings it back.
	Removed Status = "removed"
)

// Statuses lists them all.
var Statuses = []Status{Draft, Scheduled, Processing, Posted, Failed, Unconfirmed, HandedOver, Cancelled, Removed}

// StatusNames is Statuses as callers write them.
func StatusNames() []string {
	names := make([]string, len(Statuses))
	for i, status := range Statuses {
		names[i] = string(status)
	}
	return names
}

// unstored is the status of a post that is being made.
const unstored Status = ""

// moves lists the statuses that each can become. A post that waits with parts
// already live can also end there: as posted if they are all its parts, or as removed.
var moves = map[Status][]Status{
	unstored:    {Draft, Scheduled, Processing, Failed, Unconfirmed},
	Draft:       {Scheduled, Cancelled, Posted, Removed},
	Scheduled:   {Draft, Processing, Cancelled, Failed, Unconfirmed, Posted, Removed},
	Processing:  {Draft, Scheduled, Cancelled, Failed, Unconfirmed, HandedOver, Posted, Removed},
	HandedOver:  {Processing, Failed, Unconfirmed, Posted, Removed},
	Unconfirmed: {Draft, Scheduled, Failed, Posted, Removed},
	Failed:      {Draft, Scheduled, Posted, Removed},
	Cancelled:   {Draft, Scheduled, Removed},
	Posted:      {Removed},
	Removed:     {},
}

// Queued reports a status in which the publisher has more to send.
func (s Status) Queued() bool { return s == Scheduled || s == Processing }

// MoveTo is the only way to set a post's status, and keeps the columns that depend on it in step.
// A post may stay in its status. The time is when the publisher next has something to
// do: a queued post needs one, and only a handed-over or unconfirmed post may also have one.
func (p *Post) MoveTo(status Status, nextAt Time) error {
	from := p.Status
	watched := status == HandedOver || status == Unconfirmed
	switch {
	case status != from && !slices.Contains(moves[from], status):
		return fmt.Errorf("post %s cannot move from %q to %q", p.ID, from, status)
	case !watched && status.Queued() != (nextAt != 0):
		return fmt.Errorf("post %s cannot be %s with its next step at %d", p.ID, status, nextAt)
	}
	p.NextAt = nextAt
	p.HoldsQueue = false
	if status == from {
		return nil
	}
	p.Status = status
	p.CancelledByPerson = false
	p.CancelledFrom = ""
	p.StoppedAt = 0
	// What a person wrote must outlast an agent's cancelling of the post, and its bringing it back.
	if shelved := status == Draft || status == Cancelled; !shelved || !p.TouchedByPerson {
		p.Former = nil
	}
	// An approval lasts until the post is a draft again. Any other decision is about the status that it leaves.
	if status == Draft || p.Decision != Approved {
		p.Decision = ""
	}
	switch {
	case status == Cancelled && from == Draft:
		p.CancelledFrom = Draft
	case status == Cancelled:
		p.CancelledFrom = Scheduled
	}
	if status == Cancelled || status == Failed {
		p.StoppedAt = Now()
	}
	return nil
}
