package importexport

import (
	"cmp"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/field"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/posts"
)

// The same row gives another time when it is read with another zone, time of day or order of dates.

// importedFor is the time that a post's import gave it, or 0 if it gave none or that is not known.
func importedFor(post *db.ImportedPost) db.Time {
	if post.KeyTime == 0 && post.Revision == 1 && !post.Slotted {
		return post.ScheduledAt
	}
	return post.KeyTime
}

// wasMoved reports a post that someone has, or may have, given another time since its import.
func wasMoved(post *db.ImportedPost) bool {
	return post.Revision > 1 && post.ScheduledAt != post.KeyTime
}

// readsOtherwise reports an entry whose time is neither its post's, nor the one that the post was imported for.
func (e *entry) readsOtherwise(post *db.ImportedPost) bool {
	hasTime := e.at > 0 && e.at != posts.Never
	return hasTime && e.at != post.ScheduledAt && e.at != importedFor(post)
}

// calledOff reports a post that was cancelled with all of its batch, and so perhaps only for its time.
// One that was picked out, or rejected, stays cancelled however its row is read.
func (im *importer) calledOff(post *db.ImportedPost) bool {
	return !im.standing[post.BatchID] && post.Decision != db.Rejected
}

// makesWay reports a cancelled post that the entry replaces, at a time that has surely been corrected.
func (im *importer) makesWay(post *db.ImportedPost, e *entry) bool {
	return im.calledOff(post) && importedFor(post) != 0 && e.readsOtherwise(post) && e.at > db.Now()
}

// refuseMisread is for an entry whose post waits at the time that an earlier reading of the row gave.
func (im *importer) refuseMisread(e *entry, post *db.ImportedPost) error {
	e.postID, im.misread[post.BatchID] = post.ID, true
	return fault.New(fault.Invalid, "The row made post %s, which waits for %s, and now gives another time. An import moves no post. "+
		"Delete that post and import again, or import with the zone, time of day and order of dates of last time.",
		post.ID, when.Spoken(post.ScheduledAt.UTC(), im.zone))
}

// mirror swaps the day and the month of a row's time. It is "" if that gives no other date.
func mirror(rowTime string) string {
	if len(rowTime) < len(time.DateOnly) {
		return ""
	}
	year, month, day, rest := rowTime[:5], rowTime[5:7], rowTime[8:10], rowTime[10:]
	if day > "12" || day == month {
		return ""
	}
	return year + day + "-" + month + rest
}

// settleMirrored judges the entries whose content has a post on the date with day and month swapped.
// It comes after all the rows, since that post may be another row's.
func (im *importer) settleMirrored() error {
	inFile := im.postsInFile()
	// A batch with a date past the 12th cannot have been read in the wrong order.
	sure := map[string]bool{}
	for i := range im.imported {
		post := &im.imported[i]
		sure[post.BatchID] = sure[post.BatchID] || im.dateOf(importedFor(post), post.Zone).Day() > 12
	}
	for _, e := range im.entries {
		for _, post := range e.mirrored {
			if isOpen := e.outcome == "" || e.outcome == Cancelled; !isOpen || inFile[post.ID] || sure[post.BatchID] {
				continue
			}
			if err := im.refuse(e, im.settleByMirrored(e, post)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (im *importer) settleByMirrored(e *entry, post *db.ImportedPost) error {
	earlier := keyOf(post)
	// Without both orders it is only likely: one of the dates was written out, or its key does not say.
	sameCells := earlier.order != "" && e.key.order != ""
	switch {
	case earlier.order == e.key.order && !earlier.isOfFirstRelease():
		return nil
	case post.ScheduledAt == e.at && post.Status != db.Cancelled:
		return im.settleAs(e, post, nil)
	case waits(post.Status) && (!sameCells || !wasMoved(post)):
		return im.refuseMisread(e, post)
	case im.calledOff(post):
		e.key.at = e.at
	case sameCells:
		return im.settleAs(e, post, nil, field.Time)
	}
	return nil
}

// dateOf is the date of a post's time in the zone that the post was given, which may be "".
func (im *importer) dateOf(at db.Time, zoneName string) time.Time {
	if at == 0 {
		return time.Time{}
	}
	zone, loaded := im.zones[zoneName]
	if !loaded && zoneName != "" {
		zone, _ = when.StoredZone(zoneName) // the workspace's serves for one that this system lacks
		im.zones[zoneName] = zone
	}
	return when.Date(at.UTC().In(cmp.Or(zone, im.caller.Settings.Zone, time.UTC)))
}

// redoBatch is for a batch whose posts have wrong times.
func redoBatch(id string) phrase.Step {
	return phrase.Step{
		Terminal: "If all of the earlier import is wrong, delete its unsent posts and import again:", Command: "posts delete --batch " + id,
		Page: "If all of the earlier import is wrong, delete the unsent posts of the batch " + id + " on the Posts page, and import again.",
	}
}
