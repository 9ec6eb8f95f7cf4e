package advice

import "postern/internal/lib/phrase"

// Steps that are the same for every post.
var (
	ListPosts  = phrase.Step{Agent: "Take an id from list_scheduled_posts.", Terminal: "To see the ids, run:", Command: "posts list"}
	StartServe = phrase.Step{
		Agent:    "Start postern serve and leave it on.",
		Terminal: "Start postern serve and leave it on.",
		Page:     "Ask the operator to start the server.",
	}
)

// ShowPost says where to read how a post is doing.
func ShowPost(id string) phrase.Step {
	return phrase.Step{Agent: "get_post shows the outcome.", Terminal: "To see the outcome, run:", Command: "posts show " + id}
}

// RetryPost follows the news that a post has failed.
func RetryPost(id string) phrase.Step {
	return phrase.Step{
		Agent:    "retry_posts sends it again.",
		Terminal: "To send it again, run:",
		Command:  "posts retry " + id,
		Page:     "Retry sends it again.",
	}
}

// ResumePost follows the news that a post is cancelled.
func ResumePost(id string) phrase.Step {
	return phrase.Step{
		Agent:    "resume_scheduled_posts brings it back.",
		Terminal: "To bring it back, run:",
		Command:  "posts resume " + id,
		Page:     "Resume brings it back.",
	}
}

// SettlePost follows the news that a post is unconfirmed.
func SettlePost(id string) phrase.Step {
	return phrase.Step{
		Agent:    "A person must check the account and run:",
		Terminal: "Check the account, and then run:",
		Command:  "posts settle " + id,
		Page:     "Check the account, and then say on the post's page whether it went out.",
	}
}

// ApprovePost follows the news that a draft awaits approval.
func ApprovePost(id string) phrase.Step {
	return phrase.Step{Agent: "Ask the user to approve it, on its page or with:", Terminal: "To approve it, run:", Command: "posts approve " + id}
}

// ReleaseDraft follows the news that a post is a draft which needs no approval.
func ReleaseDraft(id string) phrase.Step {
	return phrase.Step{
		Agent:    "It waits until update_post sets draft to false or a person approves it.",
		Terminal: "To send it:",
		Command:  "posts approve " + id,
	}
}
