package posts

import (
	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/platforms"
)

// NoPublisher is said when a post could wait with nothing running to send it.
var NoPublisher = phrase.Format(
	"Warning: postern serve is not running, so this goes out only if serve or a stdio agent is running at its time. %v", advice.StartServe)

// Explain tells a caller where a post now stands and what else they should know.
func (s *Posts) Explain(caller access.Caller, proposal *Proposal) phrase.Phrase {
	post := &proposal.Post
	sentences := s.explainStatus(caller, proposal)
	// The change is made, so a failure to read must not hide the rest.
	if post.Status == db.Cancelled && post.SentAt != 0 {
		if progress, err := s.Progress(post); err == nil {
			sentences = append(sentences, phrase.Plain(platforms.LiveParts(len(progress.Receipts()))))
		}
	}
	if repeat, _ := RepeatOf(s.Folder.Store.Reader, post); repeat != nil && post.Status == db.Cancelled {
		sentences = append(sentences, phrase.Plain("Its repeat goes on."), advice.StopRepeat)
	} else if repeat != nil && repeat.PostID == post.ID {
		sentences = append(sentences, phrase.Format("It repeats %s, and the posts that follow copy its content.", repeat.Rule()))
	}
	return append(sentences, proposal.Notes...)
}

func (s *Posts) explainStatus(caller access.Caller, proposal *Proposal) (sentences phrase.List) {
	post := &proposal.Post
	switch {
	case post.Status == db.Draft && post.NeedsApproval:
		saved := phrase.Plain("Saved as a draft that awaits a person's approval; nothing goes out until then.")
		return phrase.List{saved, advice.ApprovePost(post.ID)}
	case post.Status == db.Draft:
		return phrase.List{phrase.Plain("Saved as a draft; nothing goes out yet."), advice.ReleaseDraft(post.ID)}
	case post.Status != db.Scheduled:
		return phrase.List{phrase.Format("The post %s.", State(post.Status)), adviceFor(post)}
	}
	obstacle := standing(caller.Settings, proposal.Account, post, proposal.Zone)
	switch {
	case post.ScheduledAt > db.Now():
		sentences = phrase.List{phrase.Format("Scheduled for %s.", when.Spoken(post.ScheduledAt.UTC(), proposal.Zone))}
	case obstacle == nil:
		return phrase.List{phrase.Plain("Queued to go out now."), advice.ShowPost(post.ID)}
	default:
		sentences = phrase.List{phrase.Plain("Queued, but not sent yet.")}
	}
	if obstacle != nil {
		sentences = append(sentences, obstacle.Reason)
	}
	if !s.Folder.Serving() {
		sentences = append(sentences, NoPublisher)
	}
	return sentences
}
