package db

// Status is where a post stands.
type Status string

// The statuses of a post.
const (
	Draft       Status = "draft"
	Scheduled   Status = "scheduled"
	Processing  Status = "processing"
	Posted      Status = "posted"
	Failed      Status = "failed"
	Unconfirmed Status = "unconfirmed"
	HandedOver  Status = "handed_over"
	Cancelled   Status = "cancelled"
)

// Statuses lists them all.
var Statuses = []Status{Draft, Scheduled, Processing, Posted, Failed, Unconfirmed, HandedOver, Cancelled}

// StatusNames is Statuses as callers write them.
func StatusNames() []string {
	names := make([]string, len(Statuses))
	for i, status := range Statuses {
		names[i] = string(status)
	}
	return names
}
