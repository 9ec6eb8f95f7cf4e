// Package alerts tells people and their programs what happened.
package alerts

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
)

// The types of event.
const (
	PostScheduled        = "post.scheduled"
	PostAwaitingApproval = "post.awaiting_approval"
	PostDueSoon          = "post.due_soon"
	PostApproved         = "post.approved"
	PostChangesRequested = "post.changes_requested"
	PostRejected         = "post.rejected"
	PostCancelled        = "post.cancelled"
	PostPublished        = "post.published"
	PostHandedOver       = "post.handed_over"
	PostWarning          = "post.warning"
	PostFailed           = "post.failed"
	PostUnconfirmed      = "post.unconfirmed"
	PostEdited           = "post.edited"
	PostRemoved          = "post.removed"
	PostAmendmentFailed  = "post.amendment_failed"
	PostStuck            = "post.stuck"
	ConnectionConnected  = "connection.connected"
	ConnectionExpiring   = "connection.expiring"
	ConnectionExpired    = "connection.expired"
	PublishingPaused     = "publishing.paused"
	FeedBroken           = "feed.broken"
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
	// A message for several is headed by their count and plural, and ends with listCommand.
	plural, listCommand string
}

// Types lists them.
var Types = []Type{
	{Name: PostScheduled},
	{PostAwaitingApproval, "A post awaits your approval", "posts await your approval", "posts list --status draft"},
	{PostDueSoon, "A draft is due within the hour", "drafts are due within the hour", "posts list --status draft"},
	{Name: PostApproved},
	{Name: PostChangesRequested},
	{Name: PostRejected},
	{PostCancelled, "An agent cancelled a post", "posts were cancelled by an agent", "posts list --status cancelled"},
	{Name: PostPublished},
	{Name: PostHandedOver, Title: "A video waits in its creator's inbox"},
	{Name: PostWarning, Title: "A post went out with a warning", plural: "warnings about posts that went out"},
	{PostFailed, "A post failed", "posts failed", "posts list --status failed"},
	{PostUnconfirmed, "A post is unconfirmed", "posts are unconfirmed", "posts list --status unconfirmed"},
	{PostStuck, "A post is stuck", "posts are stuck", "posts list --status scheduled,processing"},
	{Name: PostEdited},
	{Name: PostRemoved},
	{Name: PostAmendmentFailed, Title: "An edit or a take-down failed", plural: "edits or take-downs failed"},
	{Name: ConnectionConnected},
	{Name: ConnectionExpiring, Title: "An account's access will end soon", plural: "accounts will soon lose access"},
	{ConnectionExpired, "An account must be connected again", "accounts must be connected again", "accounts list"},
	{Name: PublishingPaused, Title: "Publishing was paused", plural: "pauses of publishing"},
	{FeedBroken, "A feed is broken", "feeds are broken", "feeds list"},
	{Name: TenantUnhealthy, Title: "A tenant's API is failing"},
	{Name: BackupFailed, Title: "A backup failed"},
	{Name: BackupOverdue, Title: "A backup is overdue"},
	{Name: CertificateFailed, Title: "The server could not get its certificate"},
	{WebhookFailing, "A webhook is failing", "webhooks are failing", "webhooks list"},
}

// Event is something that happened in a workspace.
type Event struct {
	WorkspaceID, Type string
	Data              Data
	// Alert is for a person: what happened and what to do. It is "" where nobody need act.
	Alert string
	// Commands settle it at a terminal. A link to its page takes their place, where there is an address.
	Commands string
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
	Decision     string `json:"decision,omitempty"`
	Note         string `json:"note,omitempty"`
	Reason       string `json:"reason,omitempty"`
	ErrorMessage string `json:"error_message,omitempty"`
	InitiatedVia string `json:"initiated_via,omitempty"`
	Tenant       string `json:"tenant,omitempty"`
	Tool         string `json:"tool,omitempty"`
	WebhookID    string `json:"webhook_id,omitempty"`
	FeedID       string `json:"feed_id,omitempty"`
}

// Emit records an event in the transaction that makes it true. With no webhook, that is one indexed read.
func Emit(tx *db.Tx, event Event) error {
	webhooks, err := db.List[db.Webhook](tx.Reader, event.WorkspaceID)
	webhooks = slices.DeleteFunc(webhooks, func(webhook db.Webhook) bool {
		suitsKind := webhook.Kind == Signed || event.Alert != ""
		aboutItself := webhook.ID == event.Data.WebhookID
		return !suitsKind || aboutItself || !takes(webhook, event.Type)
	})
	if err != nil || len(webhooks) == 0 {
		return err
	}
	pending, err := newDelivery(event)
	if err != nil {
		return err
	}
	for _, webhook := range webhooks {
		if asked, err := askedAlready(tx.Reader, webhook, event); err != nil {
			return err
		} else if asked {
			continue
		}
		delivery := pending
		delivery.WebhookID = webhook.ID
		if webhook.DisabledAt != 0 {
			delivery = finished(delivery, db.DeliverySkipped)
		}
		if err := db.Add(tx, delivery); err != nil {
			return err
		}
	}
	return nil
}

// askedAlready reports a draft that joins a batch which the person has just been asked to review, and has not yet.
func askedAlready(r db.Reader, webhook db.Webhook, event Event) (bool, error) {
	if webhook.Kind == Signed || event.Type != PostAwaitingApproval || event.Data.BatchID == "" {
		return false, nil
	}
	return r.AskedAboutBatch(webhook.ID, event.Type, event.Data.BatchID, db.Now().Add(-window))
}

func takes(webhook db.Webhook, eventType string) bool {
	if webhook.MakerID != "" && slices.Contains(operatorsOwn, eventType) {
		return false
	}
	return len(webhook.Events) == 0 || slices.Contains(webhook.Events, eventType)
}

func newDelivery(event Event) (db.Delivery, error) {
	data, err := json.Marshal(event.Data)
	now := db.Now()
	return db.Delivery{
		EventID: db.NewID(), EventType: event.Type, Data: db.JSONText(data), Alert: event.Alert, Commands: event.Commands,
		Status: db.DeliveryPending, CreatedAt: now, QueuedAt: now, NextAt: now,
	}, err
}

func finished(delivery db.Delivery, status string) db.Delivery {
	delivery.Status = status
	delivery.NextAt = 0
	delivery.FinishedAt = db.Now()
	return delivery
}

// Offered lists the types of event that a person can choose for a kind of webhook.
func Offered(caller access.Caller, kind string) []Type {
	return slices.DeleteFunc(slices.Clone(Types), func(t Type) bool {
		onlyForPrograms := t.Title == "" && kind != Signed
		return onlyForPrograms || slices.Contains(hiddenFrom(caller), t.Name)
	})
}

// checkControl refuses a member who would disable or remove a webhook by which the operator hears of tenants or backups.
func checkControl(r db.Reader, caller access.Caller, webhook db.Webhook) error {
	if caller.MemberID == "" || !caller.Workspace.IsDefault {
		return nil
	}
	inUse, err := tellsOfBackups(r, webhook)
	if err == nil && !inUse && takes(webhook, TenantUnhealthy) {
		inUse, err = r.HasTenants()
	}
	if inUse {
		return fault.New(fault.Denied, "The operator's own alerts go here too, so only the operator can change this webhook.")
	}
	return err
}

// TenantsUnreported reports a workspace that gets the events of tenants, and has no webhook for them.
func TenantsUnreported(r db.Reader, workspace db.Workspace) (bool, error) {
	if !workspace.IsDefault {
		return false, nil
	}
	inUse, err := r.HasTenants()
	if err != nil || !inUse {
		return false, err
	}
	webhooks, err := db.List[db.Webhook](r, workspace.ID)
	return !anyTakes(webhooks, TenantUnhealthy), err
}

// Unreported is a sentence about the troubles with posts that none of a workspace's webhooks takes, or "" if all are taken.
func Unreported(r db.Reader, workspaceID string) (string, error) {
	webhooks, err := db.List[db.Webhook](r, workspaceID)
	var troubles []string
	for _, eventType := range []string{PostFailed, PostUnconfirmed, PostStuck} {
		if !anyTakes(webhooks, eventType) {
			troubles = append(troubles, strings.TrimPrefix(eventType, "post."))
		}
	}
	if err != nil || len(troubles) == 0 {
		return "", err
	}
	return "Nobody would be told of " + english.WordSeries(troubles, "or") + " posts: no webhook gets them.", nil
}

func anyTakes(webhooks []db.Webhook, eventType string) bool {
	return slices.ContainsFunc(webhooks, func(w db.Webhook) bool { return w.DisabledAt == 0 && takes(w, eventType) })
}
