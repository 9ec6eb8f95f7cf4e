package alerts

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/safehttp"
	"postern/internal/service/folder"
)

// Retention is how long a finished delivery and its tries are kept.
const Retention = 30 * duration.Day

// Webhooks is the service. It is for people: no agent's tool may reach it.
type Webhooks struct {
	Folder *folder.Folder
	Guard  safehttp.Guard
	// Client is the guard's; Fixed reaches the chat networks' own hosts.
	Client, Fixed *http.Client
	Logger        *slog.Logger
}

// Get finds one of a workspace's webhooks.
func Get(r db.Reader, workspaceID, id string) (db.Webhook, error) {
	hook, err := r.Webhook(workspaceID, strings.ToLower(id))
	if errors.Is(err, db.ErrNotFound) {
		// The value is not shown: it may be the URL.
		return hook, fault.New(fault.NotFound, "The workspace has no webhook with that id. Take one from postern webhooks list.")
	}
	return hook, err
}

// Describe names a webhook in a sentence.
func Describe(hook db.Webhook) string { return hook.Label + " (" + hook.Kind + ")" }

// State is active, failing or disabled.
func State(hook db.Webhook) string {
	switch {
	case hook.DisabledAt != 0:
		return "disabled"
	case hook.FailingSince != 0:
		return "failing"
	}
	return "active"
}

// change edits a webhook as it is now, and stores it.
func (h *Webhooks) change(workspaceID, id string, edit func(*db.Tx, *db.Webhook) error) (hook db.Webhook, err error) {
	err = h.Folder.Store.Write(func(tx *db.Tx) (err error) {
		hook, err = changeIn(tx, workspaceID, id, edit)
		return err
	})
	return hook, err
}

func changeIn(tx *db.Tx, workspaceID, id string, edit func(*db.Tx, *db.Webhook) error) (db.Webhook, error) {
	hook, err := Get(tx.Reader, workspaceID, id)
	if err != nil {
		return hook, err
	}
	if err := edit(tx, &hook); err != nil {
		return hook, err
	}
	return hook, tx.PutWebhook(hook)
}

// Disable stops sending. What waits keeps waiting, and new events are logged as skipped.
func (h *Webhooks) Disable(workspaceID, id string) (db.Webhook, error) {
	return h.change(workspaceID, id, func(_ *db.Tx, hook *db.Webhook) error {
		if hook.DisabledAt == 0 {
			hook.DisabledAt = db.Now()
		}
		return nil
	})
}

// Enable forgets a webhook's failures, and makes what waits for it due now.
func (h *Webhooks) Enable(workspaceID, id string) (db.Webhook, error) {
	return h.change(workspaceID, id, func(tx *db.Tx, hook *db.Webhook) error {
		hook.DisabledAt = 0
		clearFailures(hook)
		return tx.MakeDeliveriesDue(hook.ID)
	})
}

// Remove deletes a webhook, with its log and whatever waits for it.
func (h *Webhooks) Remove(ctx context.Context, workspaceID, id string) (db.Webhook, error) {
	hook, err := h.Disable(workspaceID, id)
	if err != nil {
		return hook, err
	}
	return hook, h.Folder.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.DeleteWebhook(hook.ID) })
}

// Test makes one try now, even at a disabled webhook, and logs it. If the
// receiver fails, the try says why and the error is nil.
func (h *Webhooks) Test(ctx context.Context, workspaceID, id string) (db.DeliveryTry, error) {
	hook, err := Get(h.Folder.Store.Reader, workspaceID, id)
	if err != nil {
		return db.DeliveryTry{}, err
	}
	delivery, err := newDelivery(Event{Type: WebhookTest, Data: Data{WebhookID: hook.ID}, Alert: "Postern can reach you here. Nothing needs doing."})
	if err != nil {
		return db.DeliveryTry{}, err
	}
	try, _ := h.try(ctx, hook, delivery, message{"A test from Postern", delivery.Alert})
	delivery.WebhookID, delivery.Attempts = hook.ID, 1
	_, err = h.change(workspaceID, id, func(tx *db.Tx, hook *db.Webhook) error {
		if try.Error != "" {
			return errors.Join(tx.AddDelivery(finished(delivery, db.DeliveryFailed)), tx.AddDeliveryTry(delivery, try))
		}
		// The receiver works, so what waits for it need wait no longer.
		clearFailures(hook)
		hook.LastDeliveryAt = db.Now()
		return errors.Join(tx.AddDelivery(finished(delivery, db.DeliveryDelivered)), tx.AddDeliveryTry(delivery, try), tx.MakeDeliveriesDue(hook.ID))
	})
	return try, err
}

// Replay queues an event again, under the same id, for this webhook alone.
func (h *Webhooks) Replay(ctx context.Context, workspaceID, id, eventID string) error {
	queued, err := h.replay(ctx, workspaceID, id, func(tx *db.Tx, id string) (int, error) { return tx.ReplayDelivery(id, strings.ToLower(eventID)) })
	if err == nil && queued == 0 {
		return noSuchEvent(eventID)
	}
	return err
}

// ReplayUndelivered is Replay for all that failed or were skipped, and counts them.
func (h *Webhooks) ReplayUndelivered(ctx context.Context, workspaceID, id string) (int, error) {
	return h.replay(ctx, workspaceID, id, func(tx *db.Tx, id string) (int, error) { return tx.ReplayUndelivered(id, WebhookTest) })
}

func (h *Webhooks) replay(ctx context.Context, workspaceID, id string, requeue func(tx *db.Tx, id string) (int, error)) (total int, err error) {
	err = h.Folder.Store.Sweep(ctx, func(tx *db.Tx) (queued int, err error) {
		_, err = changeIn(tx, workspaceID, id, func(tx *db.Tx, hook *db.Webhook) (err error) {
			if hook.DisabledAt != 0 {
				return fault.New(fault.Denied, "The webhook is disabled, so nothing was queued. First run: %s", Command(tx.Reader, hook.WorkspaceID, "webhooks enable "+hook.ID))
			}
			hook.RestUntil = 0
			queued, err = requeue(tx, hook.ID)
			return err
		})
		total += queued
		return queued, err
	})
	return total, err
}

func noSuchEvent(eventID string) error {
	return fault.New(fault.NotFound, "The webhook has no event %s. Take an id from postern webhooks deliveries; events are kept for %s.", fault.Quote(eventID), duration.Format(Retention))
}

// Logged is a delivery with its tries, oldest first.
type Logged struct {
	db.Delivery
	Tries []db.DeliveryTry `json:"tries"`
}

// Deliveries lists a webhook's log, newest first.
func (h *Webhooks) Deliveries(workspaceID, id string, filter db.DeliveryFilter) ([]Logged, error) {
	store := h.Folder.Store
	hook, err := Get(store.Reader, workspaceID, id)
	if err != nil {
		return nil, err
	}
	if filter.Status != "" && !slices.Contains(db.DeliveryStatuses, filter.Status) {
		return nil, fault.New(fault.Invalid, "%s is not a status. Use: %s.", fault.Quote(filter.Status), strings.Join(db.DeliveryStatuses, ", "))
	}
	deliveries, err := store.Deliveries(hook.ID, filter)
	if err != nil {
		return nil, err
	}
	if filter.EventID != "" && len(deliveries) == 0 {
		return nil, noSuchEvent(filter.EventID)
	}
	log := make([]Logged, len(deliveries))
	for i, delivery := range deliveries {
		log[i].Delivery = delivery
		if log[i].Tries, err = store.DeliveryTries(delivery.ID); err != nil {
			return nil, err
		}
	}
	return log, nil
}

// Sweep deletes what is older than Retention. Nothing that still waits is deleted.
func (h *Webhooks) Sweep(ctx context.Context) error {
	before := db.Now().Add(-Retention)
	return h.Folder.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepDeliveries(before) })
}
