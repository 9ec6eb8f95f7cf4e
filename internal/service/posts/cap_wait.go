package posts

import (
	"errors"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/settings"
)

// capObstacle holds the daily cap to real times, which a pause or an outage can bunch.
func capObstacle(r db.Reader, values *settings.Values, post *db.Post) (*Obstacle, error) {
	if values.DailyCap == 0 {
		return nil, nil
	}
	now := db.Now()
	// A clock that was set back leaves times in the future, and those count too.
	oldest, err := r.NthLastSent(post.WorkspaceID, post.Network, now.Add(-duration.Day), values.DailyCap)
	if errors.Is(err, db.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	day, err := capDayOf(r, values, post)
	if err != nil {
		return nil, err
	}
	opens := oldest.Add(day.lengthBefore(now))
	if opens <= now {
		return nil, nil
	}
	reason := phrase.Format("The daily cap of %d posts to %s in 24 hours is reached.", values.DailyCap, post.Network)
	obstacle := &Obstacle{Reason: reason}
	soon := opens.Sub(now) <= smallLateness
	inTime := opens <= deadline(values, post)
	if soon && inTime {
		obstacle.endsAt = opens
	}
	return obstacle, nil
}

// capDayOf is the day by which a post was accepted.
func capDayOf(r db.Reader, values *settings.Values, post *db.Post) (capDay, error) {
	daily := newDailyCap(r, values, post.WorkspaceID, post.Network)
	if err := daily.loadRepeats(); err != nil || post.RepeatID == "" {
		return daily.day, err
	}
	// A repeat has already ended when its last post goes out.
	zone, err := when.StoredZone(post.Zone)
	return daily.day.with(zone), err
}

// endsSoon reports an obstacle during which a post may be prepared. If uploads began only
// once the cap had room, repeats that fill it would go out later and later.
func (o *Obstacle) endsSoon() bool { return o != nil && o.endsAt != 0 }

// waitPrepared keeps a post's uploads until an obstacle that ends soon has ended.
// It is scheduled again, so that it can be changed.
func (a *sending) waitPrepared(tx *db.Tx, obstacle *Obstacle) error {
	if err := a.post.MoveTo(db.Scheduled, obstacle.endsAt); err != nil {
		return err
	}
	logStep(&a.post, "wait", obstacle.Error())
	return a.store(tx)
}

// dropStaleUploads makes a scheduled post start afresh, unless it is just as waitPrepared left it a moment ago.
func (a *sending) dropStaleUploads(tx *db.Tx) error {
	if a.post.SentAt != 0 || a.progress.Unfinished() == nil {
		return nil
	}
	// Any change by a caller makes a post due at its own time again.
	unchanged := a.post.NextAt > a.post.ScheduledAt
	recent := db.Now().Sub(a.post.NextAt) <= smallLateness
	if unchanged && recent {
		return nil
	}
	a.progress.Rewind()
	return a.putProgress(tx, &a.post, a.progress)
}
