package posts

import (
	"fmt"
	"slices"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/platforms"
)

const mayBeDeleted = " may have been deleted: a request to delete it had no answer."

// refuseMayBeDeleted keeps a call from being answered with an earlier post that may be gone. Nothing is sent either way.
func (s *Posts) refuseMayBeDeleted(earlier *db.Post) error {
	progress, err := s.Progress(earlier)
	if err != nil || !slices.Contains(progress.Warnings, partName(earlier, 0)+mayBeDeleted) {
		return err
	}
	return fault.New(fault.Conflict, "Post %s has the same content, and%s Nothing was sent. Delete %s again, and then repeat this call.",
		earlier.ID, mayBeDeleted, earlier.RemoteID)
}

// recordRemoval brings the history up to date after a request to take down
// the part that has one of these ids. If it is not certain, the request had no answer.
func (s *Posts) recordRemoval(tx *db.Tx, workspaceID, network string, ids []string, certain bool) error {
	for _, id := range ids {
		parts, err := tx.LiveParts(workspaceID, network, id)
		if err != nil {
			return err
		}
		for _, part := range parts {
			if err := s.removePart(tx, workspaceID, part, certain); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Posts) removePart(tx *db.Tx, workspaceID string, part db.LivePart, certain bool) error {
	post, err := tx.Post(db.Scope{WorkspaceID: workspaceID}, part.PostID)
	if err != nil {
		return err
	}
	progress, err := s.Progress(&post)
	if err != nil {
		return err
	}
	doubt := partName(&post, part.Index) + mayBeDeleted
	progress.Warnings = slices.DeleteFunc(progress.Warnings, func(warning string) bool { return warning == doubt })
	if certain {
		err = takeDown(tx, &post, progress, part)
	} else {
		progress.Warnings = append(progress.Warnings, doubt)
	}
	if err != nil {
		return err
	}
	return s.saveProgress(tx, &post, progress)
}

// takeDown marks a part, and makes the post removed once none of its own parts is or may be live.
func takeDown(tx *db.Tx, post *db.Post, progress *platforms.Progress, part db.LivePart) error {
	if err := tx.MarkRemoved(part); err != nil {
		return err
	}
	if err := markRemovedParts(tx, post, progress); err != nil {
		return err
	}
	logStep(post, "delete", partName(post, part.Index)+" was deleted.")
	own := progress.Parts[:min(len(progress.Parts), len(post.Parts()))]
	mayBeLive := func(part *platforms.PartProgress) bool { return !part.Sent.IsZero() && !part.Removed }
	if slices.ContainsFunc(own, mayBeLive) {
		return nil
	}
	// The new revision ends any attempt that is preparing a later part.
	post.Revision++
	post.Error = ""
	return post.MoveTo(db.Removed, 0)
}

// markRemovedParts copies removals from the receipts into progress, which an attempt may have read before them.
func markRemovedParts(tx *db.Tx, post *db.Post, progress *platforms.Progress) error {
	if post.SentAt == 0 {
		return nil
	}
	removed, err := tx.RemovedParts(post.ID)
	for _, index := range removed {
		if index < len(progress.Parts) && !progress.Parts[index].Removed {
			progress.Parts[index].Removed = true
			progress.Warnings = append(progress.Warnings, partName(post, index)+" was deleted.")
		}
	}
	return err
}

func partName(post *db.Post, index int) string {
	switch count := len(post.Parts()); {
	case index >= count:
		return "The first comment"
	case count == 1:
		return "The post"
	default:
		return fmt.Sprintf("Part %d of %d", index+1, count)
	}
}
