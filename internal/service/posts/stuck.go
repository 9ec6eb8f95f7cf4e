package posts

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/phrase"
	"postern/internal/lib/when"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
)

const stuckAfter = 15 * time.Minute

// overdue chooses the posts that are stuck now. Under the hold, a post's time is the hold's end.
func overdue(values *settings.Values) db.Overdue {
	if values.Paused && !values.PausedByRestore {
		return db.Overdue{}
	}
	late := db.Overdue{DueBy: db.Now().Add(-stuckAfter), ChangedBy: Never}
	if values.Hold > 0 {
		late.ChangedBy = late.DueBy.Add(-values.Hold)
	}
	return late
}

// knownDelay is the obstacle or the error that keeps a post back, or "" if there is neither.
func (s *Posts) knownDelay(r db.Reader, post *db.Post, audience phrase.Audience) (string, error) {
	obstacle, err := s.Obstacle(r, post)
	if obstacle != nil {
		return obstacle.Reason.For(audience), err
	}
	return post.Error, err
}

// lastActivity stands for the reason where none is known.
func lastActivity(post *db.Post) string {
	if post.Status == db.Processing && len(post.Steps) > 0 {
		return "It is being sent. The last step: " + post.Steps[len(post.Steps)-1].Result
	}
	if post.Status == db.Processing {
		return "It is being sent, and no step has ended yet."
	}
	return "The publisher has not come to it yet."
}

// explainStuck puts in each post's Error what keeps it back.
func (s *Posts) explainStuck(r db.Reader, scope db.Scope, stuck []db.PostSummary, audience phrase.Audience) error {
	for i := range stuck {
		post, err := r.Post(scope, stuck[i].ID)
		if errors.Is(err, db.ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		delay, err := s.knownDelay(r, &post, audience)
		if err != nil {
			return err
		}
		if !s.Folder.Held(folder.PublisherLock) {
			delay = "No publisher is running. " + delay
		}
		stuck[i].Error = strings.TrimSpace(cmp.Or(delay, lastActivity(&post)))
	}
	return nil
}

// StuckWatch raises post.stuck. Only the holder of the publisher's lock uses one.
type StuckWatch struct {
	Posts *Posts
	// unexplained has the posts that the last check found stuck for no known reason. Such a post
	// is given until the next check, since just after a pause or a start it is about to go out.
	unexplained map[string]bool
}

// Check raises the event for each post that is newly stuck.
func (w *StuckWatch) Check() error {
	workspaces, err := w.Posts.Folder.Store.Workspaces()
	seenBefore := w.unexplained
	w.unexplained = map[string]bool{}
	for _, workspace := range workspaces {
		err = errors.Join(err, w.checkWorkspace(workspace, seenBefore))
	}
	return err
}

func (w *StuckWatch) checkWorkspace(workspace db.Workspace, seenBefore map[string]bool) error {
	store, workspaceID := w.Posts.Folder.Store, workspace.ID
	values, err := w.Posts.Settings.For(store.Reader, workspaceID)
	if err != nil {
		return err
	}
	ids, err := store.UntoldStuckPosts(workspaceID, overdue(values))
	if err != nil {
		return err
	}
	for _, id := range ids {
		post, err := store.Post(db.Scope{WorkspaceID: workspaceID}, id)
		switch {
		case errors.Is(err, db.ErrNotFound):
			continue
		case err != nil:
			return err
		case !IsStuck(values, &post):
			continue
		}
		delay, err := w.Posts.knownDelay(store.Reader, &post, access.AudienceIn(workspace, phrase.Terminal))
		if err != nil {
			return err
		}
		if delay == "" && !seenBefore[id] {
			w.unexplained[id] = true
			continue
		}
		reason := cmp.Or(delay, lastActivity(&post))
		if err := store.Write(func(tx *db.Tx) error { return reportStuck(tx, &post, reason, values) }); err != nil {
			return err
		}
	}
	return nil
}

func reportStuck(tx *db.Tx, post *db.Post, reason string, values *settings.Values) error {
	if marked, err := tx.MarkStuckTold(post); err != nil || !marked {
		return err
	}
	state := "is not out yet"
	if post.SentAt != 0 {
		state = "is not finished, and may be partly public"
	}
	return alert(tx, post, alerts.PostStuck, reason, ", due %s, %s. %s\nRead it: %s\nTo stop it: %s",
		when.Spoken(post.ScheduledAt.UTC(), values.Zone), state, reason, command(tx.Reader, post, "show"), command(tx.Reader, post, "cancel"))
}
