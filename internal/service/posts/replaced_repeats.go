package posts

import (
	"cmp"

	"postern/db"
)

// keepRepeatsStopped ends the repeats that a person has stopped since the backup.
// A repeat that ends leaves no row, but stopping it cancels its latest post.
func (d *Replaced) keepRepeatsStopped(tx *db.Tx, scope db.Scope) error {
	repeats, err := tx.Repeats(scope)
	for _, repeat := range repeats {
		for _, file := range d.files {
			id, err := file.LastOfEndedRepeat(repeat.ID)
			if err != nil {
				continue
			}
			if later, _ := d.winner(id); later == nil || later.source != file || later.Status != db.Cancelled || !later.CancelledByPerson {
				continue
			}
			if err := db.Delete[db.Repeat](tx, repeat.ID); err != nil {
				return err
			}
			d.RepeatsStopped++
			break
		}
	}
	return err
}

// dropStandIn makes way for a repeat's later post. The restored repeat has made that date's post again under another id, or has yet to.
func dropStandIn(tx *db.Tx, later *record) error {
	repeat, err := RepeatOf(tx.Reader, &later.Post)
	if repeat == nil {
		return err
	}
	at := repeat.timeOf(later)
	dueThen, err := tx.Posts(db.PostFilter{Scope: later.Scope(), From: at, To: at, Limit: -1})
	if err != nil {
		return err
	}
	for _, standIn := range dueThen {
		if standIn.RepeatID != repeat.ID || standIn.SentAt != 0 {
			continue
		}
		if repeat.PostID == standIn.ID {
			repeat.PostID = later.ID
		}
		if err := db.Delete[db.Post](tx, standIn.ID); err != nil {
			return err
		}
		break
	}
	if later.RepeatDate > repeat.Date {
		repeat.Date = later.RepeatDate
		if !repeat.IsDraft() {
			repeat.NextAt = repeat.due()
		}
	}
	return tx.PutRepeat(&repeat.Repeat)
}

// timeOf is the time that the rule gave one of the repeat's posts, which may have been moved since.
func (r *Repeat) timeOf(post *record) db.Time {
	rule := *r
	if rule.Date = post.RepeatDate; rule.Date != 0 {
		return rule.due()
	}
	if _, at := rule.firstFrom(post.ScheduledAt); at == post.ScheduledAt {
		return at
	}
	// Each post is made when the time of the one before it has come.
	_, at := rule.firstFrom(post.CreatedAt + 1)
	return cmp.Or(at, post.ScheduledAt)
}

// replaceSpentDraft gives a repeat a new draft, if the one that it was waiting with has turned out to be sent or stopped.
func (s *Posts) replaceSpentDraft(tx *db.Tx, post *db.Post) error {
	repeat, err := repeatLedBy(tx.Reader, post)
	if repeat == nil || !repeat.IsDraft() || post.Status == db.Draft {
		return err
	}
	_, err = s.draftNextPost(tx, repeat, restoreCause, "The restore has left its repeat without an approval.")
	return err
}
