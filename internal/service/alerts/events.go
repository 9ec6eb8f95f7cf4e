// Package alerts tells people and their programs what happened.
package alerts

import (
	"encoding/json"
	"slices"

	"postern/db"
)

// The types of event.
const (
	PostScheduled        = "post.scheduled"
	PostAwaitingApproval = "post.awaiting_approval"
	PostPublished        = "post.published"
	PostHandedOver       = "post.handed_over"
	PostWarning          = "post.warning"
	PostFailed           = "post.failed"
	PostUnconfirmed      = "post.unconfirmed"
	PostStuck            = "post.stuck"
	ConnectionConnected  = "connection.connected"
	ConnectionExpiring   = "connection.expiring"
	ConnectionExpired    = "connection.expired"
	PublishingPaused     = "publishing.paused"
	TenantUnhealthy      = "tenant.unhealthy"
	WebhookFailing       = "webhook.failing"
	WebhookTest          = "webhook.test"
)

// Type is a type of event that a webhook can choose. One that is not listed
// in Types still reaches the webhooks that take all.
type Type struct {
	Name string
	// Title heads a person's message. It is "" for an event that never has an Alert.
	Title string
	// many follows a count, and listing is the command that lists them.
	many, listing string
}

// Types lists them.
var Types = []Type{
	{Name: PostScheduled},
	{PostAwaitingApproval, "A post awaits your approval", "posts await your approval", "posts list --status draft"},
	{Name: PostPublished},
	{Name: PostHandedOver, Title: "A video waits in its creator's inbox"},
	{Name: PostWarning, Title: "A post went out with a warning", many: "warnings about posts that went out"},
	{PostFailed, "A post failed", "posts failed", "posts list --status failed"},
	{PostUnconfirmed, "A post is unconfirmed", "posts are unconfirmed", "posts list --status unconfirmed"},
	{PostStuck, "A post is stuck", "posts are stuck", "posts list --status scheduled,processing"},
	{Name: ConnectionConnected},
	{Name: ConnectionExpiring, Title: "An account's access will end soon", many: "accounts will soon lose access"},
	{ConnectionExpired, "An account must be connected again", "accounts must be connected again", "accounts list"},
	{Name: PublishingPaused, Title: "Publishing was paused", many: "pauses of publishing"},
	{Name: TenantUnhealthy, Title: "A tenant's API is failing"},
	{WebhookFailing, "A webhook is failing", "webhooks are failing", "webhooks list"},
}

// Event is something that happened in a workspace.
type Event struct {
	WorkspaceID, Type string
	Data              Data
	// Alert is for a person: what happened and what to do. It is "" where nobody need act.
	Alert string
}

// Data is an event's facts, for programs.
type Data struct {
	PostID       string `json:"post_id,omitempty"`
	BatchID      string `json:"batch_id,omitempty"`
	ConnectionID string `json:"connection_id,omitempty"`
	AccountID    string `json:"social_account_id,omitempty"`
	Platform     string `json:"platform,omitempty"`
	URL          string `json:"url,omitempty"`
	Revision     int64  `json:"revision,omitempty"`
	Reason       string `json:"reason,omitempty"`
	ErrorMessage string `json:"error_message,omitempty"`
	InitiatedVia string `json:"initiated_via,omitempty"`
	Tenant       string `json:"tenant,omitempty"`
	Tool         string `json:"tool,omitempty"`
	WebhookID    string `json:"webhook_id,omitempty"`
}

// Emit records an event in the transaction that makes it true. With no webhook, that is one indexed read.
func Emit(tx *db.Tx, event Event) error {
	hooks, err := tx.Webhooks(event.WorkspaceID)
	hooks = slices.DeleteFunc(hooks, func(hook db.Webhook) bool { return !wants(hook, event) })
	if err != nil || len(hooks) == 0 {
		return err
	}
	pending, err := newDelivery(event)
	if err != nil {
		return err
	}
	for _, hook := range hooks {
		delivery := pending
		if delivery.WebhookID = hook.ID; hook.DisabledAt != 0 {
			delivery = finished(delivery, db.DeliverySkipped)
		}
		if err := tx.AddDelivery(delivery); err != nil {
			return err
		}
	}
	return nil
}

func wants(hook db.Webhook, event Event) bool {
	return (hook.Kind == Signed || event.Alert != "") &&
		takes(hook, event.Type) &&
		hook.ID != event.Data.WebhookID
}

func takes(hook db.Webhook, eventType string) bool {
	if eventType == TenantUnhealthy && hook.MakerID != "" {
		return false
	}
	return len(hook.Events) == 0 || slices.Contains(hook.Events, eventType)
}

func newDelivery(event Event) (db.Delivery, error) {
	data, err := json.Marshal(event.Data)
	now := db.Now()
	return db.Delivery{
		EventID: db.NewID(), EventType: event.Type, Data: db.JSONText(data), Alert: event.Alert,
		Status: db.DeliveryPending, CreatedAt: now, QueuedAt: now, NextAt: now,
	}, err
}

func finished(delivery db.Delivery, status string) db.Delivery {
	delivery.Status, delivery.NextAt, delivery.FinishedAt = status, 0, db.Now()
	return delivery
}
