package alerts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
)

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
