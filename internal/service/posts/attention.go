package posts

import (
	"fmt"
	"strings"

	"postern/db"
	"postern/internal/service/access"
	"postern/internal/service/settings"
)

const (
	// MaxCounted is where the count of a Group stops.
	MaxCounted = 1000
	listed     = 5
	// A reply counts less far, so that a pile of failures slows no call.
	maxInReply = 10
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

// Attention reads what needs a person in the caller's scope.
func (s *Posts) Attention(caller access.Caller) (needs Attention, err error) {
	r, scope, late := s.Folder.Store.Reader, caller.Scope(), overdue(caller.Settings)
	trouble, err := r.CountTrouble(scope, late, MaxCounted)
	if err != nil {
		return needs, err
	}
	drafts, err := r.CountPosts(scope, db.Draft, MaxCounted)
	if err != nil {
		return needs, err
	}
	for _, kind := range []struct {
		group *Group
		count int
		read  func(db.PostFilter) ([]db.PostSummary, error)
	}{
		{&needs.Drafts, drafts, func(by db.PostFilter) ([]db.PostSummary, error) { return r.Posts(by, db.Draft) }},
		{&needs.Failed, trouble.Failed, func(db.PostFilter) ([]db.PostSummary, error) { return r.TroubledPosts(scope, db.Failed, listed) }},
		{&needs.Unconfirmed, trouble.Unconfirmed, func(db.PostFilter) ([]db.PostSummary, error) {
			return r.TroubledPosts(scope, db.Unconfirmed, listed)
		}},
		{&needs.Stuck, trouble.Stuck, func(db.PostFilter) ([]db.PostSummary, error) { return s.stuckPosts(r, scope, late) }},
	} {
		kind.group.Count = kind.count
		if kind.group.Page, err = readPage(r, caller, Query{Limit: listed}, kind.read); err != nil {
			return needs, err
		}
	}
	all, err := r.Accounts(scope)
	for _, account := range all {
		if !account.Available() {
			needs.Reconnect = append(needs.Reconnect, account)
		}
	}
	return needs, err
}

// TroubleLine is what the tools that make posts add to their replies, or "" if no post in scope is in trouble.
// It follows a change that is made, so a failure to read is only logged.
func (s *Posts) TroubleLine(caller access.Caller) string {
	r, late := s.Folder.Store.Reader, overdue(caller.Settings)
	var trouble db.Trouble
	found, err := r.AnyTrouble(caller.Workspace.ID, late)
	if found {
		trouble, err = r.CountTrouble(caller.Scope(), late, maxInReply+1)
	}
	if err != nil {
		s.Logger.Error("the posts in trouble could not be counted", "error", err)
	}
	var counts []string
	add := func(count int, kind string) {
		if count > maxInReply {
			counts = append(counts, fmt.Sprintf("over %d %s", maxInReply, kind))
		} else if count > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", count, kind))
		}
	}
	add(trouble.Failed, "failed")
	add(trouble.Unconfirmed, "unconfirmed")
	add(trouble.Stuck, "stuck")
	if len(counts) == 0 {
		return ""
	}
	return "Posts need a person: " + strings.Join(counts, ", ") + ". Tell the user; get_overview and postern doctor show them."
}

// Dismiss is a person's word that they know of a failed or stuck post. A failed one stays unsent, and a stuck one is still tried.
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
	failed, err := tx.TroubledPosts(caller.Scope(), db.Failed, MaxCounted)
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
