package advice

import "postern/internal/lib/phrase"

// ListBatches follows a batch or an author that has no posts.
var ListBatches = phrase.Step{
	Agent:    "{list_scheduled_posts} shows each post's batch_id and created_by.",
	Terminal: "To see batches and authors, run:",
	Command:  "posts list --json",
}

// AnswerRequestForChanges follows the news that a person has sent a draft back.
var AnswerRequestForChanges = phrase.Step{
	Agent:    "Change the post with {update_post}, which puts it up for review again.",
	Terminal: "Its author's next change puts it up for review again.",
	Page:     "Its author's next change puts it up for review again.",
}

// AnswerInNewPost is for an agent that may not change the draft that was sent back.
var AnswerInNewPost = phrase.Step{Agent: "Make the changes in a new post, and ask the user to reject this one."}

// AnswerYourself is for a person whose request for changes its author cannot answer.
var AnswerYourself = phrase.Plain("It waits until a person edits and approves it, or rejects it.")

// OfferWithChanges follows the refusal of content that a person sent back.
var OfferWithChanges = phrase.Step{
	Agent: "Make the changes: with {update_post} if that post is still a draft that you can change, and otherwise in a new post.",
}

// AfterRejection follows the news that a person has rejected a post.
var AfterRejection = phrase.Step{
	Agent:    "Only a person can bring it back. Write a different post instead.",
	Terminal: "No agent can bring it back, or offer it again.",
	Page:     "No agent can bring it back, or offer it again.",
}

// CorrectOrAdd follows the refusal of a bulk call's post that may be another wording of a stored one.
var CorrectOrAdd = phrase.Step{
	Agent: "To correct that post, use {update_post}. To add this one as well, give the batch_id to {schedule_post} or {post_now}.",
}

// ReadRequestsForChanges is an overview's note of drafts that were sent back.
var ReadRequestsForChanges = phrase.Step{
	Agent: "A person asked for changes. Read each review.note under changes_requested, and answer it with {update_post}.",
}
