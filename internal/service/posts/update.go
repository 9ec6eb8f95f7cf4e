package posts

import (
	"cmp"
	"context"
	"errors"
	"reflect"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// Edit is a change to a post. What is nil or empty stays as it is.
type Edit struct {
	Title, Text, FirstComment *string
	Media                     []db.Attachment
	Thread                    []db.Part
	// Options are laid over the post's; a null removes one.
	Options        platforms.Options
	Kind           string
	Time, Timezone string
	Draft          *bool
	// Revision, if set, is the one that the caller read. The edit is refused if the post has been changed since.
	Revision *int64
}

// ApplyTo makes the edit's changes of content.
func (e Edit) ApplyTo(content *db.Content) {
	content.Title, content.Text = *cmp.Or(e.Title, &content.Title), *cmp.Or(e.Text, &content.Text)
	content.FirstComment = *cmp.Or(e.FirstComment, &content.FirstComment)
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
	proposal, err := open(s.Folder.Store.Reader, caller, id, ToEdit)
	if err != nil {
		return nil, nil, err
	}
	before, post := proposal.Post, &proposal.Post
	if edit.Revision != nil && *edit.Revision != post.Revision {
		return nil, nil, fault.New(fault.Conflict, "The post changed meanwhile, so nothing was stored.")
	}
	edit.ApplyTo(&post.Content)
	if edit.Draft != nil {
		proposal.Draft = *edit.Draft
		if err := checkDraftChange(caller, post, proposal.Draft); err != nil {
			return nil, nil, err
		}
	}
	proposal.setTime(field.Time, edit.Time, edit.Timezone)
	if before.Status == db.Draft && !proposal.Draft && edit.Time == "" && post.ScheduledAt != 0 {
		if post.Immediate {
			post.ScheduledAt = max(post.ScheduledAt, db.Now())
		} else {
			proposal.moveTo(field.Time, post.ScheduledAt.UTC())
		}
	}
	if err := s.keepLiveParts(proposal, before); err != nil {
		return nil, nil, err
	}
	if err := s.validate(ctx, caller, proposal, edit.Kind); err != nil {
		return nil, nil, err
	}
	return proposal, func(tx *db.Tx) error { return s.storeEdit(tx, caller, proposal, before) }, proposal.Problems.Err()
}

func checkDraftChange(caller access.Caller, post *db.Post, draft bool) error {
	switch {
	case post.Status == db.Cancelled || post.Status == db.Failed:
		return fault.New(fault.Conflict, "draft cannot be set on a %s post. %v", post.Status, adviceFor(post))
	case !draft && post.NeedsApproval && caller.Level >= access.Publish:
		return fault.New(fault.Denied, "The post awaits a person's approval, and no edit releases it. Nothing was changed. Ask the user to approve it.")
	}
	return nil
}

func (s *Posts) keepLiveParts(proposal *Proposal, before db.Post) error {
	progress, err := s.Progress(&before)
	if err != nil {
		return err
	}
	was, is := before.Parts(), proposal.Post.Parts()
	live := len(progress.Receipts())
	for i := range min(live, len(was)) {
		if i >= len(is) || was[i].Text != is[i].Text || len(was[i].Media)+len(is[i].Media) > 0 && !reflect.DeepEqual(was[i].Media, is[i].Media) {
			proposal.problem("Part %d is already live and cannot be changed. Give it as it is, and change only the later parts.", i+1)
		}
	}
	return nil
}

func (s *Posts) storeEdit(tx *db.Tx, caller access.Caller, proposal *Proposal, before db.Post) error {
	stored, err := Get(tx.Reader, caller.Scope(), before.ID)
	if err != nil {
		return err
	}
	if stored.Revision != before.Revision || stored.Status != before.Status || stored.Attempts != before.Attempts {
		return fault.New(fault.Conflict, "The post changed meanwhile, and now %s. Nothing was stored. Read it with get_post and try again.", State(stored.Status))
	}
	post := &proposal.Post
	if before.Status == db.Cancelled || before.Status == db.Failed {
		touch(caller, post)
		noteAgent(caller, post)
		err = cmp.Or(takeSlot(tx.Reader, caller, proposal, before), checkAllowance(tx.Reader, caller, proposal, before))
	} else {
		err = enqueue(tx.Reader, caller, proposal, before)
	}
	if err != nil {
		return err
	}
	return errors.Join(tx.SavePost(post), tx.ReleaseMedia(post.ID), holdMedia(tx, post), s.announce(tx, caller, proposal, before))
}
