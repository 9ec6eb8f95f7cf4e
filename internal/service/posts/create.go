package posts

import (
	"errors"
	"fmt"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/media"
)

// Create stores a proposal. If it is a duplicate, the proposal takes on the earlier post instead, and nothing is stored.
func (s *Posts) Create(tx *db.Tx, caller access.Caller, proposal *Proposal) (duplicate bool, err error) {
	if duplicate, err = admit(tx.Reader, caller, proposal); duplicate || err != nil {
		return duplicate, err
	}
	return false, s.store(tx, caller, proposal)
}

// store adds a post that has been admitted.
func (s *Posts) store(tx *db.Tx, caller access.Caller, proposal *Proposal) error {
	if err := addPost(tx, &proposal.Post); err != nil {
		return err
	}
	if proposal.repeat != nil {
		if err := tx.PutRepeat(proposal.repeat); err != nil {
			return err
		}
	}
	return s.announce(tx, caller, proposal, db.Post{})
}

// admit is all of Create but the storing.
func admit(r db.Reader, caller access.Caller, proposal *Proposal) (duplicate bool, err error) {
	// A duplicate is answered whatever its problems: by now its time may have passed, and its file be gone.
	earlier, err := findDuplicate(r, caller, proposal)
	if err == nil && proposal.repeat != nil {
		err = admitRepeat(r, proposal, earlier)
	}
	if err != nil {
		return false, err
	}
	if earlier != nil {
		proposal.answerWith(earlier)
		return true, nil
	}
	if err := proposal.Problems.Err(); err != nil {
		return false, err
	}
	return false, enqueue(r, caller, proposal, db.Post{})
}

func addPost(tx *db.Tx, post *db.Post) error {
	if err := tx.AddPost(post); err != nil {
		return err
	}
	return holdMedia(tx, post)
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
