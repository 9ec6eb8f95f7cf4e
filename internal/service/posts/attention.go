package posts

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
	"postern/internal/service/folder"
	"postern/internal/service/settings"
)

const (
	// MaxCounted is where the count of a Group stops.
	MaxCounted = 1000
	maxListed  = 5
	// maxInReply is where the counts in a reply stop, so that a pile of failures slows no call.
	maxInReply = 10
	// behindAfter is how late a post with no obstacle may be while the publisher is well.
	behindAfter = time.Minute
)

// Group is the posts that need a person for one reason.
type Group struct {
	Count int
	// Page has a few of them. A stuck post's Error says what keeps it back.
	*Page
}

// Attention is all that waits for a person.
type Attention struct {
	Drafts, Failed, Unconfirmed, Stuck Group
	Reconnect                          []db.Account
}

// reason is one cause for which posts need a person, as the filter that finds them.
type reason struct {
	name     string
	filter   db.PostFilter
	statuses []db.Status
}

func troubles(caller access.Caller) (failed, unconfirmed, stuck reason) {
	troubled := db.PostFilter{Scope: caller.Scope(), Troubled: true, NewestFirst: true}
	late := db.PostFilter{Scope: caller.Scope(), Stuck: true, Overdue: overdue(caller.Settings)}
	return reason{"failed", troubled, []db.Status{db.Failed}},
		reason{"unconfirmed", troubled, []db.Status{db.Unconfirmed}},
		reason{"stuck", late, []db.Status{db.Scheduled, db.Processing}}
}

func (why reason) count(r db.Reader, limit int) (int, error) {
	why.filter.Limit = limit
	return r.CountPosts(why.filter, why.statuses...)
}

func (why reason) list(r db.Reader, limit int) ([]db.PostSummary, error) {
	why.filter.Limit = limit
	return r.Posts(why.filter, why.statuses...)
}

// Attention reads what needs a person in the caller's scope.
func (s *Posts) Attention(caller access.Caller, audience phrase.Audience) (needs Attention, err error) {
	r, scope := s.Folder.Store.Reader, caller.Scope()
	drafts := reason{"draft", db.PostFilter{Scope: scope}, []db.Status{db.Draft}}
	failed, unconfirmed, stuck := troubles(caller)
	groups := map[*Group]reason{&needs.Drafts: drafts, &needs.Failed: failed, &needs.Unconfirmed: unconfirmed, &needs.Stuck: stuck}
	for group, why := range groups {
		if group.Count, err = why.count(r, MaxCounted); err != nil {
			return needs, err
		}
		first, err := why.list(r, maxListed)
		if err != nil {
			return needs, err
		}
		group.Page = &Page{Accounts: map[string]db.Account{}, Zone: caller.Settings.Zone}
		if err := group.fill(r, scope, first); err != nil {
			return needs, err
		}
	}
	if err := s.explainStuck(r, scope, needs.Stuck.Posts, audience); err != nil {
		return needs, err
	}
	all, err := r.Accounts(scope)
	needs.Reconnect = slices.DeleteFunc(slices.Clone(all), db.Account.Available)
	return needs, err
}

// PublisherState says whether posts are going out.
type PublisherState string

// The states of the publisher.
const (
	PublisherRunning PublisherState = "running"
	PublisherStopped PublisherState = "stopped"
	// PublisherBehind means that it runs, yet a post that nothing keeps back is late.
	PublisherBehind PublisherState = "behind"
)

// Publisher judges the publisher by the first posts in scope that are due.
func (s *Posts) Publisher(scope db.Scope) (PublisherState, error) {
	if !s.Folder.Held(folder.PublisherLock) {
		return PublisherStopped, nil
	}
	r, dueBy := s.Folder.Store.Reader, db.Now().Add(-behindAfter)
	late, err := r.Posts(db.PostFilter{Scope: scope, To: dueBy, Limit: maxListed}, db.Scheduled)
	for i := range late {
		post, err := r.Post(scope, late[i].ID)
		if err != nil || post.Status != db.Scheduled || post.NextAt > dueBy {
			continue
		}
		if obstacle, err := s.Obstacle(r, &post); obstacle == nil {
			return PublisherBehind, err
		}
	}
	return PublisherRunning, err
}

// TroubleLine is what an agent is told when it makes a post, or "" if no post in scope is in trouble.
// It follows a change that is made, so a failure to read is only logged.
func (s *Posts) TroubleLine(caller access.Caller) string {
	counts, err := countTrouble(s.Folder.Store.Reader, caller)
	if err != nil {
		s.Logger.Error("the posts in trouble could not be counted", "error", err)
	}
	if len(counts) == 0 {
		return ""
	}
	return "Posts need a person: " + strings.Join(counts, ", ") + ". " + advice.SeeTrouble.For(phrase.Audience{Kind: phrase.Agent})
}

func countTrouble(r db.Reader, caller access.Caller) (counts []string, err error) {
	if found, err := r.AnyTrouble(caller.Workspace.ID, overdue(caller.Settings)); !found {
		return nil, err
	}
	failed, unconfirmed, stuck := troubles(caller)
	for _, why := range []reason{failed, unconfirmed, stuck} {
		count, err := why.count(r, maxInReply+1)
		switch {
		case err != nil:
			return nil, err
		case count > maxInReply:
			counts = append(counts, fmt.Sprintf("over %d %s", maxInReply, why.name))
		case count > 0:
			counts = append(counts, fmt.Sprintf("%d %s", count, why.name))
		}
	}
	return counts, nil
}

// Dismiss is a person's word that they know of a failed or stuck post.
// A failed one stays unsent, and a stuck one is still tried.
func (s *Posts) Dismiss(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := open(tx.Reader, caller, id, ToDismiss)
	if err != nil {
		return nil, err
	}
	post := &proposal.Post
	if post.Status == db.Failed {
		touch(caller, post)
		post.CancelledByPerson = true
		return proposal, tx.SavePost(post)
	}
	return proposal, tx.DismissStuck(post)
}

// DismissFailed dismisses a batch of the failed posts in scope, and counts them.
func (s *Posts) DismissFailed(tx *db.Tx, caller access.Caller) (int, error) {
	why, _, _ := troubles(caller)
	failed, err := why.list(tx.Reader, MaxCounted)
	if err != nil {
		return 0, err
	}
	for i := range failed {
		if _, err := s.Dismiss(tx, caller, failed[i].ID); err != nil {
			return 0, err
		}
	}
	return len(failed), nil
}

// IsStuck reports a post that is long past its time and not out, for no reason that a person chose.
func IsStuck(values *settings.Values, post *db.Post) bool {
	late := overdue(values)
	waiting := post.Status == db.Scheduled || post.Status == db.Processing
	return waiting && post.ScheduledAt <= late.DueBy && post.AgentChangedAt <= late.ChangedBy
}
