package alerts

import (
	"slices"
	"strings"

	"postern/db"
)

// AddExample is the command, less postern, that gives a workspace a webhook.
const AddExample = "webhooks add https://ntfy.sh/TOPIC"

// Unheard is a sentence about the troubles with posts that none of a workspace's webhooks takes, or "" if all are taken.
func Unheard(r db.Reader, workspaceID string) (string, error) {
	webhooks, err := r.Webhooks(workspaceID)
	if err != nil {
		return "", err
	}
	var troubles []string
	for _, eventType := range []string{PostFailed, PostUnconfirmed, PostStuck} {
		if !heard(webhooks, eventType) {
			troubles = append(troubles, strings.TrimPrefix(eventType, "post."))
		}
	}
	if len(troubles) == 0 {
		return "", nil
	}
	return "Nobody would be told of " + strings.Join(troubles, " or ") + " posts: no webhook gets them.", nil
}

func heard(webhooks []db.Webhook, eventType string) bool {
	return slices.ContainsFunc(webhooks, func(webhook db.Webhook) bool { return webhook.DisabledAt == 0 && takes(webhook, eventType) })
}
