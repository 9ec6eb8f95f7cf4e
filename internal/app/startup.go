package app

import (
	"context"
	"fmt"
	"strings"
	"time"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/alerts"
	"postern/internal/service/audit"
	"postern/internal/service/endings"
	"postern/internal/service/feeds"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
	"postern/internal/service/users"
)

// OpenRestored opens a folder that has just been unpacked from a backup, and pauses it.
// Access that has ended in the folder that it is to replace ends in it too.
func OpenRestored(ctx context.Context, config Config, backupMade time.Time, replacedDir string) (a *App, carried endings.Carried, err error) {
	a, err = open(ctx, config, func(a *App) error {
		return a.Store.Write(func(tx *db.Tx) (err error) {
			if err := tx.PutBirthmark(a.Birthmark()); err != nil {
				return err
			}
			carried, err = a.learnFromReplaced(tx, folder.DatabasesSince(replacedDir, backupMade), backupMade)
			return err
		})
	})
	return a, carried, err
}

// learnFromReplaced takes the databases that were in use since the backup. The last is the one that is being replaced.
func (a *App) learnFromReplaced(tx *db.Tx, replacedFiles []string, backupMade time.Time) (carried endings.Carried, err error) {
	replaced, err := a.Posts.OpenReplaced(replacedFiles, backupMade)
	if err != nil {
		return carried, err
	}
	defer replaced.Close()
	// These come first, so that a stopped agent's post is not withdrawn if it has been sent or cancelled.
	underWay, err := replaced.UpdateBackedUp(tx)
	if err != nil {
		return carried, err
	}
	if carried, err = endings.CarryOver(tx, a.Posts, replacedFiles); err != nil {
		return carried, err
	}
	if err := a.distrustQueue(tx, settings.Restored, backupMade, underWay...); err != nil {
		return carried, err
	}
	for _, file := range replacedFiles {
		if err := feeds.CarryArticles(tx, file, backupMade); err != nil {
			return carried, err
		}
	}
	if err := replaced.AddMadeSince(tx); err != nil {
		return carried, err
	}
	carried.ReplacedRead = carried.ReplacedRead && !replaced.LastUnread
	err = replaced.DoubtQueue(tx, carried.ReplacedRead)
	carried.Outcomes = replaced.Outcomes
	return carried, err
}

// pauseIfCopied treats a database that is no longer in its own file as a restored one.
func (a *App) pauseIfCopied(ctx context.Context) error {
	// Others wait here, however long the queue takes to mark, and then find the record right.
	unlock, err := a.Lock(ctx, folder.StartLock)
	if err != nil {
		return err
	}
	defer unlock()
	provenance, err := a.Provenance()
	if err != nil || provenance.Settled {
		return err
	}
	err = a.Store.Write(func(tx *db.Tx) error {
		if err := tx.PutBirthmark(provenance.Birthmark); err != nil || !provenance.Copied {
			return err
		}
		lastAlive, err := tx.LastSignOfLife()
		if err != nil {
			return err
		}
		return a.distrustQueue(tx, settings.Copied, min(lastAlive, db.Now()).UTC())
	})
	if err != nil {
		return err
	}
	if provenance.Copied {
		a.Logger.Warn("publishing is paused, since the data folder is a copy: stop the original, then run postern resume", "folder", a.Dir)
	}
	return a.Settle(provenance)
}

// distrustQueue pauses, has each unsent post but the known ones looked for among what went out since a time, and tells people.
func (a *App) distrustQueue(tx *db.Tx, cause settings.RestoreCause, since time.Time, known ...string) error {
	if err := a.Settings.PauseAfterRestore(tx, cause); err != nil {
		return err
	}
	if err := a.Posts.MarkRestored(tx, cause, since, known...); err != nil {
		return err
	}
	if err := feeds.MarkRestored(tx, cause == settings.Copied, since); err != nil {
		return err
	}
	outcome := fmt.Sprintf("Paused publishing, because %s. Its data is as of %s.", cause.Clause(), since.Format(time.RFC3339))
	if err := a.Audit.AddOwn(tx, access.Caller{Level: access.Operator}, audit.NewOrigin("cli"), "restore", outcome, audit.OK); err != nil {
		return err
	}
	workspaces, err := tx.Workspaces()
	if err != nil {
		return err
	}
	// The alert may be delivered after a person has resumed, so it speaks of the past.
	alert := fmt.Sprintf("Postern paused publishing at %s, because %s. "+
		"If nobody has yet, stop any other copy of this Postern and run: postern resume",
		time.Now().UTC().Format("2006-01-02 15:04 MST"), cause.Clause())
	for _, workspace := range workspaces {
		event := alerts.Event{WorkspaceID: workspace.ID, Type: alerts.PublishingPaused, Data: alerts.Data{Reason: string(cause)}, Alert: alert}
		if err := alerts.Emit(tx, event); err != nil {
			return err
		}
	}
	return nil
}

// StartServing records that this process is serve, where it listens and what its environment overrides.
// While the operator has no password, it returns the path of a link that sets one.
func (a *App) StartServing(address string) (link string, err error) {
	err = a.Store.Write(func(tx *db.Tx) error {
		operator, err := users.Find(tx.Reader, users.Operator)
		if err == nil && operator.Password == "" {
			link, err = users.NewLink(tx, operator)
		}
		if err != nil {
			return err
		}
		overridden, err := a.Settings.RecordServe(tx, address)
		if err != nil {
			return err
		}
		outcome := "Listening on " + address + "."
		if link != "" {
			outcome += " Made a link that sets the operator's password."
		}
		if len(overridden) > 0 {
			outcome += " The environment overrides " + strings.Join(overridden, ", ") + "."
		}
		return a.Audit.AddOwn(tx, access.Caller{Level: access.Operator}, audit.NewOrigin("cli"), "start_serve", outcome, audit.OK)
	})
	a.IsServe = err == nil
	return link, err
}

// EndSession ends one of the MCP sessions of a key or a grant.
func (a *App) EndSession(keyID, sessionID string) error {
	return a.Store.Write(func(tx *db.Tx) error { return tx.EndSession(keyID, sessionID) })
}
