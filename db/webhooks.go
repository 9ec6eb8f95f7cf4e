package db

// Webhook is a place that a workspace's events go to.
type Webhook struct {
	ID          string `json:"id"`
	WorkspaceID string `json:"workspace_id"`
	Kind        string `json:"kind"`
	// Label is as much of the target as is no secret.
	Label string `json:"label"`
	// Events is empty for all.
	Events         IDs    `json:"events"`
	SealedTarget   []byte `json:"-"`
	CreatedAt      Time   `json:"created_at"`
	DisabledAt     Time   `json:"disabled_at"`
	LastDeliveryAt Time   `json:"last_delivery_at"`
	Maker

	// A success clears the next four.
	LastError    string `json:"last_error"`
	FailingSince Time   `json:"failing_since"`
	// FailedFirstTries counts the events whose first try failed, and Exhausted those given up.
	FailedFirstTries int `json:"-"`
	Exhausted        int `json:"failure_count"`

	// RestUntil is when it may next be sent anything.
	RestUntil Time `json:"-"`
}

const webhookColumns = `id, workspace_id, kind, label, events, target, created_at, disabled_at, last_delivery_at,
	last_error, failing_since, failed_first_tries, exhausted, rest_until, maker_id, made_by`

func (w *Webhook) fields() []any {
	return []any{
		&w.ID, &w.WorkspaceID, &w.Kind, &w.Label, &w.Events, &w.SealedTarget, &w.CreatedAt, &w.DisabledAt, &w.LastDeliveryAt,
		&w.LastError, &w.FailingSince, &w.FailedFirstTries, &w.Exhausted, &w.RestUntil, &w.MakerID, &w.MadeBy,
	}
}

// Webhook finds one of a workspace's.
func (r Reader) Webhook(workspaceID, id string) (Webhook, error) {
	return one[Webhook](r, `SELECT `+webhookColumns+` FROM webhooks WHERE workspace_id = ? AND id = ?`, workspaceID, id)
}

// Webhooks lists a workspace's, oldest first.
func (r Reader) Webhooks(workspaceID string) ([]Webhook, error) {
	return all[Webhook](r, `SELECT `+webhookColumns+` FROM webhooks WHERE workspace_id = ? ORDER BY id`, workspaceID)
}

// DueWebhooks lists those, of all workspaces, that have an event to send now.
func (r Reader) DueWebhooks(now Time) ([]Webhook, error) {
	return all[Webhook](r, `SELECT `+webhookColumns+` FROM webhooks WHERE disabled_at = 0 AND rest_until <= ?1
		AND EXISTS (SELECT 1 FROM deliveries INDEXED BY deliveries_due WHERE webhook_id = webhooks.id AND next_at > 0 AND next_at <= ?1)`, now)
}

// PutWebhook adds a webhook or stores its changes.
func (tx *Tx) PutWebhook(w Webhook) error {
	return tx.exec(`INSERT INTO webhooks (`+webhookColumns+`) VALUES (`+marks(webhookColumns)+`) ON CONFLICT (id) DO UPDATE SET
		target = excluded.target, disabled_at = excluded.disabled_at, last_delivery_at = excluded.last_delivery_at,
		last_error = excluded.last_error, failing_since = excluded.failing_since, failed_first_tries = excluded.failed_first_tries,
		exhausted = excluded.exhausted, rest_until = excluded.rest_until`, w.fields()...)
}

// DeleteWebhook deletes a batch of a webhook's deliveries, and with the last batch the webhook.
func (tx *Tx) DeleteWebhook(id string) (int, error) {
	deleted, err := tx.change(`DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE webhook_id = ? LIMIT ?)`, id, SweepBatch)
	if err != nil || deleted == SweepBatch {
		return deleted, err
	}
	return deleted, tx.exec(`DELETE FROM webhooks WHERE id = ?`, id)
}
