package alerts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
)

const (
	// An event's waits double from a second to maxWait, so that maxTries take a day.
	maxWait  = time.Hour
	maxTries = 36
	// The webhook rests too, twice as long for each further event that fails. So a receiver
	// that is down is not tried once per event, and one event that it refuses holds up no other.
	maxRest = 5 * time.Minute
	// Once this many events have failed, the rests are too long for each to get maxTries in a day.
	manyFailedEvents = 10
	// A signed webhook is disabled once this many events in a row are given up.
	// A person's never is, since that would silence the alerts.
	maxExhausted = 10
)

// clearFailures ends an outage. What a person missed stays counted until an alert has told them.
func clearFailures(webhook *db.Webhook) {
	webhook.LastError = ""
	webhook.FailingSince = 0
	webhook.FailedFirstTries = 0
	webhook.RestUntil = 0
	if webhook.Kind == Signed {
		webhook.Exhausted = 0
	}
}

// Drain sends a webhook what is due, one request at a time, until nothing is or the
// webhook must rest. The caller holds the publisher's lock, and runs one Drain per webhook.
func (s *Webhooks) Drain(ctx context.Context, workspaceID, id string) (err error) {
	for err == nil && ctx.Err() == nil {
		err = s.deliverNext(ctx, workspaceID, id)
	}
	// Nothing more is due, or a person has removed the webhook.
	if errors.Is(err, db.ErrNotFound) || fault.CodeOf(err) == fault.NotFound {
		return nil
	}
	return err
}

// deliverNext returns db.ErrNotFound if nothing is to be sent now.
func (s *Webhooks) deliverNext(ctx context.Context, workspaceID, id string) error {
	store := s.Folder.Store
	webhook, err := store.Webhook(workspaceID, id)
	if err != nil || webhook.DisabledAt != 0 || webhook.RestUntil > db.Now() {
		return cmp.Or(err, db.ErrNotFound)
	}
	next := store.NextDelivery
	// A receiver may be refusing only the backlog, which a new event must not wait behind.
	if webhook.Kind == Signed && webhook.FailedFirstTries >= manyFailedEvents/2 {
		next = store.FreshestDelivery
	}
	lead, err := next(webhook.ID, db.Now())
	if err != nil {
		return err
	}
	batch, words := lead.Alone(), message{}
	if webhook.Kind != Signed {
		var notBefore db.Time
		if batch, notBefore, err = gather(store.Reader, lead); err != nil {
			return err
		}
		if notBefore > db.Now() {
			return store.Write(func(tx *db.Tx) error { return tx.PostponeBatch(batch, notBefore) })
		}
		if words, err = compose(store.Reader, webhook, lead, batch); err != nil {
			return err
		}
	}
	try, wait := s.try(ctx, webhook, lead, words)
	// Stopping is no fault of the receiver's.
	if try.Error != "" && errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	// Left unrecorded, as on a full disk, it would be sent again each second.
	err = store.WriteWithRetry(ctx, func(tx *db.Tx) (err error) {
		webhook, err = change(tx, workspaceID, id, func(webhook *db.Webhook) error {
			if try.Error == "" {
				return succeeded(tx, webhook, lead, batch)
			}
			return failed(tx, webhook, batch, try, wait)
		})
		if err != nil {
			return err
		}
		return tx.AddDeliveryTry(lead, try)
	})
	if err != nil || try.Error == "" {
		return err
	}
	s.Logger.Warn("delivery failed", "webhook", webhook.ID, "event", lead.EventID, "attempt", try.Attempt, "error", try.Error)
	switch {
	case webhook.FailedFirstTries >= manyFailedEvents && db.Now().Sub(webhook.FailingSince) >= duration.Day:
		return s.giveUp(ctx, webhook, 0)
	case try.Attempt >= maxTries:
		return s.giveUp(ctx, webhook, maxTries)
	}
	return nil
}

func succeeded(tx *db.Tx, webhook *db.Webhook, lead db.Delivery, batch db.Batch) error {
	if err := tx.FinishBatch(batch, lead.ID); err != nil {
		return err
	}
	// One event that failed may have been at fault itself. Several mean an outage, which is now over.
	wasDown := webhook.FailedFirstTries > 1
	clearFailures(webhook)
	webhook.Exhausted = 0
	webhook.LastDeliveryAt = db.Now()
	if c := chats[webhook.Kind]; c != nil {
		webhook.RestUntil = db.Now().Add(c.network.Pace)
	}
	if wasDown {
		return tx.MakeDeliveriesDue(webhook.ID)
	}
	return nil
}

func failed(tx *db.Tx, webhook *db.Webhook, batch db.Batch, try db.DeliveryTry, retryAfter time.Duration) error {
	now := db.Now()
	if try.Attempt == 1 {
		webhook.FailedFirstTries++
	}
	webhook.LastError = try.Error
	webhook.FailingSince = cmp.Or(webhook.FailingSince, now)
	webhook.RestUntil = now.Add(max(duration.Backoff(time.Second, maxRest, webhook.FailedFirstTries-1), retryAfter))
	return tx.RetryBatch(batch, now.Add(max(duration.Backoff(time.Second, maxWait, try.Attempt-1), retryAfter)))
}

// giveUp fails the events that have waited a day and had at least minTries. The
// workspace's other webhooks hear of an outage's first loss, and of a disabling.
func (s *Webhooks) giveUp(ctx context.Context, webhook db.Webhook, minTries int) error {
	return db.Sweep(ctx, s.Folder.Store.Write, func(tx *db.Tx) (int, error) {
		lost, err := tx.GiveUpDeliveries(webhook.ID, db.Now().Add(-duration.Day), minTries)
		if err != nil || len(lost) == 0 {
			return 0, err
		}
		tx.AfterCommit(func() { s.Logger.Error("gave up on deliveries", "webhook", webhook.ID, "events", len(lost)) })
		_, err = change(tx, webhook.WorkspaceID, webhook.ID, func(webhook *db.Webhook) error {
			// Two broken webhooks must not keep reporting each other's reports.
			lostRealEvent := slices.ContainsFunc(lost, func(eventType string) bool { return eventType != WebhookFailing })
			firstLoss := webhook.Exhausted == 0 && lostRealEvent
			webhook.Exhausted += len(lost)
			disabling := webhook.Kind == Signed && webhook.Exhausted >= maxExhausted && webhook.DisabledAt == 0
			if disabling {
				webhook.DisabledAt = db.Now()
			}
			if !firstLoss && !disabling {
				return nil
			}
			return Emit(tx, failing(tx.Reader, *webhook))
		})
		return len(lost), err
	})
}

func failing(r db.Reader, webhook db.Webhook) Event {
	command := func(arguments string) string { return Command(r, webhook.WorkspaceID, "webhooks "+arguments) }
	data := Data{WebhookID: webhook.ID, Reason: "exhausted", ErrorMessage: webhook.LastError}
	alert := Describe(webhook) + " did not take an event after a day of tries. " + webhook.LastError
	if webhook.DisabledAt != 0 {
		data.Reason = "disabled"
		alert = Describe(webhook) + " kept failing and is now disabled. " + webhook.LastError
		alert += "\nOnce that is mended: " + command("enable "+webhook.ID)
	}
	alert += "\nSend what it missed: " + command("replay "+webhook.ID+" --undelivered")
	return Event{WorkspaceID: webhook.WorkspaceID, Type: WebhookFailing, Data: data, Alert: alert}
}

// Each type of alert has its own allowance, so that a flood of one hides no other.
const (
	// The first promptMessages in a window go at once. Further ones keep a gap, which triples each time.
	promptMessages = 3
	window         = 15 * time.Minute
	firstGap       = 10 * time.Second
	maxGap         = 5 * time.Minute

	examples   = 3
	maxExample = 500
)

// message is for a person. The title holds only our own words, so it can be a header.
type message struct{ title, text string }

// gather returns the alerts that go in one message with the given one, and the earliest time for it.
func gather(r db.Reader, lead db.Delivery) (batch db.Batch, notBefore db.Time, err error) {
	// Each holds a caption to paste, which a count cannot stand for.
	if lead.EventType == PostHandedOver {
		return lead.Alone(), 0, nil
	}
	sent, err := r.DeliveredSince(lead.WebhookID, lead.EventType, db.Now().Add(-window))
	if err != nil {
		return batch, 0, err
	}
	batch, err = r.PendingLike(lead)
	switch {
	case len(sent)+batch.Size <= promptMessages:
		return lead.Alone(), 0, err
	case len(sent) < promptMessages:
		return batch, 0, err
	}
	gap := firstGap
	for range sent[promptMessages:] {
		gap = min(3*gap, maxGap)
	}
	return batch, sent[len(sent)-1].Add(gap), err
}

func compose(r db.Reader, webhook db.Webhook, lead db.Delivery, batch db.Batch) (message, error) {
	var known Type
	if at := slices.IndexFunc(Types, func(t Type) bool { return t.Name == lead.EventType }); at >= 0 {
		known = Types[at]
	}
	words := message{cmp.Or(known.Title, "Alert: "+strings.NewReplacer(".", " ", "_", " ").Replace(lead.EventType)), lead.Alert}
	if batch.Size > 1 {
		shown, err := r.BatchAlerts(batch, examples)
		if err != nil {
			return words, err
		}
		for i, alert := range shown {
			shown[i] = fault.Clip(alert, maxExample)
		}
		if rest := batch.Size - len(shown); rest > 0 {
			shown = append(shown, fmt.Sprintf("And %d more.", rest))
		}
		listing := cmp.Or(known.listCommand, "webhooks deliveries "+webhook.ID+" --event "+lead.EventType)
		words.title = fmt.Sprintf("%d %s", batch.Size, cmp.Or(known.plural, "alerts of "+lead.EventType))
		words.text = strings.Join(shown, "\n\n") + "\nList them all: " + Command(r, webhook.WorkspaceID, listing)
	}
	// It goes first, since a caption runs to the end of its message.
	if webhook.Exhausted > 0 {
		words.text = fmt.Sprintf("Earlier alerts that could not be delivered here: %d. List them: %s\n\n%s",
			webhook.Exhausted, Command(r, webhook.WorkspaceID, "webhooks deliveries "+webhook.ID+" --status failed"), words.text)
	}
	return words, nil
}

// Command is a postern command for a message to name, right for its workspace.
func Command(r db.Reader, workspaceID, arguments string) string {
	workspace, err := r.Workspace(workspaceID)
	if err != nil {
		return phrase.Command(workspaceID, arguments)
	}
	return phrase.Command(access.AudienceIn(workspace, phrase.Terminal).Workspace, arguments)
}
