package advice

import "postern/internal/lib/phrase"

// FindPost follows an id that names no post.
var FindPost = phrase.Step{Agent: "Take an id from list_scheduled_posts.", Terminal: "To list them:", Command: "posts list"}

// WatchPost follows the news that a post is being sent.
func WatchPost(id string) phrase.Step {
	return phrase.Step{Agent: "get_post shows how that goes.", Terminal: "To see how that goes:", Command: "posts show " + id}
}

// RetryFailed is the way on for a failed post.
func RetryFailed(id string) phrase.Step {
	return phrase.Step{
		Agent: "retry_posts sends it again.", Page: "Retry it to send it again.",
		Terminal: "To send it again:", Command: "posts retry " + id,
	}
}

// SettleUnconfirmed is the way on for an unconfirmed post.
func SettleUnconfirmed(id string) phrase.Step {
	return phrase.Step{
		Agent: "A person must check the account and run:", Page: "Check the account, and say on the post's page what you found.",
		Terminal: "Check the account, then run:", Command: "posts settle " + id,
	}
}

// ResumeCancelled is the way on for a cancelled post.
func ResumeCancelled(id string) phrase.Step {
	return phrase.Step{
		Agent: "resume_scheduled_posts brings it back.", Page: "Bring it back first.",
		Terminal: "To bring it back:", Command: "posts resume " + id,
	}
}
