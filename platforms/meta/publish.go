package meta

import (
	"context"
	"errors"
	"time"

	"postern/platforms"
)

// How long after a refusal a container that is still unpublished is believed.
const (
	pauseAfterRefusal = 30 * time.Second
	// A second container could make a second post, so a refusal that leads to one is doubted for longer.
	pauseBeforeRebuilding = 2 * time.Minute
)

const (
	// listingDelay is how long a published container's post is sought in the listing.
	listingDelay = 5 * time.Minute
	// A container that Instagram cannot find is tried for this long, and then made again.
	missingPatience = 2 * time.Minute
)

// A publishing request can be refused although its post is live. So a refusal
// is held, under this step's name, until the container shows that it was true.
const refusalStep = "check refusal"

type refusal struct {
	Kind    platforms.Kind
	Message string
	Until   time.Time
}

// send keeps the container's id in the receipt's Ref, as find does.
func (c Containers) send(ctx context.Context, id string, ready time.Time) (platforms.Receipt, error) {
	var post struct {
		ID    platforms.ID
		Issue string `json:"config_issue"`
	}
	reply, err := c.API.Do(ctx, platforms.Request{
		Path: Path(c.Job.Account.RemoteID, c.Publish),
		Body: platforms.Form(platforms.Values("creation_id", id)),
	}, &post)
	if failure, failed := errors.AsType[*platforms.Error](err); failed {
		if reply == nil || failure.Kind == platforms.Unknown || failure.Kind == platforms.Reauth {
			return platforms.Receipt{}, failure
		}
		if FaultOf(reply).Subcode == containerMissing && time.Since(ready) < missingPatience {
			failure.Kind = platforms.Busy
		}
		return platforms.Receipt{}, c.holdRefusal(failure)
	}
	receipt := platforms.Receipt{Ref: id}
	if post.Issue != "" {
		receipt.Warning = "The post is live but incomplete: " + c.Job.Network.Label + " reported " + post.Issue + ". Mend it in the app."
	}
	receipt.ID, err = Required(c.Job.Session, post.ID)
	return receipt, err
}

func (c Containers) holdRefusal(e *platforms.Error) error {
	// A save that fails ends the run by itself, and the container is read on resuming.
	_, _ = platforms.Step(c.Job, refusalStep, func() (refusal, error) {
		return refusal{e.Kind, e.Message, time.Now().Add(e.RetryAfter)}, nil
	})
	return platforms.Errorf(platforms.Unknown, "%s", e.Message)
}

// releaseRefusal returns a held refusal, once, after find has found the post absent.
func (c Containers) releaseRefusal() error {
	held, found := platforms.Stored[refusal](c.Job, refusalStep)
	if !found || !c.Job.Sent().IsZero() {
		return nil
	}
	c.Job.Forget(refusalStep)
	return platforms.Errorf(held.Kind, "%s", held.Message).After(time.Until(held.Until))
}

func (c Containers) find(ctx context.Context, id string) (platforms.Receipt, error) {
	state, _, err := c.status(ctx, id)
	if err != nil {
		return platforms.Receipt{}, err
	}
	label := c.Job.Network.Label
	switch state {
	case "PUBLISHED":
		receipt, err := c.published(ctx)
		receipt.Ref = id
		return receipt, err
	case "FINISHED", "ERROR", "EXPIRED":
	default:
		return platforms.Receipt{}, platforms.Errorf(platforms.Pending, "%s is still working on it.", label)
	}
	held, refused := platforms.Stored[refusal](c.Job, refusalStep)
	// Meta does not promise to publish a container only once, so a request with no answer is waited out.
	left := c.Job.FlightLeft()
	switch {
	case refused && held.Kind == platforms.Stale && !c.Job.Attended():
		left = pauseBeforeRebuilding - time.Since(c.Job.Sent())
	case refused:
		left = pauseAfterRefusal - time.Since(c.Job.Sent())
	}
	if left > 0 {
		return platforms.Receipt{}, platforms.Errorf(platforms.Pending, "%s has not published it so far.", label).After(min(left, pauseAfterRefusal))
	}
	if state != "FINISHED" {
		c.Job.Forget(awaitStep(wholePost))
	}
	absent := platforms.Errorf(platforms.Absent, "%s shows that it was not published.", label)
	absent.Answered = refused
	return platforms.Receipt{}, absent.After(time.Second)
}

// A container does not tell its post's id, but the post is live with or without one.
func (c Containers) published(ctx context.Context) (platforms.Receipt, error) {
	if c.Listing != nil {
		receipt, err := c.Listing.Find(ctx, c.Get, c.Job)
		if err == nil {
			return receipt, nil
		}
		worthWaiting := time.Since(c.Job.Sent()) < listingDelay && !IsRefused(err) && !c.Job.Attended()
		if worthWaiting {
			return receipt, platforms.Errorf(platforms.Pending, "The post is live, and its id is being looked up. %v", err)
		}
	}
	return platforms.Receipt{Warning: "The post is live, but " + c.Job.Network.Label + " did not tell its id, so it has no link or figures."}, nil
}
