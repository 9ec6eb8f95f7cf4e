package posts

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// Edit is a change to a post. What is nil or empty stays as it is.
type Edit struct {
	Text *string
	// Details are by their fields in the table of that name.
	Details map[phrase.Field]*string
	Media   []db.Attachment
	Thread  []db.Part
	// Options are laid over the post's; a null removes one.
	Options        platforms.Options
	Kind           string
	Time, Timezone string
	Draft          *bool
	// Split makes a thread of text that is too long.
	Split bool
	// Revision, if set, is the one that the caller read. The edit is refused if the post has been changed since.
	Revision *int64
}

// ApplyTo makes the edit's changes of content.
func (e Edit) ApplyTo(content *db.Content) {
	content.Text = *cmp.Or(e.Text, &content.Text)
	for _, detail := range Details {
		if text := e.Details[detail.Field]; text != nil {
			*detail.In(content) = *text
		}
	}
	if e.Media != nil {
		content.Media = e.Media
	}
	if e.Thread != nil {
		content.Thread = e.Thread
	}
	content.Options = accounts.Overlay(content.Options, e.Options)
}

// Update validates an edit, and returns the write that stores it.
func (s *Posts) Update(ctx context.Context, caller access.Caller, id string, edit Edit) (*Proposal, func(*db.Tx) error, error) {
	proposal, err := s.open(s.Folder.Store.Reader, caller, id, ToEdit)
	if err != nil {
		return nil, nil, err
	}
	post := &proposal.Post
	if edit.Revision != nil && *edit.Revision != post.Revision {
		return nil, nil, changedMeanwhile(post)
	}
	edit.ApplyTo(&post.Content)
	proposal.split = edit.Split
	if edit.Draft != nil {
		proposal.Draft = *edit.Draft
		switch {
		case post.Status == db.Cancelled || post.Status == db.Failed:
			return nil, nil, fault.New(fault.Conflict, "%v cannot be set on a %s post.", field.Draft, post.Status).Then(adviceFor(post))
		case !proposal.Draft && post.NeedsApproval && caller.Level >= access.Publish:
			return nil, nil, fault.New(fault.Denied, "The post awaits a person's approval, and no edit releases it. Nothing was changed.").
				Then(advice.ApprovePost(post.ID))
		}
	}
	proposal.setTime(field.Time, edit.Time, edit.Timezone)
	leavesDrafts := post.Status == db.Draft && !proposal.Draft
	keepsItsTime := edit.Time == "" && post.ScheduledAt != 0
	if leavesDrafts && keepsItsTime {
		if post.Immediate {
			post.ScheduledAt = max(post.ScheduledAt, db.Now())
		} else {
			proposal.moveTo(field.Time, post.ScheduledAt.UTC())
		}
	}
	proposal.keepLiveParts()
	if err := s.validate(ctx, caller, proposal, edit.Kind); err != nil {
		return nil, nil, err
	}
	return proposal, func(tx *db.Tx) error { return s.storeEdit(tx, caller, proposal) }, proposal.Problems.Err()
}

func (p *Proposal) keepLiveParts() {
	was, is := p.before.Parts(), p.Post.Parts()
	live := len(p.progress.Receipts())
	for i := range min(live, len(was)) {
		kept := i < len(is) && was[i].Text == is[i].Text && slices.Equal(was[i].Media, is[i].Media)
		if !kept {
			p.problem("Part %d is already live and cannot be changed. Give it as it is, and change only the later parts.", i+1)
		}
	}
}

func (s *Posts) storeEdit(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	before, post := &proposal.before, &proposal.Post
	stored, err := Get(tx.Reader, caller.Scope(), before.ID)
	if err != nil {
		return err
	}
	changedByCaller := stored.Revision != before.Revision
	changedByPublisher := stored.Status != before.Status || stored.Attempts != before.Attempts
	// A take-down, or the end of a copy's pause, changes the progress alone.
	hasOtherProgress := !bytes.Equal(stored.Progress, before.Progress)
	if changedByCaller || changedByPublisher || hasOtherProgress {
		return changedMeanwhile(&stored)
	}
	if !caller.IsAgent() {
		// The person has read what the agents changed.
		post.Former = nil
	}
	if before.Status == db.Cancelled || before.Status == db.Failed {
		touch(caller, post)
		noteAgent(caller, post)
		reviewAnswer(caller, post)
		err = cmp.Or(takeSlot(tx.Reader, caller, proposal), keepFormer(caller, proposal), checkAllowance(tx.Reader, caller, proposal))
	} else if err = s.refuseSecondCopy(tx.Reader, caller, proposal); err == nil {
		err = enqueue(tx.Reader, caller, proposal)
	}
	if err != nil {
		return err
	}
	if repeat, err := RepeatOf(tx.Reader, post); err != nil {
		return err
	} else if repeat != nil && !repeat.Follows(post) {
		proposal.note("Only this post is changed: the later posts of its repeat keep their content.")
	}
	if err := tx.ReleaseMedia(post.ID); err != nil {
		return err
	}
	if err := holdMedia(tx, post); err != nil {
		return err
	}
	return s.save(tx, caller, proposal)
}
