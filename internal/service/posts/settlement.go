package posts

import (
	"slices"

	"postern/internal/lib/fault"
)

const (
	maxRemoteID  = 500
	maxRemoteURL = 2048
)

// Check refuses a settlement that would be wrong for any post.
func (s Settlement) Check() error {
	var problems fault.Problems
	if !slices.Contains([]string{WentOut, SendAgain, GiveUp}, s.Verdict) {
		problems.Add("The verdict is %s; it must be one of: posted, again, failed.", fault.Quote(s.Verdict))
	}
	if len(s.RemoteID) > maxRemoteID {
		problems.Add("The id has over %d characters. Give the post's id on its network.", maxRemoteID)
	}
	if len(s.URL) > maxRemoteURL {
		problems.Add("The link has over %d characters. Give the post's own address.", maxRemoteURL)
	}
	return problems.Err()
}
