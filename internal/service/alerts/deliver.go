package alerts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
)

const (
	// An event's waits double from a second to longestWait, so that mostTries take a day.
	maxWait  = time.Hour
	maxTries = 36
	// The webhook rests too, twice as long for each further event that fails. So a receiver
	// that is down is not tried once per event, and one event that it refuses holds up no other.
	maxRest = 5 * time.Minute
	// With this many strikes its events cannot each get mostTries in a day.
	manyStrikes = 10
	// A signed webhook is disabled once this many events in a row are given up.
	// A person's never is, since that would silence the alerts.
	maxExhausted = 10
)

// doubled is the wait after so many failures.
func doubled(failures int, limit time.Duration) time.Duration {
	return min(time.Second<<min(max(failures-1, 0), 20), limit)
}

// clearFailures ends an outage. What a person missed stays counted until an alert has told them.
func clearFailures(hook *db.Webhook) {
	hook.LastError, hook.FailingSince, hook.Strikes, hook.RestUntil = "", 0, 0, 0
	if hook.Kind == Signed {
		hook.Exhausted = 0
	}
}

// Drain sends a webhook what is due, one request at a time, until nothing is or the
// webhook must rest. The caller holds the publisher's lock, and runs one Drain per webhook.
func (h *Webhooks) Drain(ctx context.Context, workspaceID, id string) error {
	for ctx.Err() == nil {
		hook, err := h.Folder.Store.Webhook(workspaceID, id)
		if err == nil && (hook.DisabledAt != 0 || hook.RestUntil > db.Now()) {
			return nil
		}
		if err == nil {
			err = h.deliverNext(ctx, hook)
		}
		// Nothing more is due, or a person has removed the webhook.
		if errors.Is(err, db.ErrNotFound) || fault.CodeOf(err) == fault.NotFound {
			return nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *Webhooks) deliverNext(ctx context.Context, hook db.Webhook) error {
	store := h.Folder.Store
	next := store.NextDelivery
	// A receiver may be refusing only the backlog, which a new event must not wait behind.
	if hook.Kind == Signed && hook.Strikes >= manyStrikes/2 {
		next = store.FreshestDelivery
	}
	lead, err := next(hook.ID, db.Now())
	if err != nil {
		return err
	}
	batch, words := lead.Alone(), message{}
	if hook.Kind != Signed {
		var notBefore db.Time
		if batch, notBefore, err = gather(store.Reader, lead); err != nil {
			return err
		}
		if notBefore > db.Now() {
			return store.Write(func(tx *db.Tx) error { return tx.PostponeBatch(batch, notBefore) })
		}
		if words, err = compose(store.Reader, hook, lead, batch); err != nil {
			return err
		}
	}
	try, wait := h.try(ctx, hook, lead, words)
	// Stopping is no fault of the receiver's.
	if try.Error != "" && errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	// Left unrecorded, as on a full disk, it would be sent again each second.
	err = store.WriteWithRetry(ctx, func(tx *db.Tx) error {
		stored, err := changeIn(tx, hook.WorkspaceID, hook.ID, func(tx *db.Tx, hook *db.Webhook) error {
			if try.Error == "" {
				return succeeded(tx, hook, lead, batch)
			}
			return failed(tx, hook, batch, try, wait)
		})
		if err != nil {
			return err
		}
		tx.AfterCommit(func() { hook = stored })
		return tx.AddDeliveryTry(lead, try)
	})
	if err != nil || try.Error == "" {
		return err
	}
	h.Logger.Warn("delivery failed", "webhook", hook.ID, "event", lead.EventID, "attempt", try.Attempt, "error", try.Error)
	switch {
	case hook.Strikes >= manyStrikes && db.Now().Sub(hook.FailingSince) >= duration.Day:
		return h.giveUp(ctx, hook, 0)
	case try.Attempt >= maxTries:
		return h.giveUp(ctx, hook, maxTries)
	}
	return nil
}

func succeeded(tx *db.Tx, hook *db.Webhook, lead db.Delivery, batch db.Batch) error {
	err := tx.FinishBatch(batch, lead.ID)
	// One strike may have been that event's own fault; more were an outage, now over.
	if hook.Strikes > 1 {
		err = errors.Join(err, tx.MakeDeliveriesDue(hook.ID))
	}
	clearFailures(hook)
	hook.Exhausted, hook.LastDeliveryAt = 0, db.Now()
	if c := chatOf(hook.Kind); c != nil {
		hook.RestUntil = db.Now().Add(c.network.Pace)
	}
	return err
}

func failed(tx *db.Tx, hook *db.Webhook, batch db.Batch, try db.DeliveryTry, asked time.Duration) error {
	now := db.Now()
	if try.Attempt == 1 {
		hook.Strikes++
	}
	hook.LastError, hook.FailingSince = try.Error, cmp.Or(hook.FailingSince, now)
	hook.RestUntil = now.Add(max(doubled(hook.Strikes, maxRest), asked))
	return tx.RetryBatch(batch, now.Add(max(doubled(try.Attempt, maxWait), asked)))
}

// giveUp fails the events that have waited a day and had so many tries. The
// workspace's other webhooks hear of an outage's first loss, and of a disabling.
func (h *Webhooks) giveUp(ctx context.Context, hook db.Webhook, tries int) error {
	return h.Folder.Store.Sweep(ctx, func(tx *db.Tx) (int, error) {
		lost, err := tx.GiveUpDeliveries(hook.ID, db.Now().Add(-duration.Day), tries)
		if err != nil || len(lost) == 0 {
			return 0, err
		}
		tx.AfterCommit(func() { h.Logger.Error("gave up on deliveries", "webhook", hook.ID, "events", len(lost)) })
		_, err = changeIn(tx, hook.WorkspaceID, hook.ID, func(tx *db.Tx, hook *db.Webhook) error {
			// Two broken webhooks must not keep reporting each other's reports.
			isNews := hook.Exhausted == 0 && slices.ContainsFunc(lost, func(eventType string) bool { return eventType != WebhookFailing })
			if hook.Exhausted += len(lost); hook.Kind == Signed && hook.Exhausted >= maxExhausted && hook.DisabledAt == 0 {
				hook.DisabledAt, isNews = db.Now(), true
			}
			if !isNews {
				return nil
			}
			return Emit(tx, failing(tx.Reader, *hook))
		})
		return len(lost), err
	})
}

func failing(r db.Reader, hook db.Webhook) Event {
	reason, what, mend := "exhausted", "did not take an event after a day of tries", ""
	if hook.DisabledAt != 0 {
		reason, what, mend = "disabled", "kept failing and is now disabled", "\nOnce that is mended: "+Command(r, hook.WorkspaceID, "webhooks enable "+hook.ID)
	}
	return Event{
		WorkspaceID: hook.WorkspaceID, Type: WebhookFailing, Data: Data{WebhookID: hook.ID, Reason: reason, ErrorMessage: hook.LastError},
		Alert: fmt.Sprintf("%s %s. %s%s\nSend what it missed: %s", Describe(hook), what, hook.LastError, mend, Command(r, hook.WorkspaceID, "webhooks replay "+hook.ID+" --undelivered")),
	}
}
