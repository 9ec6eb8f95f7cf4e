package posts

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"postern/db"
	"postern/internal/service/access"
)

// Waiting counts, in words, what needs the caller in their workspace. It is "" if nothing does.
func Waiting(r db.Reader, caller access.Caller) (string, error) {
	var counts []string
	add := func(count int, one, several string) {
		if count > 0 {
			counts = append(counts, sayCount(count)+" "+english.PluralWord(count, one, several))
		}
	}
	reasons := []db.Status{db.Unconfirmed, db.Failed, stuck, db.Draft}
	if caller.Reviewer {
		reasons = []db.Status{db.Draft}
	}
	for _, why := range reasons {
		filter, statuses := needing(caller, why, maxInReply+1)
		count, err := r.CountPosts(filter, statuses...)
		if err != nil {
			return "", err
		}
		add(count, string(why)+" post", "")
	}
	if caller.Reviewer {
		return strings.Join(counts, ", "), nil
	}
	amendments, err := r.Amendments(caller.Scope(), db.AmendmentWaiting, maxInReply+1)
	if err != nil {
		return "", err
	}
	add(len(amendments), "edit or take-down", "edits or take-downs")
	all, err := r.Accounts(caller.Scope())
	add(len(slices.DeleteFunc(all, db.Account.Available)), "account to reconnect", "accounts to reconnect")
	return strings.Join(counts, ", "), err
}

// AnyTrouble reports whether a post is failed, unconfirmed or stuck, or an account needs reconnecting.
func AnyTrouble(r db.Reader, caller access.Caller) (bool, error) {
	counts, err := countTrouble(r, caller)
	if err != nil || len(counts) > 0 {
		return len(counts) > 0, err
	}
	all, err := r.Accounts(caller.Scope())
	return len(slices.DeleteFunc(all, db.Account.Available)) > 0, err
}
