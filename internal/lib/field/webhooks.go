package field

// The fields of a new webhook. No tool has them.
var (
	WebhookKind   = named("", "kind", "the kind")
	WebhookToken  = named("", "token", "the token")
	WebhookHandle = named("", "handle", "the chat")
)
