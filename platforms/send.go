package platforms

import (
	"context"
	"strings"
	"time"
)

const (
	// A request that publishes gets this long to finish once the process is told to stop.
	stopGrace = 10 * time.Second
	// MaxFlight is how long after it was given up a request may still reach
	// the network, through a proxy or a queue. Until then a miss proves nothing.
	MaxFlight = 10 * time.Minute
)

// deliver returns nil once the network has accepted the part. It makes one try at most.
func (r *Run) deliver(ctx context.Context, job *Job, delivery Delivery) error {
	firstTry := job.state.Sent.IsZero()
	if firstTry {
		if err := r.send(ctx, job, delivery); err != nil {
			return err
		}
	}
	if job.state.Receipt != nil {
		return nil
	}
	err := r.find(ctx, job, delivery)
	job.repeats = job.missed && delivery.Repeatable
	if job.repeats && !firstTry && r.unsaved == nil {
		return r.repeat(ctx, job, delivery, err)
	}
	return err
}

// send returns nil when the part is accepted, and also when it may have been.
// After any other error the part is in just as much doubt as it was before.
func (r *Run) send(ctx context.Context, job *Job, delivery Delivery) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	state := job.state
	earlier, left := state.Sent, false
	r.Progress.Step = "send"
	gate := &Gate{
		Leave: func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			state.Sent, state.Misses = time.Now(), 0
			r.unsaved = r.Recorder.Permit(r.Progress)
			left = r.unsaved == nil
			return r.unsaved
		},
		TurnedBack: func() error {
			state.Sent, left = earlier, false
			return r.save()
		},
	}
	sending, abandon := context.WithCancel(context.WithoutCancel(ctx))
	defer abandon()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, abandon) })()

	receipt, err := delivery.Send(Publishing(sending, gate))
	r.Reply = gate.reply
	switch {
	case err == nil:
		state.Receipt, state.Waits = &receipt, 0
	case left && KindOf(err) == Unknown:
		state.UnknownReason = r.Session.Scrub(err.Error())
		state.GivenUp = time.Now()
	default:
		state.Sent = earlier
		return err
	}
	return nil
}

// find looks for a part that is in doubt. It passes Absent on only once no request can still arrive.
func (r *Run) find(ctx context.Context, job *Job, delivery Delivery) error {
	r.Progress.Step = "look up"
	if delivery.Find == nil {
		return Errorf(Refused, "%s offers no way to look it up.", r.Session.Network.Label)
	}
	// Taken first, since a request can arrive while the look-up is being answered.
	job.underWay = job.state.flightLeft()
	receipt, err := delivery.Find(ctx)
	if err == nil {
		job.state.Receipt, job.state.Waits = &receipt, 0
		return nil
	}
	miss := classify(err)
	switch {
	case miss.Kind != Absent || miss.Answered:
		return err
	case job.underWay == 0:
		return miss.After(firstWait)
	}
	job.missed = true
	message := strings.TrimSpace(job.state.UnknownReason + " " + miss.Message)
	return Errorf(Busy, "%s The request may still arrive, so Postern keeps looking.", message)
}

// repeat sends a part again while its last request may still arrive. The part
// stays in doubt whatever stops this try, which says nothing of the other.
func (r *Run) repeat(ctx context.Context, job *Job, delivery Delivery, miss error) error {
	err := r.send(ctx, job, delivery)
	r.Progress.Step = "look up"
	if r.unsaved != nil {
		// A pause is waited out like the doubt itself. A failure to save is met again with the outcome.
		r.unsaved = nil
		return miss
	}
	switch {
	case err == nil && job.state.Receipt != nil:
		return nil
	case err == nil:
		return r.find(ctx, job, delivery)
	}
	failure := classify(err)
	if failure.Kind == Throttled || failure.Kind == Busy {
		return failure
	}
	// Another try would meet the same answer, which stands once the doubt has ended.
	return Errorf(Busy, "%s An earlier request may still arrive, so Postern keeps looking.", failure.Message).After(job.underWay)
}
