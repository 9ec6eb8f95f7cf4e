package app

import (
	"cmp"
	"context"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
)

// ListWebhooks lists the workspace's webhooks, oldest first.
var ListWebhooks = read("list_webhooks", access.Person, func(call *Call, _ None) ([]db.Webhook, error) {
	return call.Reader.Webhooks(call.Workspace.ID)
})

// DeliveryQuery chooses among one webhook's deliveries.
type DeliveryQuery struct {
	WebhookID string
	db.DeliveryFilter
}

// ListDeliveries lists a webhook's log, newest first.
var ListDeliveries = read("list_deliveries", access.Person, func(call *Call, in DeliveryQuery) ([]alerts.Logged, error) {
	return alerts.Deliveries(call.Caller, in.WebhookID, in.DeliveryFilter)
})

// AddWebhook checks a new webhook and stores it.
var AddWebhook = operation(Spec{Name: "add_webhook", Needs: access.Person},
	func(ctx context.Context, call *Call, request alerts.Request) (alerts.Added, error) {
		added, err := call.App.Webhooks.New(ctx, call.Caller, request)
		if err != nil {
			return added, err
		}
		return added, call.Commit(func(tx *db.Tx) error {
			call.Changed("Added %s.", auditedWebhook(added.Webhook))
			return tx.PutWebhook(added.Webhook)
		})
	})

// TestWebhook makes one try now, even at a disabled webhook, and logs it.
// If the receiver fails, the try says why and the error is nil.
var TestWebhook = operation(Spec{Name: "test_webhook", Needs: access.Person},
	func(ctx context.Context, call *Call, id string) (db.DeliveryTry, error) {
		webhook, err := alerts.Get(call.Reader, call.Workspace.ID, id)
		if err != nil {
			return db.DeliveryTry{}, err
		}
		delivery, try, err := call.App.Webhooks.SendTest(ctx, webhook)
		if err != nil {
			return try, err
		}
		return try, call.Commit(func(tx *db.Tx) error {
			call.Changed("Tested %s. %s", auditedWebhook(webhook), cmp.Or(try.Error, "The test was delivered."))
			return alerts.LogTest(tx, webhook, delivery, try)
		})
	})

// EnableWebhook sends to a webhook again.
var EnableWebhook = change(Spec{Name: "enable_webhook", Needs: access.Person},
	func(call *Call, tx *db.Tx, id string) (db.Webhook, error) {
		webhook, err := alerts.Enable(tx, call.Caller, id)
		call.Changed("Enabled %s.", auditedWebhook(webhook))
		return webhook, err
	})

// DisableWebhook stops sending to a webhook.
var DisableWebhook = change(Spec{Name: "disable_webhook", Needs: access.Person},
	func(call *Call, tx *db.Tx, id string) (db.Webhook, error) {
		webhook, err := alerts.Disable(tx, call.Caller, id)
		call.Changed("Disabled %s.", auditedWebhook(webhook))
		return webhook, err
	})

// RemoveWebhook deletes a webhook, with its log and whatever waits for it.
var RemoveWebhook = operation(Spec{Name: "remove_webhook", Needs: access.Person},
	func(ctx context.Context, call *Call, id string) (webhook db.Webhook, err error) {
		err = commitInBatches(ctx, call, func(tx *db.Tx) (deleted int, err error) {
			if webhook, err = alerts.Disable(tx, call.Caller, id); err != nil {
				return 0, err
			}
			deleted, err = tx.DeleteWebhook(webhook.ID)
			if deleted == db.SweepBatch {
				call.Changed("Disabled %s, and deleted %d of its deliveries.", auditedWebhook(webhook), deleted)
			} else {
				call.Changed("Removed %s.", auditedWebhook(webhook))
			}
			return deleted, err
		})
		return webhook, err
	})

// Replay names one of a webhook's events, or with no EventID all that failed or were skipped.
type Replay struct {
	WebhookID, EventID string
}

// Replayed counts the events that were queued again.
type Replayed struct {
	Queued int `json:"queued"`
}

// ReplayDeliveries queues events again, under the same ids, for one webhook alone.
var ReplayDeliveries = operation(Spec{Name: "replay_deliveries", Needs: access.Person},
	func(ctx context.Context, call *Call, in Replay) (out Replayed, err error) {
		err = commitInBatches(ctx, call, func(tx *db.Tx) (int, error) {
			webhook, queued, err := alerts.Replay(tx, call.Workspace.ID, in.WebhookID, in.EventID)
			call.Changed("Events queued again for %s: %d.", auditedWebhook(webhook), queued)
			tx.AfterCommit(func() { out.Queued += queued })
			return queued, err
		})
		return out, err
	})

func auditedWebhook(webhook db.Webhook) string {
	return "the webhook " + alerts.Describe(webhook) + ", " + webhook.ID
}

// commitInBatches is Store.Sweep with an audit row for each batch, so that a long log never holds the writer up.
func commitInBatches(ctx context.Context, call *Call, batch func(*db.Tx) (int, error)) error {
	for {
		var rows int
		err := call.Commit(func(tx *db.Tx) (err error) {
			rows, err = batch(tx)
			return err
		})
		if err != nil || rows < db.SweepBatch {
			return err
		}
		// The gap lets another process write.
		if !duration.Sleep(ctx, 10*time.Millisecond) {
			return ctx.Err()
		}
	}
}
