package posts

import (
	"postern/db"
	"postern/platforms"
)

// queueHeld reports whether a post that is due must wait for another of its
// account. Others' trouble keeps it for a few minutes in all; a rate limit, which
// it would only meet itself, keeps it for as long as that lasts.
func (s *Posts) queueHeld(r db.Reader, post *db.Post) (bool, error) {
	holders, err := r.QueueHolders(post.AccountID, post.ID)
	if err != nil || len(holders) == 0 {
		return false, err
	}
	if db.Now().Sub(post.NextAt) < platforms.MaxHold {
		return true, nil
	}
	for _, id := range holders {
		holder, err := r.Post(post.Scope(), id)
		if err != nil {
			return false, err
		}
		progress, err := s.Progress(&holder)
		if err != nil {
			return false, err
		}
		if progress.Throttled {
			return true, nil
		}
	}
	return false, nil
}
