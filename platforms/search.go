package platforms

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"
)

// RestoreGap is the time between a backup and its restore, of which there is no
// record. The original Postern may have sent the post in that time.
type RestoreGap struct {
	// From is when the backup was made, or a copy's last sign of life.
	From time.Time `json:"from"`
	// Sent is set if a request that left before From was still in doubt then.
	Sent time.Time `json:"sent,omitzero"`
	// Copied is set if the folder was copied, not restored.
	Copied bool `json:"copied,omitempty"`
	// Due is when the original would have sent the post. It is zero if that time had not come by the restore.
	Due time.Time `json:"due,omitzero"`
	// Restored is when the restore was made, or a copy was resumed. The original's last request left before then.
	Restored time.Time `json:"restored,omitzero"`
}

// Earliest is the first moment at which the original can have sent what it did not record.
func (g *RestoreGap) Earliest() time.Time { return cmp.Or(g.Sent, g.From) }

// Origin says where the post came from, as the rest of a sentence that begins with "It".
func (g *RestoreGap) Origin() string {
	from := g.From.UTC().Format(time.RFC3339)
	if g.Copied {
		return "is in a copy of the data folder as of " + from
	}
	return "was restored from a backup of " + from
}

// Matches are the account's posts that have a part's content and reply to what it replies to.
type Matches struct {
	Candidates []Candidate
	// Certain means that the network has shown all that it has since Job.Since.
	Certain bool
	// Harmless means that nothing is ever published, so that no request can be under way.
	Harmless bool
	// Others are in the part's place in a thread but have other content, so one may be an edit of it.
	// They matter only if the list is Certain.
	Others []Candidate
}

// Add files a listed post by whether it has the part's content.
func (m *Matches) Add(post Candidate, same bool) {
	if same {
		m.Candidates = append(m.Candidates, post)
	} else {
		m.Others = append(m.Others, post)
	}
}

// SameWords compares texts as networks tidy them, whatever white space is between their words.
func SameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// A post that was not due waits this long for a search that keeps failing.
const searchRetryPeriod = 5 * time.Minute

// search looks for a restored part before anything is done to send it. The
// outcome is nil if the part is now to be sent.
func (r *Run) search(ctx context.Context, job *Job) (*Outcome, error) {
	gap := r.Progress.RestoreGap
	r.Progress.Step = "look up"
	if !gap.Due.IsZero() {
		job.flightLeft = min(max(0, time.Until(gap.Restored.Add(MaxFlight))), MaxFlight)
	}
	found, err := r.findRestored(ctx, job)
	if err == nil {
		if gap.Due.IsZero() {
			r.warn("It was found on %s after a restore, dated %s, so it was not sent again.", job.Network.Label,
				found.Created.UTC().Format(time.RFC3339))
		}
		// The original sent this part, so the next one counts as due too.
		gap.Due = found.Created
		job.end(found.Created, &found.Receipt)
		return &Outcome{Status: Posted}, nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	switch e := classify(err); {
	case e.Kind == Absent && job.flightLeft > 0:
		sender := "before the restore"
		if gap.Copied {
			sender = "the original data folder"
		}
		message := fmt.Sprintf("%s A request from %s may still arrive, so Postern will look again.", e.Message, sender)
		return &Outcome{Status: Waiting, Kind: Busy, Message: message, Wait: job.flightLeft}, nil
	case e.Kind == Absent: // proven, so it is sent below
	case e.Kind == Reauth || e.Kind == Expired:
		return &Outcome{Status: Failed, Kind: e.Kind, Message: e.Message}, nil
	case worthWaiting(job, e):
		outcome := wait(job, e)
		// Order matters here too: of posts with the same content, the earlier has the first claim.
		outcome.HoldsQueue = holdsQueue(job, outcome)
		return &outcome, nil
	case !gap.Due.IsZero():
		return new(r.Progress.GiveUpSearch(e.Message)), nil
	}
	r.Progress.RestoreGap = nil
	// A late or paused post is let through only to be searched for, so ask again before preparing it.
	return nil, r.Recorder.Permit(r.Progress)
}

// worthWaiting decides whether a search that failed is made again.
func worthWaiting(job *Job, e *Error) bool {
	if e.Kind == Refused || e.Kind == Ungranted || e.Kind == Unseen || exhausted(job, e) {
		return false
	}
	wasDue := !job.run.Progress.RestoreGap.Due.IsZero()
	couldNotSendEither := e.Kind == Busy
	failingBriefly := time.Since(job.state.TryingSince)+e.RetryAfter < searchRetryPeriod
	return wasDue || couldNotSendEither || failingBriefly
}

// findRestored takes the oldest match, so that posts with the same content each get their own.
func (r *Run) findRestored(ctx context.Context, job *Job) (Candidate, error) {
	label := job.Network.Label
	_, search := job.Network.sender(job.Placement)
	if search == nil {
		return Candidate{}, Errorf(Refused, "%s offers no way to look it up.", label)
	}
	matches, err := search(Essential(ctx), job)
	if err != nil {
		return Candidate{}, err
	}
	if matches.Harmless {
		job.flightLeft = 0
	}
	// Networks list the newest first, and some give times in whole seconds.
	slices.Reverse(matches.Candidates)
	slices.SortStableFunc(matches.Candidates, func(a, b Candidate) int { return a.Created.Compare(b.Created) })
	found, err := job.pick(matches.Candidates)
	switch {
	case err == nil && strings.TrimSpace(job.Title+job.Text) == "":
		return Candidate{}, Errorf(Unseen, "A post with no text cannot be told from the account's others.")
	case err != nil && KindOf(err) == Unseen && matches.Certain:
		return Candidate{}, r.judgeMiss(job, matches.Others)
	}
	return found, err
}

// judgeMiss is for a whole list that lacks the part. The part is absent, unless it may have been edited and then sent.
func (r *Run) judgeMiss(job *Job, others []Candidate) error {
	if due := r.Progress.RestoreGap.Due; !due.IsZero() {
		others = slices.DeleteFunc(others, func(other Candidate) bool { return other.Created.Before(due.Add(-ClockDifference)) })
		other, err := job.pick(others)
		if err == nil {
			return Errorf(Refused, "%s does not have this text, "+
				"but has a post from about its time or later that may be an edit of it: %s.", job.Network.Label, cmp.Or(other.URL, other.ID))
		}
		if KindOf(err) != Unseen {
			return err
		}
	}
	return Errorf(Absent, "%s does not have it.", job.Network.Label)
}

// GiveUpSearch leaves a restored post that was due unconfirmed, at its first part that is not known to be public.
func (p *Progress) GiveUpSearch(reason string) Outcome {
	p.Current().Sent = p.RestoreGap.Due
	cameDue := "came due before the restore"
	if p.RestoreGap.Copied {
		cameDue = "came due while the original could send it"
	}
	message := fmt.Sprintf("It %s, and %s. %s It may be public, so it was not sent again.", p.RestoreGap.Origin(), cameDue, reason)
	return Outcome{Status: Unconfirmed, Kind: Unseen, Message: message}
}
