package platforms

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"postern/internal/lib/duration"
)

// How long a part is tried for.
const (
	firstWait = time.Second
	maxWait   = 5 * time.Minute
	// RetryPeriod bounds passing refusals, look-ups that fail and waits for a verdict.
	RetryPeriod = 2 * duration.Day
	// commentRetryPeriod leaves time to send a comment again after a lost request.
	commentRetryPeriod = MaxFlight + 5*time.Minute
	// MaxHold bounds how long others' trouble keeps an account's later post back.
	MaxHold = 5 * time.Minute
	// maxProcessingTime bounds the network's work on media that is not yet public.
	maxProcessingTime = time.Hour
	maxInboxTime      = 7 * duration.Day
	leastWaits        = 8
	maxMisses         = 6
	maxRestarts       = 3
)

// backoff is the wait after a number of earlier waits: it doubles from a second to five minutes.
func backoff(waits int) time.Duration {
	return duration.Backoff(firstWait, maxWait, waits)
}

// judge decides what an error means for a part.
func judge(job *Job, e *Error) Outcome {
	state := job.state
	if !state.Sent.IsZero() && (e.Kind == Absent || e.Kind == Rejected) {
		if state.Receipt != nil {
			state.Restarts++
		}
		e = &Error{Kind: e.Kind, Message: strings.TrimSpace(state.UnknownReason + " " + e.Message), RetryAfter: e.RetryAfter}
		state.Sent, state.Receipt, state.UnknownReason = time.Time{}, nil, ""
	}
	if state.Sent.IsZero() {
		return judgeUnsent(job, e)
	}
	return judgeSent(job, e)
}

func judgeUnsent(job *Job, e *Error) Outcome {
	state := job.state
	failed := Outcome{Status: Failed, Kind: e.Kind, Message: e.Message}
	switch e.Kind {
	case Refused, Rejected, Reauth, Expired:
		return failed
	case Stale:
		state.Steps, state.Pending = nil, time.Time{}
		state.Restarts++
	case Pending:
		if state.Pending.IsZero() {
			state.Pending = time.Now()
		}
		if time.Since(state.Pending) >= maxProcessingTime {
			failed.Message += fmt.Sprintf(" It was still not ready after %s.", duration.Format(maxProcessingTime))
			return failed
		}
	case Unknown, Throttled, Busy, Absent, Unseen:
	}
	if state.Restarts > maxRestarts || exhausted(job, e) {
		return failed
	}
	outcome := wait(job, e)
	outcome.HoldsQueue = holdsQueue(job, outcome)
	return outcome
}

// holdsQueue keeps an account's order through a rate limit or a short outage.
// One post's long trouble does not starve the rest.
func holdsQueue(job *Job, waiting Outcome) bool {
	if waiting.Kind == Throttled {
		return true
	}
	return waiting.Kind != Pending && time.Since(job.state.Since)+waiting.Wait <= MaxHold
}

func judgeSent(job *Job, e *Error) Outcome {
	state := job.state
	if state.Receipt != nil && state.Receipt.HandedOver {
		return handedOver(job)
	}
	if e.Kind == Unseen {
		state.Misses++
	}
	cannotAsk := e.Kind == Refused || e.Kind == Reauth || e.Kind == Expired || e.Kind == Stale
	if !cannotAsk && state.Misses < maxMisses && !exhausted(job, e) {
		outcome := wait(job, e)
		if job.missed && e.RetryAfter == 0 {
			outcome.Wait = min(outcome.Wait, job.underWay)
		}
		outcome.HoldsQueue = job.repeats && holdsQueue(job, outcome)
		return outcome
	}
	doubt := cmp.Or(state.UnknownReason, "Postern stopped while the request was under way.")
	if state.Receipt != nil {
		doubt = job.Network.Label + " took it but gave no verdict."
	}
	return unconfirmed(doubt, e.Kind, e.Message)
}

func unconfirmed(doubt string, kind Kind, finding string) Outcome {
	return Outcome{Status: Unconfirmed, Kind: kind, Message: doubt + " " + finding + " It may be public, so it was not sent again."}
}

func exhausted(job *Job, e *Error) bool {
	limit := RetryPeriod
	if job.Comment {
		limit = commentRetryPeriod
	}
	// The time may have gone in a pause or an outage of ours, so a few tries are owed in any case.
	return e.RetryAfter > limit || time.Since(job.state.Since)+e.RetryAfter > limit && job.state.Waits >= leastWaits
}

// Waits double only while they are for the same step.
func wait(job *Job, e *Error) Outcome {
	state := job.state
	if step := job.run.Progress.Step; step != state.WaitsAt {
		state.WaitsAt, state.Waits = step, 0
	}
	state.Waits++
	// Each restart brings a look-up forward, and a wait that was cut short must not double the next.
	doubled := min(backoff(state.Waits-1), time.Since(state.Since).Abs()+firstWait)
	return Outcome{Status: Waiting, Kind: e.Kind, Message: e.Message, Wait: cmp.Or(e.RetryAfter, doubled)}
}

func handedOver(job *Job) Outcome {
	outcome := Outcome{Status: HandedOver}
	if time.Since(job.state.Sent) < maxInboxTime {
		outcome.Wait = backoff(job.state.Waits)
		job.state.Waits++
	}
	return outcome
}
