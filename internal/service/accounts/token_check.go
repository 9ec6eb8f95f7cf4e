package accounts

import (
	"context"
	"errors"
	"fmt"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/alerts"
	"postern/platforms"
)

const (
	warnAhead = 7 * duration.Day
	// A refresh token is tried before the warning, since using one may extend it.
	refreshTokenAhead = warnAhead + duration.Day
	// A token this close to its end is not worth keeping once its renewal is refused.
	nearlyOver = time.Hour

	firstRetry, maxRetry = 30 * time.Second, time.Hour
)

// CheckToken refreshes an account's token if it is time to, warns of an end that
// no refresh can put off, and records when to look again.
func (a *Accounts) CheckToken(ctx context.Context, account db.Account) error {
	care, err := a.Folder.Store.TokenCheck(account.ID)
	if err != nil || a.Networks.Find(account.Network) == nil {
		return err
	}
	session, err := a.open(account)
	if err != nil {
		return err
	}
	seen := finding{Credential: session.Credential, due: refreshTime(session, account, care), failure: whyNoRefresh(ctx, session)}
	if seen.failure == nil && !time.Now().Before(seen.due) {
		// A new token makes the account due again.
		if err := a.renew(ctx, account.ID, session); !errors.As(err, &seen.failure) {
			return err
		}
		seen.asked = true
	}
	// A missing or wrong app is no fault of the account's, and mending it is enough.
	dead := seen.failed() && seen.failure.Kind == platforms.Reauth &&
		(seen.asked && endsWithin(seen.Expires, nearlyOver) || tokenIsDead(ctx, session))
	next := seen.plan(care)
	if next.Warned, err = a.warrantsWarning(account, seen, care.Warned); err != nil || next == care {
		return err
	}
	return a.Folder.Store.Write(func(tx *db.Tx) error {
		// It may have been refreshed or reconnected meanwhile.
		if current, err := a.credential(tx.Reader, account.ID); err != nil || current.Token != seen.Token {
			return err
		}
		switch {
		case dead:
			return a.MarkRejected(tx, account, session, session.Scrub(seen.failure.Message))
		case next.Warned && !care.Warned:
			return errors.Join(tx.PutTokenCheck(next), announceEnd(tx, account, seen, session))
		}
		return tx.PutTokenCheck(next)
	})
}

// finding is what a look at a token that is still the same has shown.
type finding struct {
	platforms.Credential
	due time.Time
	// failure is why it cannot be refreshed: the network's answer if asked is set.
	failure *platforms.Error
	asked   bool
}

// failed reports that a refresh was needed by now, and did not happen.
func (f finding) failed() bool { return f.asked || f.failure != nil && endsWithin(f.Expires, 0) }

// end is when the account will stop working, or zero if no such time is known.
func (f finding) end() time.Time {
	switch {
	case isRefusal(f.failure):
		return f.Expires
	case f.failure == nil && f.Password == "" && endsWithin(f.RefreshExpires, warnAhead):
		return max(db.At(f.Expires), db.At(f.RefreshExpires)).UTC()
	}
	return time.Time{}
}

// plan says when to look again.
func (f finding) plan(care db.TokenCheck) db.TokenCheck {
	switch tomorrow := db.Now().Add(duration.Day); {
	case f.failed():
		care.DueAt = db.Now().Add(max(f.failure.RetryAfter, duration.Backoff(firstRetry, maxRetry, care.Failures)))
		care.Failures++
	case f.failure == nil:
		care.DueAt = min(db.At(f.due), tomorrow)
	case f.Expires.IsZero():
		care.DueAt = tomorrow
	default:
		// It stays due, since a post could be queued beyond its end at any time.
	}
	return care
}

// refreshTime is when the token should next be traded for another.
func refreshTime(session *platforms.Session, account db.Account, care db.TokenCheck) time.Time {
	credential, renewed := session.Credential, care.RenewedAt.UTC()
	ahead := func(end time.Time, lead time.Duration) time.Time {
		// A token that lives no longer than the lead would be refreshed without pause.
		if !renewed.IsZero() {
			lead = min(lead, end.Sub(renewed)/2, end.Sub(renewed)-firstRetry)
		}
		return end.Add(-lead)
	}
	// With no stated expiry, a refresh is the way to learn it.
	due := max(care.RenewedAt, account.CreatedAt).UTC().Add(duration.Day)
	if !credential.Expires.IsZero() {
		due = ahead(credential.Expires, session.Network.RefreshAhead)
	}
	if early := ahead(credential.RefreshExpires, refreshTokenAhead); time.Now().Before(credential.RefreshExpires) && early.Before(due) {
		return early
	}
	return due
}

// whyNoRefresh returns the reason that a refresh could not even be asked for,
// such as a missing refresh token or app. Under an ended context no request
// leaves, so any refusal is the network package's own.
func whyNoRefresh(ctx context.Context, session *platforms.Session) *platforms.Error {
	if session.Network.Refresh == nil {
		return platforms.Errorf(platforms.Reauth, "%s does not renew tokens.", session.Network.Label)
	}
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	_, err := session.Network.Refresh(ctx, session)
	if failure, ok := errors.AsType[*platforms.Error](err); ok && isRefusal(failure) {
		return failure
	}
	return nil
}

func isRefusal(failure *platforms.Error) bool {
	return failure != nil && (failure.Kind == platforms.Reauth || failure.Kind == platforms.Refused)
}

// warrantsWarning stays true, once it is, until a refresh has put the end off.
func (a *Accounts) warrantsWarning(account db.Account, seen finding, warned bool) (bool, error) {
	switch end := seen.end(); {
	case end.IsZero():
		return warned && seen.failure != nil, nil
	case warned || endsWithin(end, warnAhead):
		return true, nil
	default:
		return a.Folder.Store.HasPostAfter(account, db.At(end))
	}
}

func announceEnd(tx *db.Tx, account db.Account, seen finding, session *platforms.Session) error {
	reason := fmt.Sprintf("Its token ends on %s and cannot be renewed.", seen.end().UTC().Format("2 January 2006 at 15:04 MST"))
	if seen.failure != nil && seen.failure.Kind == platforms.Refused {
		reason += " " + session.Scrub(seen.failure.Message)
	}
	return alerts.Emit(tx, alerts.Event{
		WorkspaceID: account.WorkspaceID, Type: alerts.ConnectionExpiring,
		Data:  alerts.Data{AccountID: account.ID, Platform: account.Network, Reason: reason},
		Alert: fmt.Sprintf("%s must soon be connected again, or its later posts cannot go out. %s\nRun: %s", Describe(account), reason, AddCommand(tx.Reader, account.WorkspaceID, account.Network)),
	})
}
