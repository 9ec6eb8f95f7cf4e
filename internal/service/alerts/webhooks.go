package alerts

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/internal/service/access"
	"postern/internal/service/audit"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
)

// Retention is how long a finished delivery and its tries are kept.
const Retention = 30 * duration.Day

// Webhooks is the service. It is for people: no agent's tool may reach it.
type Webhooks struct {
	Folder   *folder.Folder
	Settings *settings.Settings
	Guard    safehttp.Guard
	// Client is the guard's; Fixed reaches the chat networks' own hosts.
	Client, Fixed *http.Client
	Logger        *slog.Logger
}

// Get finds one of a workspace's webhooks.
func Get(r db.Reader, workspaceID, id string) (db.Webhook, error) {
	webhook, err := r.Webhook(workspaceID, strings.ToLower(id))
	if errors.Is(err, db.ErrNotFound) {
		// The value is not shown: it may be the URL.
		return webhook, fault.New(fault.NotFound, "The workspace has no webhook with that id.").Then(advice.ListWebhooks)
	}
	return webhook, err
}

// Describe names a webhook in a sentence.
func Describe(webhook db.Webhook) string { return webhook.Label + " (" + webhook.Kind + ")" }

// Audited names it in the audit log.
func Audited(webhook db.Webhook) string {
	return "the webhook " + Describe(webhook) + ", " + webhook.ID
}

// State is active, failing or disabled.
func State(webhook db.Webhook) string {
	switch {
	case webhook.DisabledAt != 0:
		return "disabled"
	case hasFailed(webhook):
		return "failing"
	}
	return "active"
}

func hasFailed(webhook db.Webhook) bool { return webhook.FailingSince != 0 || webhook.LastError != "" }

// Failing lists the webhooks whose last try failed, a test included. One that a person disabled is left out.
func Failing(r db.Reader, workspaceID string) ([]db.Webhook, error) {
	webhooks, err := db.List[db.Webhook](r, workspaceID)
	return slices.DeleteFunc(webhooks, func(webhook db.Webhook) bool {
		disabledByPerson := webhook.DisabledAt != 0 && webhook.Exhausted < maxExhausted
		return disabledByPerson || !hasFailed(webhook)
	}), err
}

// SayFailing is the sentence for one of those.
func SayFailing(webhook db.Webhook) string {
	return "Alerts do not reach " + Describe(webhook) + ". " + webhook.LastError
}

// change edits a webhook as it is now, and stores it.
func change(tx *db.Tx, workspaceID, id string, edit func(*db.Webhook) error) (db.Webhook, error) {
	webhook, err := Get(tx.Reader, workspaceID, id)
	if err != nil {
		return webhook, err
	}
	if err := edit(&webhook); err != nil {
		return webhook, err
	}
	return webhook, db.Put(tx, webhook)
}

// SetEnabled stops or restarts sending. While a webhook is disabled, what waits keeps waiting
// and new events are logged as skipped. Enabling forgets its failures, and makes what waits due now.
func SetEnabled(tx *db.Tx, caller access.Caller, id string, enabled bool) (db.Webhook, error) {
	return change(tx, caller.Workspace.ID, id, func(webhook *db.Webhook) error {
		if err := checkControl(tx.Reader, caller, *webhook); err != nil {
			return err
		}
		if !enabled {
			webhook.DisabledAt = cmp.Or(webhook.DisabledAt, db.Now())
			return nil
		}
		webhook.DisabledAt = 0
		clearFailures(webhook)
		return tx.MakeDeliveriesDue(webhook.ID)
	})
}

// Test makes one try now, and logs it. If the receiver fails, the try says why and the error is nil.
func (s *Webhooks) Test(ctx context.Context, workspaceID, id string, call audit.Committer) (try db.DeliveryTry, err error) {
	webhook, err := Get(s.Folder.Store.Reader, workspaceID, id)
	if err != nil {
		return try, err
	}
	const alert = "Postern can reach you here. Nothing needs doing."
	delivery, err := newDelivery(Event{Type: WebhookTest, Data: Data{WebhookID: webhook.ID}, Alert: alert})
	if err != nil {
		return try, err
	}
	delivery.WebhookID = webhook.ID
	link, err := s.link(workspaceID, delivery, delivery.Alone())
	if err != nil {
		return try, err
	}
	try, _ = s.try(ctx, webhook, delivery, message{"A test from Postern", lines(alert, link), link})
	delivery.Attempts = 1
	call.Changed("Tested %s. %s", Audited(webhook), cmp.Or(try.Error, "The test was delivered."))
	return try, call.Commit(func(tx *db.Tx) error {
		status := db.DeliveryFailed
		_, err := change(tx, workspaceID, id, func(webhook *db.Webhook) error {
			if try.Error != "" {
				webhook.LastError = try.Error
				return nil
			}
			status = db.DeliveryDelivered
			// The receiver works, so what waits for it need wait no longer.
			clearFailures(webhook)
			webhook.LastDeliveryAt = db.Now()
			return tx.MakeDeliveriesDue(webhook.ID)
		})
		if err != nil {
			return err
		}
		if err := db.Add(tx, finished(delivery, status)); err != nil {
			return err
		}
		return tx.AddDeliveryTry(delivery, try)
	})
}

// Undelivered is the problem of a test whose try failed.
func Undelivered(try db.DeliveryTry) error {
	return fault.New(fault.Upstream, "The test was not delivered. %s", try.Error)
}

// Replay queues an event again, under the same id, for this webhook alone.
// With no eventID it queues up to db.SweepBatch of those that failed or were skipped.
func Replay(tx *db.Tx, workspaceID, id, eventID string) (replayed db.Webhook, queued int, err error) {
	replayed, err = change(tx, workspaceID, id, func(webhook *db.Webhook) (err error) {
		if webhook.DisabledAt != 0 {
			return fault.New(fault.Denied, "The webhook is disabled, so nothing was queued.").Then(advice.EnableWebhook(webhook.ID))
		}
		webhook.RestUntil = 0
		if eventID == "" {
			queued, err = tx.ReplayUndelivered(webhook.ID, WebhookTest)
			return err
		}
		queued, err = tx.ReplayDelivery(webhook.ID, strings.ToLower(eventID))
		if err == nil && queued == 0 {
			return noSuchEvent(webhook.ID, eventID)
		}
		return err
	})
	return replayed, queued, err
}

// Hurry makes the events that wait for a webhook's next try due now, and counts them.
func Hurry(tx *db.Tx, workspaceID, id string) (int, error) {
	webhook, err := Get(tx.Reader, workspaceID, id)
	if err != nil {
		return 0, err
	}
	if err := tx.MakeDeliveriesDue(webhook.ID); err != nil {
		return 0, err
	}
	return tx.CountWaitingDeliveries(webhook.ID)
}

func noSuchEvent(webhookID, eventID string) error {
	return fault.New(fault.NotFound, "The webhook has no event %s. Events are kept for %s.",
		fault.Quote(eventID), duration.Format(Retention)).Then(advice.ListDeliveries(webhookID))
}

// Logged is a delivery with its tries, oldest first.
type Logged struct {
	db.Delivery
	Tries []db.DeliveryTry `json:"tries"`
}

// Deliveries lists as much of a webhook's log as the caller may see, newest first.
func Deliveries(caller access.Caller, id string, filter db.DeliveryFilter) ([]Logged, error) {
	webhook, err := Get(caller.Reader, caller.Workspace.ID, id)
	if err != nil {
		return nil, err
	}
	if filter.Status != "" && !slices.Contains(db.DeliveryStatuses, filter.Status) {
		return nil, fault.New(fault.Invalid, "%s is not a status. Use: %s.",
			fault.Quote(filter.Status), strings.Join(db.DeliveryStatuses, ", "))
	}
	filter.ExceptTypes = hiddenFrom(caller)
	deliveries, err := caller.Reader.Deliveries(webhook.ID, filter)
	if err != nil {
		return nil, err
	}
	if filter.EventID != "" && len(deliveries) == 0 {
		return nil, noSuchEvent(webhook.ID, filter.EventID)
	}
	log := make([]Logged, len(deliveries))
	for i, delivery := range deliveries {
		log[i].Delivery = delivery
		if log[i].Tries, err = caller.Reader.DeliveryTries(delivery.ID); err != nil {
			return nil, err
		}
	}
	return log, nil
}

// Sweep deletes what is older than Retention. Nothing that still waits is deleted.
func (s *Webhooks) Sweep(ctx context.Context) error {
	return s.Folder.Store.SweepOld(ctx, db.OldDeliveries, db.Now().Add(-Retention))
}
