package posts

import (
	"errors"

	"postern/db"
	"postern/internal/lib/phrase"
)

// holdRestoredAmendments keeps an edit in a backup or a copy from undoing a later one,
// and an agent's take-down from outliving its rejection. Any other take-down is safe to repeat.
func (s *Posts) holdRestoredAmendments(tx *db.Tx) error {
	const (
		editReason     = "It comes from a backup or a copy, and the post may have been edited since."
		takeDownReason = "It comes from a backup or a copy, and a person may have rejected it since."
	)
	isEdit := func(a *db.Amendment) bool { return a.Kind == db.Edit }
	couldBeRejected := func(a *db.Amendment) bool { return !isPersons(a) && a.LeftAt == 0 }
	workspaces, err := tx.Workspaces()
	for _, workspace := range workspaces {
		if _, err := s.holdAmendments(tx, workspace.ID, editReason, isEdit); err != nil {
			return err
		}
		if _, err := s.holdAmendments(tx, workspace.ID, takeDownReason, couldBeRejected); err != nil {
			return err
		}
	}
	return err
}

// keepRejections ends the open amendments that a person has rejected since the backup.
func (d *Replaced) keepRejections(tx *db.Tx, scope db.Scope) error {
	waiting, waitingErr := tx.Amendments(scope, db.AmendmentWaiting, -1)
	queued, queuedErr := tx.Amendments(scope, db.AmendmentQueued, -1)
	for _, open := range append(waiting, queued...) {
		for _, file := range d.files {
			later, err := file.Amendment(scope, open.ID)
			if err != nil || later.Status != db.AmendmentRejected {
				continue
			}
			if err := tx.SaveAmendment(&later); err != nil {
				return err
			}
		}
	}
	return errors.Join(waitingErr, queuedErr)
}

// adoptAmendments copies the ended ones that a post has had since the backup. They say who took it down.
func adoptAmendments(tx *db.Tx, later *record) error {
	history, _ := later.source.AmendmentsOf(later.ID) // an older format has none
	for _, amendment := range history {
		if amendment.Status.Open() {
			continue
		}
		_, err := tx.Amendment(amendment.Scope(), amendment.ID)
		if errors.Is(err, db.ErrNotFound) {
			err = tx.AddAmendment(&amendment)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// takeRestDown goes on with a take-down that had begun in the replaced data.
func (d *Replaced) takeRestDown(tx *db.Tx, id string) error {
	later := d.lastRecord(id)
	if later == nil {
		return nil
	}
	a, err := d.posts.load(tx.Reader, later.WorkspaceID, id)
	if err != nil || a.post.Status == db.Removed {
		return db.UnlessNotFound(err)
	}
	d.TakenDown++
	takeDown := db.Amendment{
		ID: db.NewID(), WorkspaceID: a.post.WorkspaceID, AccountID: a.post.AccountID, PostID: a.post.ID, Kind: db.TakeDown,
		Author: "the restore", CreatedAt: db.Now(), LeftAt: db.Now(),
	}
	takeDown.MoveTo(db.AmendmentQueued, "")
	if err := tx.AddAmendment(&takeDown); err != nil {
		return err
	}
	if a.post.Status.Queued() || a.post.Status == db.Draft {
		return a.stopSending(tx, takeDown)
	}
	return nil
}

const mayBeTakenDown = "It came due between a backup and its restore, and is not on its network. It may have gone out and been taken down."

// takeDownObstacle stops a post that DoubtQueue marked, once its look-up has found nothing of it.
func (a *sending) takeDownObstacle() *Obstacle {
	notFound := a.progress.RestoreGap == nil && len(a.progress.Receipts()) == 0
	if !a.progress.MayBeTakenDown || !notFound {
		return nil
	}
	return &Obstacle{OnlyThis: true, mayBeTakenDown: true, Reason: phrase.Plain(mayBeTakenDown)}
}
