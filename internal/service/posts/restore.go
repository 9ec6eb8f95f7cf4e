package posts

import (
	"fmt"
	"slices"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/access"
	"postern/internal/service/settings"
	"postern/platforms"
)

// MarkRestored has every post that a backup or a copy shows unfinished looked
// up before it is sent, since it may have gone out after the time given.
// It leaves out those whose sending is known.
func (s *Posts) MarkRestored(tx *db.Tx, cause settings.RestoreCause, since time.Time, known ...string) error {
	if err := s.holdRestoredAmendments(tx); err != nil {
		return err
	}
	return s.markUnfinished(tx, &platforms.RestoreGap{From: since, Copied: cause == settings.Copied}, known)
}

// MarkDueInCopy is for the end of a copy's pause. The original may have run
// until now, so it may have sent whatever came due since the copy was found.
func (s *Posts) MarkDueInCopy(tx *db.Tx) error {
	values, err := s.Settings.For(tx.Reader, db.FolderScope)
	if err != nil || values.RestoreCause != settings.Copied {
		return err
	}
	return s.markUnfinished(tx, nil, nil)
}

// markUnfinished brings each post's gap up to date. Those that have none get the one given, if any.
func (s *Posts) markUnfinished(tx *db.Tx, gap *platforms.RestoreGap, known []string) error {
	occurrences, err := s.replayRepeats(tx)
	if err != nil {
		return err
	}
	unfinished, err := tx.UnfinishedPosts()
	if err != nil {
		return err
	}
	for _, listed := range unfinished {
		if slices.Contains(known, listed.ID) {
			continue
		}
		a, err := s.load(tx.Reader, listed.WorkspaceID, listed.ID)
		if err != nil {
			return err
		}
		post, progress := a.post, a.progress
		switch {
		case occurrences[post.ID]:
			// A repeat's posts are all alike, so each looks only from its own time.
			progress.RestoreGap = &platforms.RestoreGap{From: post.ScheduledAt.UTC(), Copied: gap == nil || gap.Copied}
		case progress.RestoreGap != nil:
			// A gap from an earlier restore already reaches further back.
		case gap != nil:
			progress.RestoreGap = new(*gap)
		default:
			// It was made in the copy, so the original never had it.
			continue
		}
		progress.RestoreGap.Restored = time.Now()
		if inDoubt(progress) && progress.Unfinished().Sent.Before(progress.RestoreGap.From) {
			// The request that may have published it left before the gap began.
			progress.RestoreGap.Sent = progress.Unfinished().Sent
		}
		markIfDue(post, progress)
		if part := progress.Unfinished(); part != nil {
			// Time spent in the backup does not count toward the limit on retrying.
			part.TryingSince = time.Time{}
		}
		if gap != nil || occurrences[post.ID] {
			logStep(post, "restore", fmt.Sprintf("It %s. It is looked up before it is sent.", progress.RestoreGap.Origin()))
		}
		if err := s.putProgress(tx, post, progress); err != nil {
			return err
		}
		if err := tx.SavePostSteps(post); err != nil {
			return err
		}
	}
	return nil
}

// markIfDue records that the Postern from which the backup or copy was made may have sent the post.
func markIfDue(post *db.Post, progress *platforms.Progress) {
	cameDue := post.ScheduledAt != 0 && post.ScheduledAt <= db.Now()
	if cameDue || post.Immediate || !progress.Sent().IsZero() {
		progress.RestoreGap.Due = max(post.ScheduledAt, db.At(progress.RestoreGap.Earliest())).UTC()
	}
}

// A repeat's posts from further back are not worth a look-up each.
const maxReplayAge = 30 * duration.Day

// replayRepeats makes the posts that the other Postern will have made, and returns their ids.
func (s *Posts) replayRepeats(tx *db.Tx) (map[string]bool, error) {
	made, now := map[string]bool{}, db.Now()
	due, err := repeatsOf(tx.DueRepeats())
	if err != nil {
		return nil, err
	}
	for _, repeat := range due {
		for date, at := range repeat.dates(max(repeat.NextAt, now.Add(-maxReplayAge))) {
			if at > now {
				break
			}
			if repeat.PostID, err = s.addOccurrence(tx, access.Person, &repeat, at, ""); err != nil {
				return nil, err
			}
			repeat.Date = date
			repeat.NextAt = at
			made[repeat.PostID] = true
		}
		if err := tx.PutRepeat(&repeat.Repeat); err != nil {
			return nil, err
		}
	}
	return made, nil
}

// searchesLate reports a restored post that is too late to send, but cannot be
// called missed until it has been looked up. That publishes nothing, so no pause stops it.
func (a *sending) searchesLate() bool {
	if a.progress.RestoreGap == nil || !a.late() {
		return false
	}
	// While a copy is paused, its original may still be running.
	if a.values.RestoreCause == settings.Copied && a.progress.RestoreGap.Due.IsZero() {
		markIfDue(a.post, a.progress)
	}
	return a.account.Available()
}
