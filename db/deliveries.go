package db

// The statuses of a delivery.
const (
	DeliveryPending   = "pending"
	DeliveryDelivered = "delivered"
	// DeliveryCounted reached a person as part of another event's message.
	DeliveryCounted = "counted"
	DeliveryFailed  = "failed"
	// DeliverySkipped happened while its webhook was disabled.
	DeliverySkipped = "skipped"
)

// DeliveryStatuses lists them all.
var DeliveryStatuses = []string{DeliveryPending, DeliveryDelivered, DeliveryCounted, DeliveryFailed, DeliverySkipped}

// Delivery is one event on its way to one webhook.
type Delivery struct {
	ID        int64    `json:"-"`
	WebhookID string   `json:"webhook_id"`
	EventID   string   `json:"event_id"`
	EventType string   `json:"event_type"`
	Data      JSONText `json:"data"`
	Alert     string   `json:"alert"`
	Commands  string   `json:"commands,omitempty"`
	CreatedAt Time     `json:"created_at"`
	Status    string   `json:"status"`
	// Attempts and QueuedAt start again with a replay.
	Attempts   int  `json:"attempts"`
	QueuedAt   Time `json:"-"`
	NextAt     Time `json:"next_try_at"`
	FinishedAt Time `json:"finished_at"`
}

var deliveryTable = tableOf[Delivery]("deliveries", "id", computed{"id": "id"})

// DeliveryFilter chooses among a webhook's deliveries. Empty fields match all.
type DeliveryFilter struct {
	EventID, EventType, Status string
	ExceptTypes                []string
	// After is the last event id seen.
	After string
	// Limit is -1 for none.
	Limit int
}

// Deliveries lists a webhook's, newest first.
func (r Reader) Deliveries(webhookID string, by DeliveryFilter) ([]Delivery, error) {
	f := filter{sql: " WHERE webhook_id = ?", args: []any{webhookID}}
	f.and(by.EventID != "", "event_id = ?", by.EventID)
	f.and(by.EventType != "", "event_type = ?", by.EventType)
	for _, eventType := range by.ExceptTypes {
		f.and(true, "event_type != ?", eventType)
	}
	f.and(by.Status != "", "status = ?", by.Status)
	f.and(by.After != "", "event_id < ?", by.After)
	return deliveryTable.all(r, f.sql+` ORDER BY event_id DESC LIMIT +?`, append(f.args, by.Limit)...)
}

const dueDeliveries = `INDEXED BY deliveries_due WHERE webhook_id = ? AND next_at > 0 AND next_at <= ?`

// NextDelivery finds the one that has been due longest.
func (r Reader) NextDelivery(webhookID string, now Time) (Delivery, error) {
	return deliveryTable.one(r, dueDeliveries+` ORDER BY next_at, id LIMIT 1`, webhookID, now)
}

// FreshestDelivery finds the newest of the due ones that have had the fewest tries.
func (r Reader) FreshestDelivery(webhookID string, now Time) (Delivery, error) {
	return deliveryTable.one(r, dueDeliveries+` ORDER BY attempts, id DESC LIMIT 1`, webhookID, now)
}

// DeliveredSince lists in order when a webhook was sent events of one type.
func (r Reader) DeliveredSince(webhookID, eventType string, since Time) ([]Time, error) {
	return all[Time](r, `SELECT finished_at FROM deliveries INDEXED BY deliveries_by_status
		WHERE webhook_id = ? AND status = 'delivered' AND event_type = ? AND finished_at > ? ORDER BY finished_at`,
		webhookID, eventType, since)
}

// MakeDeliveriesDue makes all that wait for a webhook due now.
func (tx *Tx) MakeDeliveriesDue(webhookID string) error {
	return tx.exec(`UPDATE deliveries INDEXED BY deliveries_due SET next_at = ?2
		WHERE webhook_id = ?1 AND next_at > 0 AND next_at > ?2`, webhookID, Now())
}

// CountWaitingDeliveries counts those that wait for a webhook, due or not.
func (r Reader) CountWaitingDeliveries(webhookID string) (int, error) {
	return one[int](r, `SELECT count(*) FROM deliveries INDEXED BY deliveries_due WHERE webhook_id = ? AND next_at > 0`, webhookID)
}

// GiveUpDeliveries fails up to SweepBatch that were queued by a time and have had so many tries. It returns their types.
func (tx *Tx) GiveUpDeliveries(webhookID string, queuedBy Time, attempts int) ([]string, error) {
	const spent = ` FROM deliveries INDEXED BY deliveries_due
		WHERE webhook_id = ?1 AND next_at > 0 AND queued_at <= ?2 AND attempts >= ?3 ORDER BY next_at, id LIMIT +?4`
	types, err := all[string](tx.Reader, `SELECT event_type`+spent, webhookID, queuedBy, attempts, SweepBatch)
	if err != nil || len(types) == 0 {
		return nil, err
	}
	return types, tx.exec(`UPDATE deliveries SET status = 'failed', next_at = 0, finished_at = ?5 WHERE id IN (SELECT id`+spent+`)`,
		webhookID, queuedBy, attempts, SweepBatch, Now())
}

const requeueDeliveries = `UPDATE deliveries SET status = 'pending', attempts = 0, queued_at = ?1, next_at = ?1, finished_at = 0 WHERE `

// ReplayDelivery queues an event again for one webhook, and counts the rows that this found.
func (tx *Tx) ReplayDelivery(webhookID, eventID string) (int, error) {
	return tx.change(requeueDeliveries+`webhook_id = ?2 AND event_id = ?3`, Now(), webhookID, eventID)
}

// ReplayUndelivered queues up to SweepBatch failed and skipped events again, but for those of one type.
func (tx *Tx) ReplayUndelivered(webhookID, exceptType string) (int, error) {
	return tx.change(requeueDeliveries+`id IN (SELECT id FROM deliveries INDEXED BY deliveries_by_status
		WHERE webhook_id = ?2 AND status IN ('failed', 'skipped') AND event_type != ?3 LIMIT +?4)`, Now(), webhookID, exceptType, SweepBatch)
}

// DeliveryTry is one try at a delivery.
type DeliveryTry struct {
	ID        string `json:"delivery_id"`
	CreatedAt Time   `json:"created_at"`
	Attempt   int    `json:"attempt"`
	// StatusCode is 0 with no reply, and for a chat.
	StatusCode int   `json:"status_code,omitempty"`
	LatencyMS  int64 `json:"latency_ms"`
	// Error is "" for a success.
	Error string `json:"error_message,omitempty"`
}

var tryTable = tableOf[DeliveryTry]("delivery_tries", "delivery_id, id", nil)

// AddDeliveryTry logs a try, unless its delivery has been deleted.
func (tx *Tx) AddDeliveryTry(d Delivery, t DeliveryTry) error {
	return tx.exec(`INSERT INTO delivery_tries (delivery_id, `+list(tryTable.stored, "@")+`) SELECT id, `+list(tryTable.stored, "?")+`
		FROM deliveries WHERE webhook_id = ? AND event_id = ?`, append(values(&t, tryTable.stored), d.WebhookID, d.EventID)...)
}

// DeliveryTries lists a delivery's, oldest first.
func (r Reader) DeliveryTries(deliveryID int64) ([]DeliveryTry, error) {
	return tryTable.all(r, `WHERE delivery_id = ? ORDER BY id`, deliveryID)
}
