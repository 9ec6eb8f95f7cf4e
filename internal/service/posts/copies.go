package posts

import (
	"time"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/platforms"
)

// Every decision that a post would be a second copy is made in this file.
// sameAs compares two posts. The rest says, for each way into the queue, when
// the same post stands in the way; such a post is a twin.

// The same post, due twice within this time, is taken for one.
const twinWindow = 10 * time.Minute

// sameAs is the one test of whether two posts are the same: their account, texts and
// files, which the fingerprint covers, and the options that say where they go.
func (p *Proposal) sameAs(other *db.Post) bool {
	sameContent := p.Post.Fingerprint == other.Fingerprint
	return sameContent && p.rules.SameDestination(p.Post.Options, other.Options)
}

// samePosts reads the candidates, and keeps the other posts that are the same as the plan's.
func samePosts(r db.Reader, proposal *Proposal, candidates []string) ([]db.Post, error) {
	var same []db.Post
	for _, id := range candidates {
		other, err := r.Post(proposal.Post.Scope(), id)
		if err != nil {
			return nil, err
		}
		if other.ID != proposal.Post.ID && proposal.sameAs(&other) {
			same = append(same, other)
		}
	}
	return same, nil
}

// samePostsDue lists those that are scheduled in a range and not cancelled.
func samePostsDue(r db.Reader, proposal *Proposal, from, to db.Time) ([]db.Post, error) {
	candidates, err := r.PostsWithFingerprint(proposal.Post.Fingerprint, from, to)
	if err != nil {
		return nil, err
	}
	return samePosts(r, proposal, candidates)
}

// findEarlier finds the post that answers a call in place of a new one, if there is one.
func findEarlier(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	if proposal.Post.IdempotencyKey == "" {
		return findTwin(r, caller, proposal)
	}
	earlier, err := findByKey(r, caller, proposal)
	if earlier == nil && err == nil && proposal.matchContent {
		return findTwin(r, caller, proposal)
	}
	return earlier, err
}

// findByKey looks among all the posts that the caller can see, whoever made them,
// so that a retry is still known after an agent's key has been replaced.
func findByKey(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	post := &proposal.Post
	keyed, err := r.PostsByKey(caller.Scope(), post.Immediate, post.IdempotencyKey)
	if err != nil || len(keyed) == 0 {
		return nil, err
	}
	for _, earlier := range keyed {
		// The post may have been edited since, so the call is compared with the call that made it.
		if earlier.KeyFingerprint == post.KeyFingerprint {
			return &earlier, nil
		}
	}
	return nil, fault.New(fault.Conflict, "The idempotency_key %s was already used with another account or text, so this post was not made. "+
		"Use a new idempotency_key (or batch_id) for a new post.", fault.Quote(post.IdempotencyKey))
}

// findTwin finds the same post that goes out, or went, at about the same time.
func findTwin(r db.Reader, caller access.Caller, proposal *Proposal) (*db.Post, error) {
	from, to := twinRange(caller, proposal)
	same, err := samePostsDue(r, proposal, from, to)
	if err != nil {
		return nil, err
	}
	for _, twin := range same {
		partlyLive := twin.Status == db.Failed && twin.SentAt != 0
		switch {
		case !proposal.goesOutWith(&twin):
			continue
		case partlyLive:
			return nil, fault.New(fault.Conflict, "Post %s has the same content, and part of it is live. Nothing new was made. "+
				"Use retry_posts to send the rest.", twin.ID)
		case twin.Status == db.Unconfirmed && caller.IsAgent():
			return nil, mayBePublic(twin.ID)
		case proposal.isServedBy(&twin):
			return &twin, nil
		}
	}
	return nil, nil
}

// twinRange is where a twin's scheduled time can lie.
func twinRange(caller access.Caller, proposal *Proposal) (from, to db.Time) {
	now := db.Now()
	at := proposal.Post.ScheduledAt
	to = at.Add(twinWindow)
	if proposal.wantsSlot {
		// The first call took the slot, so this one would get another.
		at = now
		to = Never
	}
	from = at.Add(-twinWindow)
	if hasTime := at != 0; hasTime && from < now {
		// A post that was kept waiting, or is being looked up, is under way long after its own time.
		from = from.Add(-caller.Settings.LateLimit - caller.Settings.Hold - platforms.RetryPeriod)
	}
	return from, to
}

// goesOutWith reports whether the other post goes out, or went, at about the plan's time.
func (p *Proposal) goesOutWith(other *db.Post) bool {
	if !p.wantsSlot {
		return goesOutNear(other, p.Post.ScheduledAt)
	}
	now := db.Now()
	stillQueued := other.ScheduledAt > now
	return other.Slotted && (stillQueued || goesOutNear(other, now))
}

func goesOutNear(post *db.Post, at db.Time) bool {
	near := func(other db.Time) bool { return other.Sub(at).Abs() <= twinWindow }
	dueThen := near(post.ScheduledAt)
	sentThen := post.SentAt != 0 && near(post.SentAt)
	couldGoThen := isOverdue(post) && near(db.Now())
	return dueThen || sentThen || couldGoThen
}

// isOverdue reports a post whose time has come, and that could go out at any moment.
func isOverdue(post *db.Post) bool {
	now := db.Now()
	due := post.ScheduledAt != 0 && post.ScheduledAt <= now
	unfinished := post.SentAt == 0 || post.Status == db.Processing
	tooLateForItsRepeat := post.RepeatID != "" && now.Sub(post.ScheduledAt) >= latestOccurrence
	return due && unfinished && !tooLateForItsRepeat
}

// isServedBy is false if answering with the twin would lose the plan's post, since nobody is bound to send the twin.
func (p *Proposal) isServedBy(twin *db.Post) bool {
	switch {
	case twin.Status == db.Failed:
		return false
	case twin.Status != db.Draft || p.Draft:
		return true
	}
	// A person has been asked about such a draft, but a repeat does not wait for their answer.
	continuesRepeat := p.Post.RepeatID != "" && p.repeat == nil
	return twin.NeedsApproval && !continuesRepeat
}

// refuseUnconfirmedCopy keeps an agent from queueing, for any time, what may already be public.
func refuseUnconfirmedCopy(r db.Reader, proposal *Proposal) error {
	candidates, err := r.UnconfirmedWithFingerprint(proposal.Post.WorkspaceID, proposal.Post.Fingerprint)
	if err != nil {
		return err
	}
	same, err := samePosts(r, proposal, candidates)
	if err != nil || len(same) == 0 {
		return err
	}
	return mayBePublic(same[0].ID)
}

func mayBePublic(id string) error {
	return fault.New(fault.Conflict, "Post %s has the same content and is unconfirmed: it may already be public, so it cannot be repeated. "+
		"A person must check the account and run: postern posts settle %s", id, id)
}

// refuseSecondCopy keeps a cancelled or failed post out of the queue once another has taken its place.
func (s *Posts) refuseSecondCopy(r db.Reader, caller access.Caller, proposal *Proposal, before db.Post) error {
	stopped := before.Status == db.Cancelled || before.Status == db.Failed
	if proposal.Draft || !stopped {
		return nil
	}
	twin, err := findTwin(r, caller, proposal)
	switch {
	case err != nil:
		return err
	case before.Status == db.Failed:
		return s.refuseReplaced(r, proposal, before.StoppedAt)
	case twin != nil && twin.CreatedAt >= before.StoppedAt:
		return fault.New(fault.Conflict, "Post %s, made since this one was cancelled, has the same content and about the same time, and %s. "+
			"Bringing this one back would post it twice.", twin.ID, State(twin.Status))
	}
	return nil
}

// refuseReplaced looks at all the time since the failure, for its alert may be acted on much later.
func (s *Posts) refuseReplaced(r db.Reader, proposal *Proposal, failedAt db.Time) error {
	same, err := samePostsDue(r, proposal, failedAt, proposal.Post.ScheduledAt.Add(twinWindow))
	if err != nil {
		return err
	}
	for _, twin := range same {
		plainDraft := twin.Status == db.Draft && !twin.NeedsApproval
		goesNowhere := twin.Status == db.Failed || plainDraft
		if goesNowhere && twin.SentAt == 0 {
			continue
		}
		progress, err := s.Progress(&twin)
		if err != nil {
			return err
		}
		madeSince := twin.CreatedAt >= failedAt
		retried := progress.Retries > 0
		if madeSince || retried {
			return fault.New(fault.Conflict, "Post %s, made or retried since this one failed, has the same content and %s. "+
				"Retrying would post it twice. If you want that, make a new post with its own idempotency_key.", twin.ID, State(twin.Status))
		}
	}
	return nil
}

// IsDuplicateOf reports whether two plans, neither of them stored, would be taken for one post.
func (p *Proposal) IsDuplicateOf(earlier *Proposal) bool {
	return p.sameAs(&earlier.Post) && p.IsDueWith(earlier)
}

// IsDueWith is the part of IsDuplicateOf that compares times.
func (p *Proposal) IsDueWith(earlier *Proposal) bool {
	if p.wantsSlot || earlier.wantsSlot {
		return p.wantsSlot == earlier.wantsSlot
	}
	return p.Post.ScheduledAt.Sub(earlier.Post.ScheduledAt).Abs() <= twinWindow
}
