package importexport

import (
	"cmp"
	"fmt"
	"math"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/posts"
	"postern/platforms"
)

// An edited row has a new key, so it would go out beside the post that it made before the edit.

// The same content this close to a row's time, in any earlier import, was probably moved.
const likelyMove = 3 * time.Hour

// place is where a post is looked for: by its time, or by its content with perhaps a day or a period of likelyMove.
type place struct {
	// The options count, since a post for another board or audience is another post.
	accountID, options string
	fingerprint        int64
	at, day            db.Time
	period             int64
}

const anyPeriod = math.MinInt64

type places struct{ byContent, byTime, byDay, byPeriod place }

func (im *importer) placesOf(post *db.ImportedPost) places {
	options := ""
	if compared := im.compared(db.Content{Extras: post.Extras}); len(compared.Options) > 0 {
		options = string(platforms.MustJSON(compared.Options))
	}
	content := place{accountID: post.AccountID, options: options, fingerprint: post.Fingerprint, period: anyPeriod}
	all := places{content, content, content, content}
	all.byTime.fingerprint, all.byTime.at = 0, post.ScheduledAt
	all.byDay.day = db.At(im.dateOf(post.ScheduledAt, post.Zone))
	all.byPeriod.period = int64(post.ScheduledAt.Sub(0) / likelyMove)
	return all
}

// span runs from a first time to a last. That of a post with no time of its own is all time.
type span struct{ first, last db.Time }

func spanOf(post *db.ImportedPost) span {
	if post.ScheduledAt == 0 || post.Slotted {
		return span{1, posts.Never}
	}
	return span{post.ScheduledAt, post.ScheduledAt}
}

func (s span) with(other span) span {
	return span{min(cmp.Or(s.first, other.first), other.first), max(s.last, other.last)}
}

// orphans are the imported posts that still wait, and that no row of this file asks for.
type orphans struct {
	*importer
	all []orphan
	// at lists one that came with other rows of the file at all its places, and any other only by its day and period.
	at map[place][]*db.ImportedPost
	// reused has the new rows for each orphan's content.
	reused map[place]*reuse
}

type orphan struct {
	*db.ImportedPost
	content *reuse
}

type reuse struct {
	entries []*entry
	span
	// original is an orphan that has the content.
	original string
}

func (im *importer) findOrphans() *orphans {
	inFile := im.postsInFile()
	for i := range im.imported {
		if post := &im.imported[i]; inFile[post.ID] {
			im.sameSheet[post.BatchID] = true
		}
	}
	o := &orphans{importer: im, at: map[place][]*db.ImportedPost{}, reused: map[place]*reuse{}}
	for i := range im.imported {
		post := &im.imported[i]
		if !waits(post.Status) || inFile[post.ID] {
			continue
		}
		its := im.placesOf(post)
		o.reused[its.byContent] = cmp.Or(o.reused[its.byContent], &reuse{original: post.ID})
		o.all = append(o.all, orphan{post, o.reused[its.byContent]})
		listed := []place{its.byPeriod}
		if post.ScheduledAt != 0 {
			listed = append(listed, its.byDay)
		}
		if im.sameSheet[post.BatchID] {
			listed = append(listed, its.byContent, its.byTime)
		}
		for _, at := range listed {
			o.at[at] = append(o.at[at], post)
		}
	}
	return o
}

// admit refuses an entry's post if it looks like an edit of an orphan.
func (o *orphans) admit(e *entry, proposed *db.Post) error {
	if len(o.all) == 0 {
		return nil
	}
	post := &db.ImportedPost{
		AccountID: proposed.AccountID, Extras: proposed.Extras, Fingerprint: proposed.Fingerprint,
		ScheduledAt: proposed.ScheduledAt, Zone: proposed.Zone, Slotted: proposed.Slotted,
	}
	its := o.placesOf(post)
	searched := []place{its.byContent}
	if post.ScheduledAt != 0 {
		before, after := its.byPeriod, its.byPeriod
		before.period--
		after.period++
		searched = append(searched, its.byTime, its.byDay, before, its.byPeriod, after)
	}
	for _, at := range searched {
		for _, original := range o.at[at] {
			if at.period == anyPeriod || original.ScheduledAt.Sub(post.ScheduledAt).Abs() <= likelyMove {
				return editOf(original.ID)
			}
		}
	}
	if content := o.reused[its.byContent]; content != nil {
		content.entries, content.span = append(content.entries, e), content.with(spanOf(post))
	}
	return nil
}

func editOf(postID string) error {
	return fault.New(fault.Invalid, "The row looks like an edit of the row that made post %s, and both would go out. "+
		"Cancel or delete that post. To have both, keep its row in the file.", postID)
}

// refuseRedated refuses a sheet of which every date was changed. It has all the texts that wait of a batch,
// which are several, in the same stretch of time. The next month's sheet has other texts, or begins later.
func (o *orphans) refuseRedated() {
	type batchOnAccount struct{ batchID, accountID string }
	type likeness struct {
		before, now      span
		first            *reuse
		several, lacking bool
	}
	batches := map[batchOnAccount]likeness{}
	for _, post := range o.all {
		id := batchOnAccount{post.BatchID, post.AccountID}
		b := batches[id]
		b.first, b.before = cmp.Or(b.first, post.content), b.before.with(spanOf(post.ImportedPost))
		b.several, b.lacking = b.several || b.first != post.content, b.lacking || len(post.content.entries) == 0
		b.now = b.now.with(post.content.span)
		batches[id] = b
	}
	for _, post := range o.all {
		b := batches[batchOnAccount{post.BatchID, post.AccountID}]
		if overlaps := b.now.first <= b.before.last && b.before.first <= b.now.last; !b.several || b.lacking || !overlaps {
			continue
		}
		for _, e := range post.content.entries {
			o.misread[post.BatchID] = true
			_ = o.refuse(e, editOf(post.ID)) // it is a fault
		}
		post.content.entries = nil
	}
}

// tell names the orphans that go out beside the file's posts, and that a person may believe to be replaced or gone.
func (o *orphans) tell() {
	for _, content := range o.reused {
		for _, e := range content.entries {
			o.notes.add(e.number, "Post "+content.original+" has the same content for another time, and stays. If the row replaces it, cancel it.")
		}
	}
	hasRow := map[string]bool{}
	for _, e := range o.entries {
		hasRow[e.postID] = true
	}
	var gone []string
	for _, post := range o.all {
		if o.sameSheet[post.BatchID] && !hasRow[post.ID] {
			gone = append(gone, post.ID)
		}
	}
	// A row that has a problem may be such a post's.
	if len(gone) == 0 || len(o.problems) > 0 {
		return
	}
	const maxNamed = 5
	named := strings.Join(gone[:min(len(gone), maxNamed)], ", ")
	if len(gone) > maxNamed {
		named += fmt.Sprintf(" and %d more", len(gone)-maxNamed)
	}
	o.ofFile = append(o.ofFile, "The file has no row for these posts, which were imported with its other rows and still wait: "+named+
		". Cancel any that should not go out.")
}
