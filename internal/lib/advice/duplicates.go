package advice

import "postern/internal/lib/phrase"

// ApplyToEarlierPost follows the news that an earlier post answered a call that asked for more.
var ApplyToEarlierPost = phrase.Step{
	Agent: "Change the post with update_post, or make a separate one with a new idempotency_key.",
	Page:  "Edit that post to change it.",
}
