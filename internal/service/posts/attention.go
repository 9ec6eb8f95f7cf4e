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
)

const (
	// MaxCounted is where the count of a Group stops.
	MaxCounted = 1000
	maxListed  = 5
	// maxInReply is where the counts in a reply stop, so that a pile of failures slows no call.
	maxInReply = 10
	// behindAfter is how late a post with no obstacle may be while the publisher is well.
	behindAfter = time.Minute
	// With fewer free bytes than this, there may be no room to record a post before it is sent.
	fullDisk = 1 << 20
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
	// SentBack and Rejected are for the posts' authors to read. Rejected has only the last week's.
	SentBack, Rejected Group
	// Amendments counts the edits and take-downs that await approval.
	Amendments int
}

// stuck stands beside the statuses as a reason for which posts need a person. No post has it.
const stuck db.Status = "stuck"

// needing chooses the posts in scope that need a person for a reason.
func needing(caller access.Caller, why db.Status, limit int) (db.PostFilter, []db.Status) {
	filter := db.PostFilter{Scope: caller.Scope(), Limit: limit}
	if why == stuck {
		filter.Stuck, filter.Overdue = true, overdue(caller.Settings)
		return filter, []db.Status{db.Scheduled, db.Processing}
	}
	if why == db.Draft {
		filter.Undecided = true
	} else {
		filter.Troubled, filter.NewestFirst = true, true
	}
	return filter, []db.Status{why}
}

// Attention reads what needs a person in the caller's scope.
func (s *Posts) Attention(caller access.Caller, audience phrase.Audience) (needs Attention, err error) {
	r, scope := s.Folder.Store.Reader, caller.Scope()
	groups := map[db.Status]*Group{
		db.Draft: &needs.Drafts, db.Failed: &needs.Failed, db.Unconfirmed: &needs.Unconfirmed, stuck: &needs.Stuck,
	}
	for why, group := range groups {
		filter, statuses := needing(caller, why, MaxCounted)
		if group.Count, err = r.CountPosts(filter, statuses...); err != nil {
			return needs, err
		}
		filter.Limit = maxListed
		group.Page = &Page{Accounts: map[string]db.Account{}, Zone: caller.Settings.Zone}
		if group.Posts, err = r.Posts(filter, statuses...); err != nil {
			return needs, err
		}
		if err := group.addAccounts(r, scope); err != nil {
			return needs, err
		}
	}
	for i := range needs.Stuck.Posts {
		if err := s.explainStuck(r, scope.WorkspaceID, &needs.Stuck.Posts[i], audience); err != nil {
			return needs, err
		}
	}
	if needs.SentBack, err = declined(r, caller, db.ChangesRequested, 0); err != nil {
		return needs, err
	}
	if needs.Rejected, err = declined(r, caller, db.Rejected, db.Now().Add(-rejectionsShownFor)); err != nil {
		return needs, err
	}
	waiting, err := r.Amendments(scope, db.AmendmentWaiting, MaxCounted)
	if err != nil {
		return needs, err
	}
	needs.Amendments = len(waiting)
	all, err := r.Accounts(scope)
	needs.Reconnect = slices.DeleteFunc(all, db.Account.Available)
	return needs, err
}

// PublisherState says whether posts are going out.
type PublisherState string

// The states of the publisher.
const (
	PublisherRunning PublisherState = "running"
	PublisherStopped PublisherState = "stopped"
	// PublisherBehind means that it runs, yet the disk is full, or a post that nothing keeps back is late.
	PublisherBehind PublisherState = "behind"
)

// Publisher judges the publisher by the first posts in scope that are due.
func (s *Posts) Publisher(scope db.Scope) (PublisherState, error) {
	if !s.Folder.Held(folder.PublisherLock) {
		return PublisherStopped, nil
	}
	if free, err := s.Folder.FreeBytes(); err == nil && free < fullDisk {
		return PublisherBehind, nil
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
// It goes with a change that is made, so a failure to read is only logged.
func (s *Posts) TroubleLine(r db.Reader, caller access.Caller, audience phrase.Audience) string {
	question := db.Question{Name: "trouble", WorkspaceID: caller.Workspace.ID, About: strings.Join(caller.Scope().Accounts, ",")}
	counts, err := db.AskOnce(r, question, func() ([]string, error) { return countTrouble(r, caller) })
	if err != nil {
		s.Logger.Error("the posts in trouble could not be counted", "error", err)
	}
	if len(counts) == 0 {
		return ""
	}
	return "Posts need a person: " + strings.Join(counts, ", ") + ". " + advice.SeeTrouble.For(audience)
}

func countTrouble(r db.Reader, caller access.Caller) (counts []string, err error) {
	if found, err := r.AnyTrouble(caller.Workspace.ID, overdue(caller.Settings)); !found {
		return nil, err
	}
	for _, why := range []db.Status{db.Failed, db.Unconfirmed, stuck} {
		filter, statuses := needing(caller, why, maxInReply+1)
		count, err := r.CountPosts(filter, statuses...)
		if err != nil {
			return nil, err
		}
		if count > 0 {
			counts = append(counts, sayCount(count)+" "+string(why))
		}
	}
	return counts, nil
}

// sayCount words a count that was stopped just past maxInReply.
func sayCount(count int) string {
	if count > maxInReply {
		return fmt.Sprint("over ", maxInReply)
	}
	return fmt.Sprint(count)
}

// Dismiss takes a failed or stuck post off the list of those that need a person.
// A failed one stays unsent, and a stuck one is still tried.
func (s *Posts) Dismiss(tx *db.Tx, caller access.Caller, id string) (*Proposal, error) {
	proposal, err := s.open(tx.Reader, caller, id, ToDismiss)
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
	filter, statuses := needing(caller, db.Failed, MaxCounted)
	failed, err := tx.Posts(filter, statuses...)
	for i := range failed {
		if _, err := s.Dismiss(tx, caller, failed[i].ID); err != nil {
			return 0, err
		}
	}
	return len(failed), err
}
