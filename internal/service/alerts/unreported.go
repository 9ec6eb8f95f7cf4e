package alerts

import (
	"slices"
	"strings"

	"postern/db"
)

// Unreported is a sentence about the troubles with posts that none of a workspace's webhooks takes, or "" if all are taken.
func Unreported(r db.Reader, workspaceID string) (string, error) {
	webhooks, err := r.Webhooks(workspaceID)
	if err != nil {
		return "", err
	}
	var troubles []string
	for _, eventType := range []string{PostFailed, PostUnconfirmed, PostStuck} {
		if !anyTakes(webhooks, eventType) {
			troubles = append(troubles, strings.TrimPrefix(eventType, "post."))
		}
	}
	if len(troubles) == 0 {
		return "", nil
	}
	return "Nobody would be told of " + strings.Join(troubles, " or ") + " posts: no webhook gets them.", nil
}

func anyTakes(webhooks []db.Webhook, eventType string) bool {
	return slices.ContainsFunc(webhooks, func(w db.Webhook) bool { return w.DisabledAt == 0 && takes(w, eventType) })
}
