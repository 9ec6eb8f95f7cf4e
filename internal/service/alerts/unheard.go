package alerts

import (
	"slices"
	"strings"

	"postern/db"
)

// AddExample is the command, less postern, that gives a workspace a destination.
const AddExample = "webhooks add https://ntfy.sh/TOPIC"

// Unheard is a sentence about the troubles with posts that none of a workspace's destinations takes, or "" if all are taken.
func Unheard(r db.Reader, workspaceID string) (string, error) {
	hooks, err := r.Webhooks(workspaceID)
	if err != nil {
		return "", err
	}
	var troubles []string
	for _, eventType := range []string{PostFailed, PostUnconfirmed, PostStuck} {
		if !heard(hooks, eventType) {
			troubles = append(troubles, strings.TrimPrefix(eventType, "post."))
		}
	}
	if len(troubles) == 0 {
		return "", nil
	}
	return "Nobody would be told of " + strings.Join(troubles, " or ") + " posts: no alert destination gets them.", nil
}

func heard(hooks []db.Webhook, eventType string) bool {
	return slices.ContainsFunc(hooks, func(hook db.Webhook) bool { return hook.DisabledAt == 0 && takes(hook, eventType) })
}
