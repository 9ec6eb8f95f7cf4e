package posts

import (
	"slices"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/access"
)

// Action is something that a caller can do to a stored post. Its text completes "It cannot be …".
type Action string

// The actions.
const (
	ToEdit    Action = "changed"
	ToMove    Action = "moved"
	ToCancel  Action = "cancelled"
	ToResume  Action = "resumed"
	ToRetry   Action = "retried"
	ToDelete  Action = "deleted"
	ToApprove Action = "approved"
	ToSettle  Action = "settled"
	ToDismiss Action = "dismissed"
)

// leastLevel is the access that each action needs, for each status in which it is possible.
var leastLevel = map[Action]map[db.Status]access.Level{
	ToEdit:    {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft, db.Failed: access.Publish},
	ToMove:    {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft},
	ToCancel:  {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Processing: access.Person, db.Cancelled: access.Person},
	ToResume:  {db.Cancelled: access.Draft},
	ToRetry:   {db.Failed: access.Publish},
	ToDelete:  {db.Draft: access.Draft, db.Scheduled: access.Draft, db.Cancelled: access.Draft, db.Failed: access.Draft},
	ToApprove: {db.Draft: access.Person},
	ToSettle:  {db.Unconfirmed: access.Person},
	ToDismiss: {db.Failed: access.Person, db.Scheduled: access.Person, db.Processing: access.Person},
}

// Can reports whether an action is worth offering. The validator and the guard rails may still refuse it.
func Can(caller access.Caller, post *db.Post, action Action) bool {
	doneAlready := post.CancelledByPerson && (action == ToCancel || action == ToDismiss)
	return !doneAlready && refuseAction(caller, post, action) == nil
}

func refuseAction(caller access.Caller, post *db.Post, action Action) error {
	if !mayChange(caller, post.AuthorID) {
		return fault.New(fault.Denied, "Someone else made this post, and draft access changes only its own.")
	}
	if least, possible := leastLevel[action][post.Status]; !possible || caller.Level < least {
		return fault.New(fault.Conflict, "The post %s, so it cannot be %s. %v", State(post.Status), action, adviceFor(post))
	}
	if slices.Contains([]Action{ToEdit, ToMove, ToResume, ToRetry}, action) {
		if err := refuseAttended(post); err != nil {
			return err
		}
	}
	// This covers deleting too, which frees the idempotency key for a repeated call.
	overrulesPerson := post.CancelledByPerson && caller.IsAgent()
	switch {
	case overrulesPerson && post.Status == db.Failed:
		return fault.New(fault.Denied, "A person chose to leave this post unsent, so only a person can send it again or change it.")
	case overrulesPerson:
		return fault.New(fault.Denied, "A person cancelled this post, so only a person can bring it back or change it.")
	case action == ToDelete && post.SentAt != 0:
		return fault.New(fault.Conflict, "Part of this post is live, so it stays in the history and cannot be deleted.")
	case action == ToDismiss && post.Status != db.Failed && !IsStuck(caller.Settings, post):
		return fault.New(fault.Conflict,
			"The post has not failed and is not stuck, so there is nothing to dismiss. A post is stuck %s after its time.",
			duration.Format(stuckAfter))
	}
	return nil
}

// open reads a post for an action, or refuses the action.
func open(r db.Reader, caller access.Caller, id string, action Action) (*Proposal, error) {
	post, err := Get(r, caller.Scope(), id)
	if err != nil {
		return nil, err
	}
	if err := refuseAction(caller, &post, action); err != nil {
		return nil, err
	}
	account, err := r.Account(post.Scope(), post.AccountID)
	return &Proposal{Post: post, Account: account, Zone: caller.Settings.Zone, Draft: post.Status == db.Draft}, err
}

func mayChange(caller access.Caller, authorID string) bool {
	isAuthor := authorID != "" && authorID == caller.Key.ID
	return isAuthor || caller.Level >= access.Publish
}

// State completes "The post …".
func State(status db.Status) string {
	switch status {
	case db.Failed:
		return "has failed"
	case db.Draft:
		return "is a draft"
	case db.HandedOver:
		return "is in its creator's inbox"
	case db.Removed:
		return "was taken down"
	}
	return "is " + string(status)
}

// adviceFor says what a post's status means, and the way on from it.
func adviceFor(post *db.Post) phrase.Phrase {
	switch post.Status {
	case db.Processing:
		return phrase.List{phrase.Plain("It is being sent."), advice.ShowPost(post.ID)}
	case db.Posted, db.HandedOver:
		return phrase.Plain("It has gone out.")
	case db.Removed:
		return phrase.Plain("To publish it again, make a new post.")
	case db.Failed:
		if isAttended(post) {
			return phrase.Plain("A portal tool sent it. To send it again, call that tool again.")
		}
		return advice.RetryPost(post.ID)
	case db.Unconfirmed:
		return phrase.List{phrase.Plain("It may be public."), advice.SettlePost(post.ID)}
	case db.Cancelled:
		return advice.ResumePost(post.ID)
	}
	return phrase.Plain("It has not been sent.")
}
