package db

// Webhook is a place that a workspace's events go to.
type Webhook struct {
	ID          string `json:"id"`
	WorkspaceID string `json:"workspace_id" db:",fixed"`
	Kind        string `json:"kind" db:",fixed"`
	// Label is as much of the target as is no secret.
	Label string `json:"label" db:",fixed"`
	// Events is empty for all.
	Events         IDs    `json:"events" db:",fixed"`
	SealedTarget   []byte `json:"-" db:"target"`
	CreatedAt      Time   `json:"created_at" db:",fixed"`
	DisabledAt     Time   `json:"disabled_at"`
	LastDeliveryAt Time   `json:"last_delivery_at"`
	Maker          `db:",fixed"`

	// A success clears the next four.
	LastError    string `json:"last_error"`
	FailingSince Time   `json:"failing_since"`
	// FailedFirstTries counts the events whose first try failed, and Exhausted those given up.
	FailedFirstTries int `json:"-"`
	Exhausted        int `json:"failure_count"`

	// RestUntil is when it may next be sent anything.
	RestUntil Time `json:"-"`
}

var webhookTable = tableOf[Webhook]("webhooks", "id", nil)

// Webhook finds one of a workspace's.
func (r Reader) Webhook(workspaceID, id string) (Webhook, error) {
	return webhookTable.one(r, `WHERE workspace_id = ? AND id = ?`, workspaceID, id)
}

// DueWebhooks lists those, of all workspaces, that have an event to send now.
func (r Reader) DueWebhooks(now Time) ([]Webhook, error) {
	return webhookTable.all(r, `WHERE disabled_at = 0 AND rest_until <= ?1
		AND EXISTS (SELECT 1 FROM deliveries INDEXED BY deliveries_due WHERE webhook_id = webhooks.id AND next_at > 0 AND next_at <= ?1)`, now)
}

// DeleteWebhook deletes a batch of a webhook's deliveries, and with the last batch the webhook.
func (tx *Tx) DeleteWebhook(id string) (int, error) {
	deleted, err := tx.change(deleteBatch("deliveries", "id", `webhook_id = ?1`), id, SweepBatch)
	if err != nil || deleted == SweepBatch {
		return deleted, err
	}
	return deleted, tx.exec(`DELETE FROM webhooks WHERE id = ?`, id)
}
