// Package endings keeps a restore from giving back access that was ended after the backup.
package endings

import (
	"errors"
	"fmt"
	"slices"

	"postern/db"
	"postern/internal/service/feeds"
	"postern/internal/service/grants"
	"postern/internal/service/posts"
	"postern/internal/service/users"
)

// Carried is what CarryOver did.
type Carried struct {
	// ReplacedRead is false if there was no database to learn from, or it could not be read, or had none of the workspaces.
	ReplacedRead bool `json:"replaced_data_read"`
	// Ended names each thing that was ended again, for a person.
	Ended []string `json:"ended_again"`
	posts.Outcomes
	posts.Withdrawal
}

type carrier struct {
	Carried
	tx    *db.Tx
	queue *posts.Posts

	// The rest is what the replaced database knows. revoked has keys and grants.
	revoked []string
	// succeeded has the keys that setup replaced, whose agents go on.
	succeeded []string
	clients   []db.Client
	// removedFeeds has ids.
	removedFeeds []string
	// members has the remaining ones of each workspace for which the replaced database can speak.
	members map[string][]string
	// reviewers has those of them who are only reviewers.
	reviewers map[string][]string
}

// CarryOver ends, in a restored database, the members, clients, grants, keys and feeds that have ended in
// any of the database files that were in use since, and stops their work. ReplacedRead is about the last file.
func CarryOver(tx *db.Tx, queue *posts.Posts, replacedFiles []string) (Carried, error) {
	carried := Carried{Ended: []string{}}
	for _, file := range replacedFiles {
		carried.ReplacedRead = false
		c := carrier{tx: tx, queue: queue, Carried: carried, members: map[string][]string{}, reviewers: map[string][]string{}}
		if err := c.carry(file); err != nil {
			return carried, err
		}
		carried = c.Carried
	}
	return carried, nil
}

func (c *carrier) carry(file string) error {
	workspaces, err := c.tx.Workspaces()
	if err != nil {
		return err
	}
	// A missing or damaged database is a reason to restore, and must not prevent that.
	if c.read(file, workspaces) != nil {
		c.ReplacedRead = false
		return nil //nolint:nilerr // as above
	}
	if err := c.barClients(); err != nil {
		return err
	}
	for _, workspace := range workspaces {
		for _, end := range []func(db.Workspace) error{c.removeMembers, c.keepReviewers, c.revokeAgents, c.endFeeds} {
			if err := end(workspace); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *carrier) read(file string, workspaces []db.Workspace) error {
	replaced, err := db.OpenFile(file)
	if err != nil {
		return err
	}
	defer replaced.Close()
	if c.revoked, err = replaced.RevokedAgents(); err != nil {
		return err
	}
	c.succeeded, _ = replaced.KeysWithSuccessor() // with none known, every revoked key's work stops
	for _, workspace := range workspaces {
		// A folder that was begun afresh can be read, and still knows nothing of the backup's posts and keys.
		if has, err := replaced.HasWorkspace(workspace.ID); err != nil {
			return err
		} else if !has {
			continue
		}
		c.ReplacedRead = true
		removed, _ := replaced.RemovedFeeds(workspace.ID) // an older format has no feeds
		c.removedFeeds = append(c.removedFeeds, removed...)
		knew, err := knewMembers(replaced.Reader, c.tx.Reader, workspace.ID)
		if err == nil && knew {
			c.members[workspace.ID], err = replaced.Members(workspace.ID)
			c.reviewers[workspace.ID], _ = replaced.Reviewers(workspace.ID) // an older format has no roles
		}
		if err != nil {
			return err
		}
	}
	c.clients, err = replaced.Clients(false)
	return err
}

// knewMembers reports whether a member whom the replaced database lacks was removed. They
// were not if it is an older copy that never saw them invited.
func knewMembers(replaced, restored db.Reader, workspaceID string) (bool, error) {
	last, err := restored.LastAdmission(workspaceID)
	if errors.Is(err, db.ErrNotFound) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	return replaced.Witnessed(last)
}

func (c *carrier) note(kind, name string, withdrawal posts.Withdrawal) {
	c.Ended = append(c.Ended, fmt.Sprintf("the %s %q", kind, name))
	c.Add(withdrawal)
}

func (c *carrier) barClients() error {
	for _, client := range c.clients {
		restored, err := db.Find[db.Client](c.tx.Reader, client.ID)
		if errors.Is(err, db.ErrNotFound) {
			continue
		} else if err != nil {
			return err
		}
		verdict := grants.Block
		if client.RevokedAt != 0 && restored.RevokedAt == 0 {
			verdict = grants.Revoke
		} else if !client.Barred() || restored.Barred() {
			continue
		}
		judged, err := grants.Judge(c.tx, c.queue, client.ID, verdict)
		if err != nil {
			return err
		}
		c.note("client", client.Name, judged.Withdrawal)
	}
	return nil
}

func (c *carrier) removeMembers(workspace db.Workspace) error {
	remaining, known := c.members[workspace.ID]
	if !known {
		return nil
	}
	restored, err := c.tx.Members(workspace.ID)
	for _, id := range restored {
		if slices.Contains(remaining, id) {
			continue
		}
		user, err := db.Find[db.User](c.tx.Reader, id)
		if err != nil {
			return err
		}
		removed, err := users.Remove(c.tx, c.queue, user.Name, workspace)
		if err != nil {
			return err
		}
		c.note("member", user.Name, removed.Withdrawal)
	}
	return err
}

// keepReviewers takes an editor's role again from those who had lost it.
func (c *carrier) keepReviewers(workspace db.Workspace) error {
	for _, id := range c.reviewers[workspace.ID] {
		if role, err := c.tx.Role(workspace.ID, id); err != nil {
			return err
		} else if role != db.Editor {
			continue
		}
		user, err := db.Find[db.User](c.tx.Reader, id)
		if err != nil {
			return err
		}
		changed, err := users.SetRole(c.tx, c.queue, user.Name, workspace, db.Reviewer)
		if err != nil {
			return err
		}
		c.note("editor's role of", user.Name, changed.Withdrawal)
	}
	return nil
}

func (c *carrier) revokeAgents(workspace db.Workspace) error {
	restored, err := c.tx.Credentials(workspace.ID)
	for _, agent := range restored {
		if agent.RevokedAt != 0 || !slices.Contains(c.revoked, agent.ID) {
			continue
		}
		if isGrant := agent.Prefix == ""; isGrant {
			ended, err := grants.End(c.tx, c.queue, db.Grant{Key: agent})
			if err != nil {
				return err
			}
			c.note("connection of", agent.Name, ended.Withdrawal)
			continue
		}
		keepPosts := slices.Contains(c.succeeded, agent.ID)
		revoked, err := c.queue.RevokeKey(c.tx, workspace.ID, agent.ID, keepPosts)
		if err != nil {
			return err
		}
		c.note("key", agent.Name, revoked.Withdrawal)
	}
	return err
}

func (c *carrier) endFeeds(workspace db.Workspace) error {
	restored, err := c.tx.Feeds(workspace.ID)
	for _, feed := range restored {
		if !slices.Contains(c.removedFeeds, feed.ID) {
			continue
		}
		withdrawal, err := feeds.End(c.tx, c.queue, feed)
		if err != nil {
			return err
		}
		c.note("feed at", feed.Host, withdrawal)
	}
	return err
}
