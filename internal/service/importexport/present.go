package importexport

import (
	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/service/posts"
)

// An import changes no post, so it says where a row and its post disagree.

// markPresent settles an entry whose post exists.
func (im *importer) markPresent(e *entry, post *db.Post, notApplied []phrase.Field) {
	e.postID, e.status, e.scheduledAt = post.ID, post.Status, post.ScheduledAt
	switch {
	case post.Status == db.Cancelled && e.ended != "":
		im.leaveOut(e)
		return
	case post.Status == db.Cancelled:
		e.outcome = Cancelled
		return
	}
	e.outcome = Present
	if said := e.disagreesWith(post); said != "" {
		im.notes.add(e.number, said)
	}
	if len(notApplied) > 0 {
		im.notes.add(e.number, "The post is already there, and an import changes no post. "+posts.SayNotApplied(notApplied).For(im.audience))
	}
}

// cancelledNote goes with the outcome Cancelled.
const cancelledNote = "The post is cancelled, and will not go out. To send it as it is, resume it. To make it anew from the row, delete it and import again."

func (e *entry) disagreesWith(post *db.Post) string {
	notHeld := ", but its post " + posts.State(post.Status) + ", and an import changes no post. Cancel it to stop it."
	switch scheduled := post.Status == db.Scheduled; {
	case e.ended != "" && waits(post.Status):
		return "The row's status is " + e.ended + notHeld
	case e.ended != "":
		return ""
	case scheduled && e.unapproved && post.Decision != db.Approved:
		return "The row is not approved" + notHeld
	case scheduled && e.draft && post.Decision != db.Approved:
		return "The row is a draft" + notHeld
	case post.Status == db.Draft && post.ScheduledAt != 0 && !e.draft && !e.unapproved:
		return "The post is a draft, and an import changes no post. Approve it to send it."
	case post.Status == db.Failed:
		return "The post has failed, and an import does not send it again. Retry it to send it."
	}
	return ""
}

func (im *importer) leaveOut(e *entry) {
	e.outcome = Ended
	im.notes.add(e.number, "Left out, since the status is "+e.ended+".")
}

// settleEnded finds the rows that are not to be sent, and whose posts still wait.
// It comes after all the rows, since another may ask for the same post.
func (im *importer) settleEnded() error {
	inFile := im.postsInFile()
	for _, e := range im.entries {
		switch {
		case e.stillWaits == nil:
		case inFile[e.stillWaits.ID]:
			im.leaveOut(e)
		default:
			if err := im.settleAs(e, e.stillWaits, nil); err != nil {
				return err
			}
		}
	}
	return nil
}
