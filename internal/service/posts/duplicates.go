package posts

import (
	"slices"
	"strings"
	"time"

	"postern/db"
	"postern/internal/lib/advice"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/internal/service/settings"
	"postern/platforms"
)

// Every decision that a post is a duplicate is made in this file or in originals.go. sameAs compares two
// posts. The rest says, for each way into the queue, when the same post stands in the way.

// The same post, due twice within this time, is taken for one.
const duplicateWindow = 10 * time.Minute

// sameAs is the one test of whether two posts are the same: their account, texts and
// files, which the fingerprint covers, and the options that say where they go.
func (p *Proposal) sameAs(other *db.Post) bool {
	sameContent := p.Post.Fingerprint == other.Fingerprint
	return sameContent && p.rules.SameDestination(p.Post.Options, other.Options)
}

// keepSame takes the results of a query, and keeps the other posts that are the same as the proposal's.
func (p *Proposal) keepSame(candidates []db.Post, err error) ([]db.Post, error) {
	return slices.DeleteFunc(candidates, func(other db.Post) bool { return other.ID == p.Post.ID || !p.sameAs(&other) }), err
}

// findDuplicate finds the stored post that answers a call in place of a new one, or nil.
func findDuplicate(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	if proposal.Post.IdempotencyKey != "" {
		earlier, err := findByKey(r, caller, proposal)
		if earlier != nil || err != nil || !proposal.matchContent {
			return earlier, err
		}
	}
	if earlier, err := findByContent(r, caller, proposal); earlier != nil || err != nil {
		return earlier, err
	}
	return findByOriginal(r, caller, proposal)
}

// findByKey looks among all the posts that the caller can see, whoever made them,
// so that a retry is still known after an agent's key has been replaced.
func findByKey(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	post := &proposal.Post
	keyed, err := r.PostsByKey(caller.Scope(), post.IdempotencyKey)
	if err != nil {
		return nil, err
	}
	var switched *db.Post
	keyIsTaken := false
	for _, earlier := range keyed {
		// The post may have been edited since, so the call is compared with the call that made it.
		sameAccountAndText := earlier.KeyFingerprint == post.KeyFingerprint
		// One key may name a scheduled post and also a different, immediate one.
		sameTiming := earlier.Immediate == post.Immediate
		switch {
		case sameTiming && sameAccountAndText:
			return &earlier, nil
		case sameTiming:
			keyIsTaken = true
		case sameAccountAndText && proposal.isSwitchedRetryOf(&earlier):
			switched = &earlier
		}
	}
	if switched == nil && keyIsTaken {
		return nil, fault.New(fault.Conflict, "The key %s was already used with another account or text, so this post was not made.",
			fault.Quote(post.IdempotencyKey)).Then(advice.UseNewKey)
	}
	return switched, nil
}

// isSwitchedRetryOf judges a call that has an earlier post's key, account and text,
// where one of the two is for now and the other is scheduled.
func (p *Proposal) isSwitchedRetryOf(earlier *db.Post) bool {
	// A proposal whose file is gone has no fingerprint, and an edit hides what the first call asked for.
	canCompare := p.Post.Fingerprint != 0 && earlier.Revision == 1
	if canCompare && !p.sameAs(earlier) {
		return false
	}
	wentOut := earlier.SentAt != 0
	return wentOut || earlier.CancelledByPerson || p.isServedBy(earlier)
}

// findByContent finds the same post that goes out, or went, at about the same time.
func findByContent(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	from, to := proposal.duplicateRange(caller.Settings)
	same, err := proposal.keepSame(r.PostsLike(&proposal.Post, from, to))
	if err != nil {
		return nil, err
	}
	return proposal.firstToServe(r, caller, slices.DeleteFunc(same, func(other db.Post) bool { return !proposal.goesOutWith(&other) }))
}

// duplicateRange has the times of all the posts that could go out with the proposal's.
func (p *Proposal) duplicateRange(values *settings.Values) (from, to db.Time) {
	now := db.Now()
	at := p.Post.ScheduledAt
	to = at.Add(duplicateWindow)
	if p.wantsSlot {
		// The first call took the slot, so this one would get another.
		at = now
		to = Never
	}
	from = at.Add(-duplicateWindow)
	if hasTime := at != 0; hasTime && from < now {
		// A post that was kept waiting, or is being looked up, is under way long after its own time.
		from = from.Add(-values.Rules.Quiet.Longest(values.LateLimit) - values.Hold - platforms.RetryPeriod)
	}
	return from, to
}

// firstToServe takes the posts that the proposal repeats, and returns the one that answers it, or nil.
func (p *Proposal) firstToServe(r db.Reader, caller access.Caller, same []db.Post) (*db.Post, error) {
	for _, other := range same {
		partlyLive := other.Status == db.Failed && other.SentAt != 0
		switch {
		case partlyLive:
			return nil, fault.New(fault.Conflict,
				"Post %s has the same content, and part of it is live. Nothing new was made.", other.ID).
				Then(advice.SendRest(other.ID))
		case other.Status == db.Removed && caller.IsAgent():
			if err := refuseRevival(r, &other); err != nil {
				return nil, err
			}
		case other.Status == db.Unconfirmed && caller.IsAgent():
			return nil, mayBePublic(other.ID)
		case p.isServedBy(&other):
			return &other, nil
		}
	}
	return nil, nil
}

// goesOutWith reports whether the other post goes out, or went, at about the proposal's time.
func (p *Proposal) goesOutWith(other *db.Post) bool {
	if !p.wantsSlot {
		return goesOutNear(other, p.Post.ScheduledAt)
	}
	now := db.Now()
	stillQueued := other.ScheduledAt > now
	return other.Slotted && (stillQueued || goesOutNear(other, now))
}

func goesOutNear(post *db.Post, at db.Time) bool {
	near := func(other db.Time) bool { return other.Sub(at).Abs() <= duplicateWindow }
	dueThen := near(post.ScheduledAt)
	sentThen := post.SentAt != 0 && near(post.SentAt)

	// A post whose time has come could go out at any moment.
	now := db.Now()
	due := post.ScheduledAt != 0 && post.ScheduledAt <= now
	unfinished := post.SentAt == 0 || post.Status == db.Processing
	tooLateForItsRepeat := post.RepeatID != "" && now.Sub(post.ScheduledAt) >= latestOccurrence
	couldGoThen := due && unfinished && !tooLateForItsRepeat && near(now)
	return dueThen || sentThen || couldGoThen
}

// isServedBy is false if answering with the other post would lose the proposed one, since nobody is going to send it.
func (p *Proposal) isServedBy(other *db.Post) bool {
	switch {
	case other.Status == db.Failed, other.Status == db.Cancelled, other.Status == db.Removed:
		return false
	case other.Status != db.Draft || p.Draft:
		return true
	}
	// A person has been asked about such a draft, but a repeat does not wait for their answer.
	continuesRepeat := p.Post.RepeatID != "" && p.repeat == nil
	return other.NeedsApproval && !continuesRepeat
}

// refuseUnconfirmedDuplicate keeps an agent from queueing, for any time, what may already be public.
func refuseUnconfirmedDuplicate(r db.Reader, proposal *Proposal) error {
	same, err := proposal.keepSame(r.UnconfirmedLike(&proposal.Post))
	if err != nil || len(same) == 0 {
		return err
	}
	return mayBePublic(same[0].ID)
}

func mayBePublic(id string) error {
	return fault.New(fault.Conflict,
		"Post %s has the same content and is unconfirmed: it may already be public, so it cannot be repeated.", id).
		Then(advice.SettlePost(id))
}

// refuseSecondCopy keeps a draft, or a cancelled or failed post, out of the queue once another has taken its place.
func (s *Posts) refuseSecondCopy(r db.Reader, caller access.Caller, proposal *Proposal) error {
	before := &proposal.before
	if before.Status == db.Draft {
		return refuseOvertakenDraft(r, caller, proposal)
	}
	if err := refuseReimported(r, proposal); err != nil {
		return err
	}
	stopped := before.Status == db.Cancelled || before.Status == db.Failed
	if proposal.Draft || !stopped {
		return nil
	}
	other, err := findByContent(r, caller, proposal)
	switch {
	case err != nil:
		return err
	case before.Status == db.Failed:
		return s.refuseReplaced(r, proposal, before.StoppedAt)
	case other != nil && other.CreatedAt >= before.StoppedAt:
		return fault.New(fault.Conflict, "Post %s, made since this one was cancelled, has the same content "+
			"and about the same time, and %s. Bringing this one back would post it twice.", other.ID, State(other.Status))
	}
	return nil
}

const (
	// ImportKeyStart starts the key of an imported post.
	ImportKeyStart = "import:"
	// ReplacementKeyEnd ends the key of one that was imported in place of a cancelled post.
	ReplacementKeyEnd = ":anew"
)

// refuseReimported looks at every time for a cancelled post's row, since a sheet is imported again to correct its times.
func refuseReimported(r db.Reader, proposal *Proposal) error {
	before := &proposal.before
	if before.Status != db.Cancelled || !strings.HasPrefix(before.IdempotencyKey, ImportKeyStart) {
		return nil
	}
	same, err := proposal.keepSame(r.PostsLike(&proposal.Post, before.StoppedAt, Never))
	same = slices.DeleteFunc(same, func(other db.Post) bool {
		return other.CreatedAt < before.StoppedAt || other.BatchID == before.BatchID || other.Status == db.Failed || other.Status == db.Removed
	})
	for _, other := range same {
		if strings.HasSuffix(other.IdempotencyKey, ReplacementKeyEnd) {
			return fault.New(fault.Conflict, "Post %s was imported in place of a cancelled post with this content, and %s. "+
				"Bringing this one back would post it twice.", other.ID, State(other.Status))
		}
	}
	if len(same) > 0 {
		proposal.note("Post %s, made since this one was cancelled, has the same content and %s. If it replaces this one, cancel this one again.",
			same[0].ID, State(same[0].Status))
	}
	return err
}

// refuseOvertakenDraft is for a draft that was left behind when the same post was made again. A draft does not answer such a call.
func refuseOvertakenDraft(r db.Reader, caller access.Caller, proposal *Proposal) error {
	draft := &proposal.Post
	staysDraft := proposal.Draft || draft.NeedsApproval
	if staysDraft || draft.SentAt != 0 {
		return nil
	}
	other, err := findByContent(r, caller, proposal)
	if err != nil || other == nil {
		return err
	}
	tookItsPlace := other.Status != db.Draft && other.CreatedAt >= draft.CreatedAt
	twiceOnPurpose := draft.IdempotencyKey != "" && other.IdempotencyKey != ""
	if !tookItsPlace || twiceOnPurpose {
		return nil
	}
	return fault.New(fault.Conflict, "Post %s, made since this draft, has the same content and about the same time, and %s. "+
		"Sending the draft too would post it twice. Delete it, or give it another time.", other.ID, State(other.Status))
}

// refuseReplaced looks at all the time since the failure, for its alert may be acted on much later.
func (s *Posts) refuseReplaced(r db.Reader, proposal *Proposal, failedAt db.Time) error {
	same, err := proposal.keepSame(r.PostsLike(&proposal.Post, failedAt, proposal.Post.ScheduledAt.Add(duplicateWindow)))
	if err != nil {
		return err
	}
	for _, other := range same {
		plainDraft := other.Status == db.Draft && !other.NeedsApproval
		goesNowhere := other.Status == db.Failed || plainDraft
		if goesNowhere && other.SentAt == 0 {
			continue
		}
		progress, err := s.Progress(&other)
		if err != nil {
			return err
		}
		madeSince := other.CreatedAt >= failedAt
		retried := progress.Retries > 0
		if madeSince || retried {
			return fault.New(fault.Conflict, "Post %s, made or retried since this one failed, has the same content and %s. "+
				"Retrying would post it twice.", other.ID, State(other.Status)).Then(advice.PostTwiceWithKey)
		}
	}
	return nil
}

// IsDuplicateOf reports whether two proposals, neither of them stored, would be taken for one post.
func (p *Proposal) IsDuplicateOf(earlier *Proposal) bool {
	return p.sameAs(&earlier.Post) && p.IsDueWith(earlier)
}

// IsDueWith is the part of IsDuplicateOf that compares times.
func (p *Proposal) IsDueWith(earlier *Proposal) bool {
	if p.wantsSlot || earlier.wantsSlot {
		return p.wantsSlot == earlier.wantsSlot
	}
	return p.Post.ScheduledAt.Sub(earlier.Post.ScheduledAt).Abs() <= duplicateWindow
}
