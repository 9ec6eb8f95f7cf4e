package posts

import (
	"errors"
	"fmt"
	"strings"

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
		PostID: post.ID, BatchID: post.BatchID, AccountID: post.AccountID, Platform: post.Network, URL: post.URL, ErrorMessage: post.Error,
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

// announce tells the publisher, the post's series and the webhooks of a caller's change.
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
		return alerts.Emit(tx, eventOf(post, alerts.PostPublished))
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
			subject(post, proposal.Account), post.Author, timing, command(tx.Reader, post, "show"), command(tx.Reader, post, "approve"), post.Revision)
		return alerts.Emit(tx, event)
	}
	return nil
}

// report tells the webhooks of the status that sending gave a post.
func (s *Posts) report(tx *db.Tx, post *db.Post, progress *platforms.Progress, values *settings.Values) error {
	account, err := tx.Account(post.Scope(), post.AccountID)
	if err != nil {
		return err
	}
	emit := func(eventType, reason, format string, args ...any) error {
		event := eventOf(post, eventType)
		event.Data.Reason, event.Alert = reason, subject(post, account)+fmt.Sprintf(format, args...)
		return alerts.Emit(tx, event)
	}
	switch post.Status {
	case db.Posted:
		err = alerts.Emit(tx, eventOf(post, alerts.PostPublished))
		for _, warning := range progress.Warnings {
			err = errors.Join(err, emit(alerts.PostWarning, warning, " went out with a warning. %s", warning))
		}
	case db.Failed:
		if why, missed := strings.CutPrefix(post.Error, "missed: "); missed {
			return emit(alerts.PostFailed, "missed", ", due %s, was missed: %s\nSend it now: %s", when.Spoken(post.ScheduledAt.UTC(), values.Zone), why, command(tx.Reader, post, "retry"))
		}
		return emit(alerts.PostFailed, "refused", " failed. %s\nOnce that is mended: %s", post.Error, command(tx.Reader, post, "retry"))
	case db.Unconfirmed:
		settle := command(tx.Reader, post, "settle")
		return emit(alerts.PostUnconfirmed, "unconfirmed", " is unconfirmed. %s\nLook at the account. If it is there: %s posted\nIf it is not: %s again", post.Error, settle, settle)
	case db.HandedOver:
		return emit(alerts.PostHandedOver, "inbox", " is in its creator's inbox. Open the app to publish it, and paste this caption if it has none:\n%s", post.Text)
	}
	return err
}
