package posts

import (
	"errors"
	"fmt"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
)

// A restore over the present data learns from it what went out after the backup, and what people stopped.
// No look-up can know as much: some networks have none, and none finds a post that was rewritten or deleted.

const restoreCause = "restore"

// Replaced is the databases that were in use since a backup. Of a damaged one, whatever can be read still counts.
type Replaced struct {
	Outcomes
	// LastUnread means that the posts of the last one could not be read in whole.
	LastUnread bool

	posts *Posts
	// backup is outside the restore's transaction, so it shows none of the restore's own changes.
	backup db.Reader
	// files is oldest first, and ends with the one that is being replaced.
	files []*db.File
	since db.Time
}

// OpenReplaced takes at least one file, oldest first.
func (s *Posts) OpenReplaced(paths []string, backupMade time.Time) (*Replaced, error) {
	// The day allows for a slow backup, and for a clock that was set back.
	d := &Replaced{posts: s, backup: s.Folder.Store.Reader, since: db.At(backupMade).Add(-duration.Day)}
	for _, path := range paths {
		file, err := db.OpenFile(path)
		if err != nil {
			return nil, errors.Join(err, d.Close())
		}
		d.files = append(d.files, file)
	}
	return d, nil
}

// Close ends the connections.
func (d *Replaced) Close() (err error) {
	for _, file := range d.files {
		err = errors.Join(err, file.Close())
	}
	return err
}

func (d *Replaced) last() *db.File { return d.files[len(d.files)-1] }

// UpdateBackedUp brings up to date what the backup has. It returns the ids of the posts whose sending has begun since and not ended.
func (d *Replaced) UpdateBackedUp(tx *db.Tx) (underWay []string, _ error) {
	workspaces, err := tx.Workspaces()
	if err != nil {
		return nil, err
	}
	for _, workspace := range workspaces {
		scope := db.Scope{WorkspaceID: workspace.ID}
		if err := d.keepRejections(tx, scope); err != nil {
			return nil, err
		}
		if err := d.keepRepeatsStopped(tx, scope); err != nil {
			return nil, err
		}
	}
	err = d.eachWinner(func(later, backedUp *record) error {
		if backedUp == nil {
			return nil
		}
		if later.SentAt != 0 && later.Status != db.Posted && later.Status != db.Removed {
			underWay = append(underWay, later.ID)
		}
		d.count(later, backedUp)
		return d.update(tx, later)
	})
	return underWay, err
}

// AddMadeSince follows MarkRestored, and adds the posts that the backup lacks.
func (d *Replaced) AddMadeSince(tx *db.Tx) error {
	err := d.eachWinner(func(later, backedUp *record) error {
		if backedUp != nil {
			return nil
		}
		if _, err := tx.Account(later.Scope(), later.AccountID); err != nil {
			if later.SentAt != 0 && later.Status != db.Removed {
				d.NotKept++
			}
			return db.UnlessNotFound(err)
		}
		d.count(later, nil)
		return d.add(tx, later)
	})
	if err != nil {
		return err
	}
	// An earlier database does not know how its take-downs ended.
	return d.walk(d.last(), d.last().PostsBeingTakenDown, func(id string) error { return d.takeRestDown(tx, id) })
}

// eachWinner visits, once, each record of the replaced data that wins and must stand. It also gives the backup's, or nil.
func (d *Replaced) eachWinner(visit func(later, backedUp *record) error) error {
	for _, file := range d.files {
		left := func(visit func(string) error) error { return file.PostsThatLeft(d.since, visit) }
		for _, list := range []func(func(string) error) error{left, file.RemovedPosts} {
			err := d.walk(file, list, func(id string) error {
				if later, backedUp := d.winner(id); later != nil && later.source == file && later.stands() {
					return visit(later, backedUp)
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// walk returns only visit's errors. A missing or damaged database is a reason to restore, and must not prevent that.
func (d *Replaced) walk(file *db.File, list func(func(id string) error) error, visit func(id string) error) (failure error) {
	err := list(func(id string) error {
		failure = visit(id)
		return failure
	})
	d.LastUnread = d.LastUnread || (err != nil && file == d.last())
	return failure
}

// Outcomes counts what a restore has learned from the data that it replaces.
type Outcomes struct {
	Sent           int `json:"posts_sent_since"`
	NotKept        int `json:"posts_sent_and_not_kept"`
	TakenDown      int `json:"posts_still_taken_down"`
	Stopped        int `json:"posts_still_stopped"`
	RepeatsStopped int `json:"repeats_still_stopped"`
	Remade         int `json:"posts_held_as_copies"`
}

// Sentences tells a person each count that is not zero.
func (o Outcomes) Sentences() (sentences []string) {
	say := func(count int, what string) {
		if count > 0 {
			sentences = append(sentences, fmt.Sprintf("%s: %d.", what, count))
		}
	}
	say(o.Sent, "Posts that were sent after the backup, or may have been, and are not sent again")
	say(o.NotKept, "Posts that were sent to accounts which the backup lacks, or may have been, and are no longer known")
	say(o.TakenDown, "Posts that were taken down after the backup, and stay so")
	say(o.Stopped, "Posts that a person cancelled, rejected, sent back or gave up after the backup, and that stay so")
	say(o.RepeatsStopped, "Repeats that a person stopped after the backup, and that stay so")
	say(o.Remade, "Posts that now wait for approval, since the same content was sent after the backup")
	return sentences
}

// count takes a record that is adopted, and the backup's or nil.
func (o *Outcomes) count(later, backedUp *record) {
	if backedUp == nil {
		backedUp = noRecord()
	}
	switch {
	case later.Status == db.Removed && backedUp.Status != db.Removed:
		o.TakenDown++
	case later.lastSent().After(backedUp.lastSent()):
		o.Sent++
	case later.stoppedByPerson() && !backedUp.stoppedByPerson():
		o.Stopped++
	}
}
