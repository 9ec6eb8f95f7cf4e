package posts

import (
	"errors"
	"fmt"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/media"
)

// Create stores a planned post. If the request repeats an earlier one, the
// plan takes on that post instead, nothing is stored, and replay is true.
func (s *Posts) Create(tx *db.Tx, caller access.Caller, plan *Plan) (replay bool, err error) {
	if replay, err = admit(tx.Reader, caller, plan); replay || err != nil {
		return replay, err
	}
	return false, s.store(tx, caller, plan)
}

// store adds a post that has been admitted.
func (s *Posts) store(tx *db.Tx, caller access.Caller, plan *Plan) error {
	if err := tx.AddPost(&plan.Post); err != nil {
		return err
	}
	if err := holdMedia(tx, &plan.Post); err != nil {
		return err
	}
	if plan.repeat != nil {
		if err := tx.PutRepeat(plan.repeat); err != nil {
			return err
		}
	}
	return s.announce(tx, caller, plan, db.Post{})
}

// Rehearse is Create without the storing. It lists every reason to refuse, the guard rails' too.
func (s *Posts) Rehearse(caller access.Caller, plan *Plan) (replay bool, problems []string, err error) {
	problems, plan.Problems = plan.Problems, nil
	if plan.Post.ScheduledAt == 0 && len(problems) > 0 {
		return false, problems, nil
	}
	replay, err = admit(s.Folder.Store.Reader, caller, plan)
	if refusal := fault.As(err); refusal != nil {
		return false, append(problems, refusal.For(phrase.Audience{Kind: phrase.Agent})), nil //nolint:nilerr // a refusal is this function's answer
	} else if replay {
		problems = nil
	}
	return replay, problems, err
}

func admit(r db.Reader, caller access.Caller, plan *Plan) (replay bool, err error) {
	// A replay comes first: its time may have passed, and its file be gone.
	earlier, err := findEarlier(r, caller, plan)
	if err == nil && plan.repeat != nil {
		err = admitRepeat(r, plan, earlier)
	}
	if err != nil {
		return false, err
	}
	if earlier != nil {
		plan.answerWith(earlier)
		return true, nil
	}
	if err := fault.List(plan.Problems); err != nil {
		return false, err
	}
	return false, enqueue(r, caller, plan, db.Post{})
}

func holdMedia(tx *db.Tx, post *db.Post) error {
	for _, part := range post.Parts() {
		for _, attachment := range part.Media {
			if err := tx.HoldMedia(post.ID, attachment.Path); errors.Is(err, db.ErrNotFound) {
				// Not a fault, which would let a bulk call go on with this post half stored.
				return fmt.Errorf("a file was removed while its post was stored: %s", media.Missing(attachment.Path).Error())
			} else if err != nil {
				return err
			}
		}
	}
	return nil
}
