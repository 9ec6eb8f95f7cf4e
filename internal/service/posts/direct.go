package posts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/platforms"
)

// Direct is a post that a portal tool sends itself. It is in the history, and never in the queue.
type Direct struct {
	Network string
	// RemoteID is the network's id of the account that it goes to.
	RemoteID   string
	Kind, Text string
	// Marks tell it from another post with the same text: the address of its media, the post that it answers.
	Marks []string
	// Call is the tool and its arguments, for a person to read.
	Call json.RawMessage
}

const (
	// directOption holds Direct.Call, and marks a post of which the row has only the text.
	directOption = "portal_call"
	// A call that has recorded no reply after this long died with its process.
	directPatience = 5 * time.Minute
)

// refuseDirect returns an error for a post that a portal tool sent, which the publisher cannot send.
func refuseDirect(post *db.Post) error {
	if post.Options[directOption] == nil {
		return nil
	}
	return fault.New(fault.Conflict, "A portal tool sent this post, so it cannot be changed or queued. Once it is failed, call that tool again; a person can settle an unconfirmed one as failed.")
}

// AllowDirect refuses a change on a network that cannot wait in the queue, while posts would have to.
func (s *Posts) AllowDirect(r db.Reader, caller access.Caller) error {
	values, err := s.Settings.For(r, caller.Workspace.ID)
	switch {
	case err != nil:
		return err
	case values.Paused:
		return fault.New(fault.Denied, "%s Nothing was done.", values.PauseReason())
	case values.Hold > 0:
		return fault.New(fault.Denied, "The workspace holds an agent's changes for %s (the hold setting), and this tool would act at once. Nothing was done. To publish, use post_now or schedule_post, which wait.", duration.Format(values.Hold))
	}
	return nil
}

// RehearseDirect is BeginDirect without the storing.
func (s *Posts) RehearseDirect(caller access.Caller, direct Direct) (replay bool, err error) {
	_, replay, err = s.admitDirect(s.Folder.Store.Reader, caller, direct)
	return replay, err
}

func (s *Posts) admitDirect(r db.Reader, caller access.Caller, direct Direct) (proposal *Proposal, replay bool, err error) {
	now := db.Now()
	account, err := r.AccountByRemoteID(caller.Workspace.ID, direct.Network, direct.RemoteID)
	if errors.Is(err, db.ErrNotFound) {
		// The environment's credentials need no account, but the history does. A removed one
		// is listed nowhere and sends nothing, and connecting it later keeps its posts.
		account = db.Account{ID: db.NewID(), WorkspaceID: caller.Workspace.ID, Network: direct.Network, RemoteID: direct.RemoteID, Handle: direct.RemoteID, CreatedAt: now, RemovedAt: now}
	} else if err != nil {
		return nil, false, err
	}
	proposal = &Proposal{Account: account, Post: db.Post{
		ID: db.NewID(), WorkspaceID: account.WorkspaceID, AccountID: account.ID, Network: account.Network, Immediate: true,
		CreatedVia: caller.Via, AuthorID: caller.Key.ID, Author: caller.Name(), CreatedAt: now, ScheduledAt: now, MediaType: direct.Kind,
		Fingerprint: fingerprint(append([]string{account.ID, strings.TrimSpace(direct.Text)}, direct.Marks...)...),
		Content:     db.Content{Text: direct.Text, Extras: db.Extras{Options: platforms.Options{directOption: direct.Call}}},
	}}
	replay, err = admit(r, caller, proposal)
	return proposal, replay, err
}

// BeginDirect stores a post whose request is about to leave. It is unconfirmed
// from the start, so a crash leaves it as it should be. If it
// repeats an earlier post, that one is returned, and nothing may be sent.
func (s *Posts) BeginDirect(tx *db.Tx, caller access.Caller, direct Direct) (post db.Post, replay bool, err error) {
	proposal, replay, err := s.admitDirect(tx.Reader, caller, direct)
	if err != nil {
		return post, false, err
	}
	if post = proposal.Post; replay {
		return post, true, nil
	}
	now := time.Now()
	if err := post.MoveTo(db.Unconfirmed, db.At(now.Add(directPatience))); err != nil {
		return post, false, err
	}
	post.Attempts = 1
	post.Error = "Its request has left, and no reply is recorded. Unless that was a moment ago, Postern stopped before one came."
	progress := &platforms.Progress{Step: "send", Parts: []*platforms.PartProgress{{Started: now, Sent: now}}}
	return post, false, errors.Join(tx.PutAccount(proposal.Account), s.putProgress(tx, &post, progress), tx.AddPost(&post))
}

// EndDirect stores what became of a post's request: a receipt, or else a failure that is free of secrets.
func (s *Posts) EndDirect(ctx context.Context, begun db.Post, receipt platforms.Receipt, failure error) error {
	return s.Folder.Store.WriteWithRetry(ctx, func(tx *db.Tx) error {
		post, err := tx.Post(begun.Scope(), begun.ID)
		if errors.Is(err, db.ErrNotFound) {
			return nil
		}
		// A person may have settled it meanwhile. Only a receipt knows better.
		if err != nil || post.Status != db.Unconfirmed && failure != nil {
			return err
		}
		progress, err := s.Progress(&begun)
		if err != nil {
			return err
		}
		status := db.Unconfirmed
		switch part := progress.Unfinished(); {
		case failure == nil:
			status, post.Error, progress.Step, part.Done, part.Receipt = db.Posted, "", "", true, &receipt
			if receipt.Warning != "" {
				progress.Warnings = []string{receipt.Warning}
			}
		case platforms.KindOf(failure) == platforms.Unknown:
			post.Error = failure.Error()
		default:
			progress.Rewind()
			status, post.Error = db.Failed, platforms.FailedWhole(failure.Error()).Text()
		}
		if err := post.MoveTo(status, 0); err != nil {
			return err
		}
		logStep(&post, "send", cmp.Or(post.Error, string(post.Status)))
		if err := errors.Join(s.putProgress(tx, &post, progress), tx.SavePost(&post)); err != nil {
			return err
		}
		return s.reportDirect(tx, &post, progress)
	})
}

// abandonDirect tells people of a post whose call never ended. It is all that the publisher does with one.
func (s *Posts) abandonDirect(due *db.Post) error {
	return s.Folder.Store.Write(func(tx *db.Tx) error {
		post, err := tx.Post(due.Scope(), due.ID)
		if err != nil || post.NextAt == 0 {
			return err
		}
		post.NextAt = 0
		if err := tx.SavePost(&post); err != nil || post.Status != db.Unconfirmed {
			return err
		}
		return s.reportDirect(tx, &post, nil)
	})
}

// reportDirect is report, less the advice to send the post again.
func (s *Posts) reportDirect(tx *db.Tx, post *db.Post, progress *platforms.Progress) error {
	account, err := tx.Account(post.Scope(), post.AccountID)
	if err != nil {
		return err
	}
	var event alerts.Event
	switch post.Status {
	case db.Failed:
		event = eventOf(post, alerts.PostFailed)
		event.Data.Reason, event.Alert = "refused", subject(post, account)+" failed. "+post.Error
	case db.Unconfirmed:
		event = eventOf(post, alerts.PostUnconfirmed)
		event.Data.Reason = "unconfirmed"
		event.Alert = fmt.Sprintf("%s is unconfirmed. %s\nLook at the account. If it is there: %[3]s posted\nIf it is not: %[3]s failed", subject(post, account), post.Error, command(tx.Reader, post, "settle"))
	default:
		values, err := s.Settings.For(tx.Reader, post.WorkspaceID)
		if err != nil {
			return err
		}
		return s.report(tx, post, progress, values)
	}
	return alerts.Emit(tx, event)
}
