package advice

import "postern/internal/lib/phrase"

// ApproveWithTime follows the refusal of a draft that has no usable time.
var ApproveWithTime = phrase.Step{Terminal: "Approve it with --at TIME or --at now.", Page: "Choose a time, and approve it again."}

// ReadAgain follows the news that a post is not as the person saw it.
func ReadAgain(id string) phrase.Step {
	return phrase.Step{Terminal: "Read it again:", Command: "posts show " + id, Page: "This is how it reads now."}
}
