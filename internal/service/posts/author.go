package posts

import (
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
)

// This file says who can answer a request for changes.

// WhyAuthorCannotAnswer is a sentence for a person, or "" if the post's author can still change it.
// A later key of the same name is another author.
func WhyAuthorCannotAnswer(r db.Reader, post *db.Post) (string, error) {
	switch {
	case post.AuthorID == "":
		return "", nil
	case post.CreatedVia == ViaFeed:
		return "A feed made it, and cannot change it.", nil
	}
	agents, err := r.Credentials(post.WorkspaceID)
	if err != nil || slices.ContainsFunc(agents, func(agent db.Key) bool { return agent.ID == post.AuthorID && agent.Live() }) {
		return "", err
	}
	return "The key or connection that made it has ended, so its author cannot change it.", nil
}

// stepAfterRequest is the caller's way on from a draft that was sent back.
func stepAfterRequest(r db.Reader, caller access.Caller, post *db.Post) phrase.Phrase {
	if !mayChange(caller, post.AuthorID) {
		return phrase.List{phrase.Plain(notTheAuthor), advice.AnswerInNewPost}
	}
	// This goes with a change that is made, so a failure to read must not hide it.
	if why, _ := WhyAuthorCannotAnswer(r, post); why != "" && !caller.IsAgent() {
		return phrase.List{phrase.Plain(why), advice.AnswerYourself}
	}
	return advice.AnswerRequestForChanges
}
