package posts

import (
	"cmp"
	"math"
	"time"

	"postern/db"
	"postern/platforms"
)

// The backup and each replaced database may have a record of a post. This file has the one rule for which of them
// wins. If the winner shows what no restore can or may undo, the post takes it. Otherwise it stays as in the backup.

// record is a post as one database has it.
type record struct {
	db.ReplacedPost
	progress *platforms.Progress
	// source is nil for the backup.
	source *db.File
}

func noRecord() *record { return &record{progress: new(platforms.Progress)} }

// read is nil if the database lacks the post, is damaged there, or has another key.
func (d *Replaced) read(r db.Reader, source *db.File, id string) *record {
	post, err := r.ReplacedPost(id)
	if err != nil {
		return nil
	}
	progress, err := d.posts.Progress(&post.Post)
	if err != nil {
		return nil
	}
	return &record{post, progress, source}
}

func (d *Replaced) lastRecord(id string) *record { return d.read(d.last().Reader, d.last(), id) }

// winner also returns the backup's record. Either may be nil. Of equal records the first wins, since the others are its copies.
func (d *Replaced) winner(id string) (best, backedUp *record) {
	backedUp = d.read(d.backup, nil, id)
	best = backedUp
	for _, file := range d.files {
		if other := d.read(file.Reader, file, id); other != nil && (best == nil || other.beats(best)) {
			best = other
		}
	}
	return best, backedUp
}

// beats prefers the record that got further on the network, and then the newer.
// Time alone cannot decide, since one database may never have known what another sent.
func (r *record) beats(other *record) bool {
	requests := r.lastSent().Compare(other.lastSent())
	if r.stoppedByPerson() || other.stoppedByPerson() {
		// A person can stop a post only once its request is known to have published nothing.
		requests = 0
	}
	return cmp.Or(
		cmp.Compare(r.reach(), other.reach()), requests,
		cmp.Compare(r.UpdatedAt, other.UpdatedAt), cmp.Compare(r.Revision, other.Revision),
	) > 0
}

// stands reports a post that is or may have been public, or that a person has stopped.
func (r *record) stands() bool { return r.SentAt != 0 || r.reach() > 0 || r.stoppedByPerson() }

func (r *record) stoppedByPerson() bool {
	return r.CancelledByPerson || r.Decision == db.ChangesRequested
}

// reach only ever grows in the life of a post.
func (r *record) reach() int {
	switch r.Status {
	case db.Removed:
		return math.MaxInt
	case db.Posted:
		return math.MaxInt - 1
	default:
		return len(r.progress.Receipts())
	}
}

func (r *record) lastSent() (last time.Time) {
	for _, part := range r.progress.Parts {
		if part.Sent.After(last) {
			last = part.Sent
		}
	}
	return last
}
