package posts

import (
	"fmt"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/accounts"
	"postern/internal/service/alerts"
	"postern/internal/service/settings"
	"postern/platforms"
)

func eventOf(post *db.Post, eventType string) alerts.Event {
	return alerts.Event{WorkspaceID: post.WorkspaceID, Type: eventType, Data: alerts.Data{
		PostID: post.ID, BatchID: post.BatchID, AccountID: post.AccountID,
		Platform: post.Network, URL: post.URL, ErrorMessage: post.Error,
	}}
}

// subject names a post to a person.
func subject(post *db.Post, account db.Account) string {
	words := strings.Join(strings.Fields(fault.Clip(post.Text, 120)), " ")
	if words == "" {
		return fmt.Sprintf("The %s post to %s", post.MediaType, accounts.Describe(account))
	}
	return fmt.Sprintf("The post “%s” to %s", words, accounts.Describe(account))
}

// command is a postern command about a post, right for its workspace.
func command(r db.Reader, post *db.Post, verb string) string {
	return alerts.Command(r, post.WorkspaceID, "posts "+verb+" "+post.ID)
}

// announce tells the publisher, the post's repeat and the webhooks of a caller's change.
func (s *Posts) announce(tx *db.Tx, caller access.Caller, proposal *Proposal, before db.Post) error {
	post := &proposal.Post
	if post.NextAt != 0 && post.NextAt <= db.Now() {
		tx.AfterCommit(s.Wake)
	}
	repeat, err := followPost(tx, post)
	switch {
	case err != nil:
		return err
	case post.Status == before.Status:
	case post.Status == db.Scheduled:
		return alerts.Emit(tx, eventOf(post, alerts.PostScheduled))
	case post.Status == db.Posted:
		return s.reportPosted(tx, post)
	case post.Status == db.Draft && post.NeedsApproval:
		timing := "It has no time yet."
		if post.ScheduledAt != 0 {
			timing = "Its time is " + when.Spoken(post.ScheduledAt.UTC(), caller.Settings.Zone) + "."
		}
		if repeat != nil {
			timing += " It repeats " + repeat.Rule() + ", and approving it approves them all."
		}
		event := eventOf(post, alerts.PostAwaitingApproval)
		event.Data.Revision = post.Revision
		event.Alert = fmt.Sprintf("%s, by %s, awaits your approval. %s\nRead it: %s\nApprove it: %s --revision %d",
			subject(post, proposal.Account), post.Author, timing,
			command(tx.Reader, post, "show"), command(tx.Reader, post, "approve"), post.Revision)
		return alerts.Emit(tx, event)
	}
	return nil
}

// alert raises an event about a post. The sentence is its subject, and then the format.
func alert(tx *db.Tx, post *db.Post, eventType, reason, format string, args ...any) error {
	account, err := tx.Account(post.Scope(), post.AccountID)
	if err != nil {
		return err
	}
	event := eventOf(post, eventType)
	event.Data.Reason = reason
	event.Alert = subject(post, account) + fmt.Sprintf(format, args...)
	return alerts.Emit(tx, event)
}

// report tells the webhooks of the status that sending gave a post.
func (s *Posts) report(tx *db.Tx, post *db.Post, progress *platforms.Progress, _ *settings.Values) error {
	switch post.Status {
	case db.Posted:
		if err := s.reportPosted(tx, post); err != nil {
			return err
		}
		for _, warning := range progress.Warnings {
			if err := alert(tx, post, alerts.PostWarning, warning, " went out with a warning. %s", warning); err != nil {
				return err
			}
		}
	case db.Failed:
		if isAttended(post) {
			return alert(tx, post, alerts.PostFailed, "refused", " failed. %s", post.Error)
		}
		return alert(tx, post, alerts.PostFailed, "refused",
			" failed. %s\nOnce that is mended: %s", post.Error, command(tx.Reader, post, "retry"))
	case db.Unconfirmed:
		settle, ifAbsent := command(tx.Reader, post, "settle"), SendAgain
		if isAttended(post) {
			ifAbsent = GiveUp
		}
		return alert(tx, post, alerts.PostUnconfirmed, "unconfirmed",
			" is unconfirmed. %s\nLook at the account. If it is there: %s posted\nIf it is not: %s %s", post.Error, settle, settle, ifAbsent)
	case db.HandedOver:
		return alert(tx, post, alerts.PostHandedOver, "inbox",
			" is in its creator's inbox. Open the app to publish it, and paste this caption if it has none:\n%s", post.Text)
	}
	return nil
}

func reportMissed(tx *db.Tx, post *db.Post, why string, values *settings.Values) error {
	return alert(tx, post, alerts.PostFailed, "missed", ", due %s, was missed: %s\nSend it now: %s",
		when.Spoken(post.ScheduledAt.UTC(), values.Zone), why, command(tx.Reader, post, "retry"))
}

// reportPosted follows every way in which a post comes to be posted.
func (s *Posts) reportPosted(tx *db.Tx, post *db.Post) error {
	if err := s.collectFigures(tx, post); err != nil {
		return err
	}
	return alerts.Emit(tx, eventOf(post, alerts.PostPublished))
}

const firstFiguresAfter = 15 * time.Minute

// collectFigures has a live post's figures read from now on, if its network has any.
func (s *Posts) collectFigures(tx *db.Tx, post *db.Post) error {
	network := s.Accounts.Networks.Find(post.Network)
	if post.RemoteID == "" || network == nil || network.Analytics == nil {
		return nil
	}
	return tx.AddFiguresDue(post, db.Now().Add(firstFiguresAfter))
}
