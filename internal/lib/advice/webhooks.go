package advice

import "postern/internal/lib/phrase"

// The steps for webhooks, which only people can reach.
var (
	ListWebhooks = phrase.Step{Terminal: "Take one from:", Command: "webhooks list", Page: "It may have been removed."}
	AddWebhook   = phrase.Step{
		Terminal: "To get alerts on your phone:",
		Command:  "webhooks add https://ntfy.sh/TOPIC",
		Page:     "Add one on the Alerts page.",
	}
	UseSlackBot = phrase.Step{
		Terminal: "Use --kind slack with a bot's --token, and the channel's id as --handle.",
		Page:     "Choose Slack, and give a bot's token and the channel's id.",
	}
	NameChatKind = phrase.Step{Terminal: "For a chat, give --kind in its place."}
	NameNtfyKind = phrase.Step{Terminal: "For your own ntfy server, add --kind ntfy.", Page: "For your own ntfy server, choose ntfy."}
)

// EnableWebhook follows what a disabled webhook cannot do.
func EnableWebhook(id string) phrase.Step {
	return phrase.Step{Terminal: "First run:", Command: "webhooks enable " + id, Page: "Enable it first."}
}

// ListDeliveries follows an id that is no event's.
func ListDeliveries(webhookID string) phrase.Step {
	return phrase.Step{Terminal: "Take an id from:", Command: "webhooks deliveries " + webhookID}
}
