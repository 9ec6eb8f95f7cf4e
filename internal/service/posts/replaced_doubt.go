package posts

import (
	"fmt"

	"postern/db"
)

// DoubtQueue is the last step of a restore. It leaves to a person the queued posts that the replaced data
// cannot vouch for. Unless the last database is trusted, it vouches for none.
func (d *Replaced) DoubtQueue(tx *db.Tx, trusted bool) error {
	unfinished, err := tx.UnfinishedPosts()
	for _, listed := range unfinished {
		if !listed.Status.Queued() {
			continue
		}
		a, err := d.posts.load(tx.Reader, listed.WorkspaceID, listed.ID)
		if err != nil {
			return err
		}
		var later *record
		if trusted {
			later = d.lastRecord(listed.ID)
		}
		if err := a.suspectTakeDown(tx, later); err != nil {
			return err
		}
		if later != nil && later.Status.Queued() {
			continue
		}
		if err := d.holdIfRemade(tx, a); err != nil {
			return err
		}
	}
	return err
}

// suspectTakeDown marks a post that came due, unless its later record has no doubt from a restore of its own. To a look-up,
// a post that was taken down is like one that never went out, so a person must approve it if it is not found.
func (a *sending) suspectTakeDown(tx *db.Tx, later *record) error {
	gap := a.progress.RestoreGap
	cameDue := gap != nil && !gap.Due.IsZero()
	known := later != nil && later.progress.RestoreGap == nil && !later.progress.MayBeTakenDown
	if !cameDue || known {
		return nil
	}
	a.progress.MayBeTakenDown = true
	if err := a.putProgress(tx, a.post, a.progress); err != nil {
		return err
	}
	return tx.SavePostSteps(a.post)
}

// holdIfRemade takes a post that left the queue after the backup, and is back in it. Another may have gone out in its place.
func (d *Replaced) holdIfRemade(tx *db.Tx, a *sending) error {
	if a.post.SentAt != 0 || d.Sent+d.TakenDown == 0 {
		return nil
	}
	alike, err := tx.PostsLike(a.post, d.since, Never)
	for _, other := range alike {
		sameRepeat := other.RepeatID != "" && other.RepeatID == a.post.RepeatID
		if other.SentAt == 0 || sameRepeat || d.read(d.backup, nil, other.ID) != nil {
			continue
		}
		d.Remade++
		a.post.RequireApproval(restoreCause, fmt.Sprintf("A restore brought it back, and post %s was sent since with the same content.", other.ID))
		return a.awaitApproval(tx)
	}
	return err
}
