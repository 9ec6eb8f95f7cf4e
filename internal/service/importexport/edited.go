package importexport

import (
	"cmp"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/platforms"
)

// An edited row has a new key, so it would be posted beside the post that it made before the edit.

// Content that another file has this close to a row's time was probably moved.
const likelyMove = 3 * time.Hour

// place is where a post is looked for: by its content, its time, or both.
type place struct {
	// The options count, since a post for another board or audience is another post.
	accountID, options string
	fingerprint        int64
	at                 db.Time
}

// places are the three at which a post is listed.
type places struct{ content, time, contentNear place }

func placesOf(accountID string, extras db.Extras, fingerprint int64, at db.Time) places {
	options := ""
	if len(extras.Options) > 0 {
		options = string(platforms.MustJSON(extras.Options))
	}
	return places{
		content:     place{accountID, options, fingerprint, 0},
		time:        place{accountID, options, 0, at},
		contentNear: place{accountID, options, fingerprint, db.Time(at.Sub(0) / likelyMove)},
	}
}

// orphans are the imported posts that still wait, and that no row of this file stands for.
type orphans struct {
	// ofThisSheet came with other rows that the file still has. Each is listed by its content and by its time.
	ofThisSheet map[place]string
	// ofAnySheet is by content, with the time counted in steps of likelyMove.
	ofAnySheet map[place][]db.ImportedPost
}

func (im *importer) findOrphans() (orphans, error) {
	found := orphans{map[place]string{}, map[place][]db.ImportedPost{}}
	imported, err := im.Store.ImportedPosts(im.caller.Workspace.ID)
	inFile := map[string]bool{}
	for _, e := range im.entries {
		inFile[cmp.Or(e.postID, e.row.ID)] = true
	}
	sameSheet := map[string]bool{}
	for _, post := range imported {
		if inFile[post.ID] {
			sameSheet[post.BatchID] = true
		}
	}
	for _, post := range imported {
		waits := post.Status == db.Scheduled || post.Status == db.Draft
		if !waits || inFile[post.ID] {
			continue
		}
		at := placesOf(post.AccountID, post.Extras, post.Fingerprint, post.ScheduledAt)
		if sameSheet[post.BatchID] {
			found.ofThisSheet[at.content] = post.ID
			found.ofThisSheet[at.time] = post.ID
		}
		found.ofAnySheet[at.contentNear] = append(found.ofAnySheet[at.contentNear], post)
	}
	return found, err
}

// originalOf returns the id of the orphan of which a new post looks like an edit, or "".
func (o orphans) originalOf(post *db.Post) string {
	at := placesOf(post.AccountID, post.Extras, post.Fingerprint, post.ScheduledAt)
	if id := o.ofThisSheet[at.content]; id != "" || post.ScheduledAt == 0 {
		return id
	}
	if id := o.ofThisSheet[at.time]; id != "" {
		return id
	}
	for _, steps := range []db.Time{-1, 0, 1} {
		near := at.contentNear
		near.at += steps
		for _, other := range o.ofAnySheet[near] {
			if other.ScheduledAt.Sub(post.ScheduledAt).Abs() <= likelyMove {
				return other.ID
			}
		}
	}
	return ""
}

// refuseEdits refuses each new row that looks like an edit of a row whose post still waits.
func (im *importer) refuseEdits() error {
	open := im.open()
	if len(open) == 0 {
		return nil
	}
	found, err := im.findOrphans()
	if err != nil {
		return err
	}
	for _, e := range open {
		if id := found.originalOf(&e.plan.Post); id != "" {
			refusal := fault.New(fault.Invalid, "The row looks like an edit of the row that made post %s, and both would go out. "+
				"Cancel or delete that post. To have both, keep its row in the file.", id)
			_ = im.refuse(e, refusal) // it is a fault
		}
	}
	return nil
}
