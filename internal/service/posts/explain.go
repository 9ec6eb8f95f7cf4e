package posts

import (
	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/platforms"
)

// NoPublisher is said when a post could wait with nothing running to send it.
const NoPublisher = "Warning: postern serve is not running, so this goes out only if serve or a stdio agent is running at its time. Start postern serve and leave it on."

// Explain tells a caller where a post now stands and what else they should know.
func (s *Posts) Explain(caller access.Caller, proposal *Proposal) phrase.Phrase {
	post := &proposal.Post
	var sentences phrase.List
	say := func(more ...any) {
		for _, sentence := range more {
			sentences = append(sentences, phrase.Format("%v", sentence))
		}
	}
	switch {
	case post.Status == db.Draft && post.NeedsApproval:
		say("Saved as a draft that awaits a person's approval (" + command(s.Folder.Store.Reader, post, "approve") + "); nothing goes out until then.")
	case post.Status == db.Draft:
		say("Saved as a draft; nothing goes out until update_post sets draft to false or a person approves it.")
	case post.Status == db.Scheduled:
		obstacle, future := standing(caller.Settings, proposal.Account, post, proposal.Zone), post.ScheduledAt > db.Now()
		switch {
		case future:
			say("Scheduled for " + when.Spoken(post.ScheduledAt.UTC(), proposal.Zone) + ".")
		case obstacle == nil:
			say("Queued to go out now; get_post shows the outcome.")
		default:
			say("Queued, but not sent yet.")
		}
		if obstacle != nil {
			say(obstacle.Reason.For(access.AudienceIn(caller.Workspace, phrase.Agent)))
		}
		if (future || obstacle != nil) && !s.Folder.Serving() {
			say(NoPublisher)
		}
	default:
		say("The post "+State(post.Status)+".", adviceFor(post).For(access.AudienceIn(caller.Workspace, phrase.Agent)))
	}
	// The change is made, so a failure to read must not hide the rest.
	if post.Status == db.Cancelled && post.SentAt != 0 {
		if progress, err := s.Progress(post); err == nil {
			say(platforms.LiveParts(len(progress.Receipts())))
		}
	}
	if repeat, _ := RepeatOf(s.Folder.Store.Reader, post); repeat != nil && post.Status == db.Cancelled {
		say("Its repeat goes on; stop_repeat ends it.")
	} else if repeat != nil && repeat.PostID == post.ID {
		say("It repeats " + repeat.Rule() + ", and the posts that follow copy its content.")
	}
	return append(sentences, proposal.Notes...)
}
