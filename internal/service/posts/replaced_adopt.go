package posts

import "postern/db"

// This file stores a winning record in the restored data.

// update gives a post of the backup its later record.
func (d *Replaced) update(tx *db.Tx, later *record) error {
	a, err := d.posts.load(tx.Reader, later.WorkspaceID, later.ID)
	if err != nil {
		return err
	}
	was := a.post.Status
	waits := was == db.Draft || was == db.Scheduled || was == db.Cancelled
	if later.Status == db.Cancelled && later.SentAt == 0 && waits && a.post.SentAt == 0 {
		err = a.cancelAs(later)
	} else {
		err = a.become(tx, later)
	}
	if err != nil {
		return err
	}
	return a.storeAs(tx, later, was == db.Posted)
}

// add stores a post that was made after the backup.
func (d *Replaced) add(tx *db.Tx, later *record) error {
	if err := dropStandIn(tx, later); err != nil {
		return err
	}
	if err := claimKey(tx, &later.Post); err != nil {
		return err
	}
	if err := tx.AddPost(new(later.Post)); err != nil {
		return err
	}
	a, err := d.posts.load(tx.Reader, later.WorkspaceID, later.ID)
	if err != nil {
		return err
	}
	if err := a.become(tx, later); err != nil {
		return err
	}
	return a.storeAs(tx, later, false)
}

// claimKey is for a key that was used again on an account, after its first post was deleted.
// It names whichever went out, or else the later.
func claimKey(tx *db.Tx, post *db.Post) error {
	holders, err := tx.PostsByKey(post.Scope(), post.IdempotencyKey)
	for _, holder := range holders {
		switch {
		case holder.Immediate != post.Immediate, holder.AccountID != post.AccountID:
		case holder.SentAt == 0:
			return tx.FreeKey(holder.ID)
		default:
			post.IdempotencyKey = ""
		}
	}
	return err
}

// cancelAs takes only the decision. The backup's words may be what the restore is for.
func (a *sending) cancelAs(later *record) error {
	post := a.post
	err := post.MoveTo(db.Cancelled, 0)
	post.CancelledByPerson, post.StoppedAt = true, later.StoppedAt
	post.Revision, post.Steps = later.Revision, later.Steps
	if later.Decision == db.Rejected {
		post.Decision, post.ReviewNote = later.Decision, later.ReviewNote
	}
	return err
}

// become takes the whole record, since the parts go with their receipts. A file that was attached after the backup is gone.
func (a *sending) become(tx *db.Tx, later *record) error {
	post := new(later.Post)
	a.post, a.progress = post, later.progress
	if err := tx.ReleaseMedia(post.ID); err != nil {
		return err
	}
	whole := true
	for _, attachment := range post.Attachments() {
		held, err := tx.HoldMedia(post.ID, attachment.Path)
		if err != nil {
			return err
		}
		whole = whole && held
	}
	// The network cannot be asked about a post without its files.
	switch {
	case whole || !inDoubt(a.progress):
		return nil
	case post.Status.Queued():
		post.Error = "Its request had left before a restore, and its files are not in the backup. It may be public, so it was not sent again."
		return post.MoveTo(db.Unconfirmed, 0)
	}
	return post.MoveTo(post.Status, 0)
}

// storeAs saves the post with the rows that follow from its record.
func (a *sending) storeAs(tx *db.Tx, later *record, wasPosted bool) error {
	post, step := a.post, "The data that the restore replaced shows what became of it after the backup."
	if post.Status == db.Removed {
		step = "It was taken down after the backup was made."
	}
	logStep(post, restoreCause, step)
	if err := a.store(tx); err != nil {
		return err
	}
	// With the time of the restore, this copy would beat any later record.
	if err := tx.BackdatePost(post.ID, later.UpdatedAt); err != nil {
		return err
	}
	if err := adoptAmendments(tx, later); err != nil {
		return err
	}
	originals, _ := later.source.OriginalsOf(post.ID) // an older or damaged database has none
	for _, original := range originals {
		if err := tx.KeepOriginal(original); err != nil {
			return err
		}
	}
	var err error
	switch {
	case post.Status == db.Posted && !wasPosted:
		err = a.collectFigures(tx)
	case post.Status == db.Removed:
		err = tx.EndFiguresDue(post.ID)
	case later.Decision == db.Rejected || later.Decision == db.ChangesRequested:
		err = rememberDeclined(tx, &later.Post)
	}
	if err != nil {
		return err
	}
	return a.replaceSpentDraft(tx, post)
}
