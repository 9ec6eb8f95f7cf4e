package posts

import (
	"context"
	"errors"
	"strings"

	"postern/db"
	"postern/internal/lib/fault"
	"postern/internal/service/access"
	"postern/platforms"
)

// attending is one attended post on its way, and the platforms.Recorder of its run.
type attending struct {
	*Posts
	ctx    context.Context
	caller access.Caller
	asked  Attended
	commit Commit
	// proposal is the post, or the earlier one that it duplicates.
	proposal *Proposal
	// asUnknown is the same post under UnknownAccount, which may be this account, if that has any posts.
	asUnknown *Proposal
	stored    bool
}

func (a *attending) send() (Published, error) {
	reader := a.Folder.Store.Reader
	proposal, err := a.proposeUnder(reader, a.asked.Session.Account.RemoteID)
	if err != nil {
		return Published{}, err
	}
	a.proposal = proposal
	if _, err = reader.AccountByRemoteID(proposal.Post.WorkspaceID, proposal.Post.Network, UnknownAccount); err == nil {
		a.asUnknown, err = a.proposeUnder(reader, UnknownAccount)
	}
	if err != nil && !errors.Is(err, db.ErrNotFound) {
		return Published{}, err
	}
	// Permit asks again. Asking now spares the network the preparing of a post that cannot go.
	if _, err := a.admit(reader); err != nil {
		return Published{}, err
	}
	content, _, err := a.resolve(reader, &proposal.Post)
	if err != nil {
		return Published{}, err
	}
	a.asked.addTo(&proposal.Post, &content)

	run := platforms.Run{Session: a.asked.Session, ID: proposal.Post.ID, Post: content, Progress: new(platforms.Progress), Recorder: a}
	outcome, err := run.Attend(a.ctx)
	if err != nil && !a.stored {
		return Published{}, err
	}
	if err != nil {
		// The network turned the first request back, and Permit refused a second.
		outcome = platforms.Outcome{Status: platforms.Failed, Kind: platforms.Refused, Message: stoppedBy(err), NothingPublished: true}
	}
	a.scrub(&outcome, run.Progress)
	if a.stored {
		a.record(outcome, run.Progress)
	}
	if outcome.Status != platforms.Posted {
		return Published{}, a.failure(outcome)
	}
	published := Published{Proposal: a.proposal, Receipt: run.Progress.Receipts()[0]}
	if run.Reply != nil {
		published.Reply = run.Reply.Body
	}
	return published, nil
}

// admit holds the post to the guard rails, and returns it as it is to be stored.
// After errDuplicate, a.proposal is the earlier post.
func (a *attending) admit(r db.Reader) (*Proposal, error) {
	if err := a.RefuseWaiting(r, a.caller); err != nil {
		return nil, err
	}
	// Admitting changes a proposal, so each try is of a copy.
	admitted := new(*a.proposal)
	admitted.Post.ScheduledAt = db.Now()
	candidates := []*Proposal{admitted}
	if a.asUnknown != nil {
		candidates = append(candidates, new(*a.asUnknown))
	}
	for _, candidate := range candidates {
		duplicate, err := admit(r, a.caller, candidate)
		if err != nil {
			return nil, err
		}
		if duplicate {
			a.proposal = candidate
			return nil, errDuplicate
		}
	}
	return admitted, nil
}

// Permit implements platforms.Recorder.
func (a *attending) Permit(progress *platforms.Progress) error {
	if a.ctx.Err() != nil {
		return errCallStopped()
	}
	if a.stored {
		return a.Folder.Store.Write(func(tx *db.Tx) error { return a.permitAgain(tx, progress) })
	}
	var admitted *Proposal
	err := a.commit(func(tx *db.Tx) (err error) {
		if admitted, err = a.admit(tx.Reader); err != nil {
			return err
		}
		if err := addStandIn(tx, admitted.Account); err != nil {
			return err
		}
		post := &admitted.Post
		post.Options = platforms.Options(post.Options).With(callOption, a.asked.Call)
		post.Attempts = 1
		post.Error = "Its request has left, and no reply is recorded. Unless that was a moment ago, Postern stopped before one came."
		if err := markLeaving(post); err != nil {
			return err
		}
		if err := a.putProgress(tx, post, progress); err != nil {
			return err
		}
		return tx.AddPost(post)
	})
	if err == nil {
		a.proposal = admitted
		a.stored = true
	}
	return err
}

func addStandIn(tx *db.Tx, account db.Account) error {
	stored, err := tx.AccountByRemoteID(account.WorkspaceID, account.Network, account.RemoteID)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return tx.PutAccount(account)
	case err == nil && stored.ID != account.ID:
		return fault.New(fault.Conflict, "The account was connected during the call. Nothing was published. Call again.")
	}
	return err
}

// permitAgain is for the request that follows the renewal of a rejected token.
func (a *attending) permitAgain(tx *db.Tx, progress *platforms.Progress) error {
	if err := a.allowAgain(tx.Reader, a.caller); err != nil {
		return err
	}
	post, err := tx.Post(a.proposal.Post.Scope(), a.proposal.Post.ID)
	if err != nil {
		return err
	}
	if post.Revision != a.proposal.Post.Revision {
		return fault.New(fault.Conflict, "A person settled the post meanwhile.")
	}
	if err := markLeaving(&post); err != nil {
		return err
	}
	return a.saveProgress(tx, &post, progress)
}

// markLeaving also sets the time at which the publisher is to give up on the call.
func markLeaving(post *db.Post) error {
	return post.MoveTo(db.Unconfirmed, db.Now().Add(maxCallTime))
}

// Save implements platforms.Recorder. No other process can resume the run, so only Permit's record and the outcome are kept.
func (a *attending) Save(*platforms.Progress) error { return nil }

// Recorded implements platforms.Recorder.
func (a *attending) Recorded(id string) (bool, error) {
	return a.Folder.Store.HasReceipt(a.proposal.Post.Network, id)
}

// Link implements platforms.Recorder.
func (a *attending) Link(*platforms.File) (string, error) {
	return "", platforms.Errorf(platforms.Refused, "A post that is sent at once takes its media by address.")
}

func (a *attending) scrub(outcome *platforms.Outcome, progress *platforms.Progress) {
	scrub := func(text string) string {
		if address := a.asked.Media.URL; address != "" {
			text = strings.ReplaceAll(text, address, "the media's address")
		}
		return a.asked.Scrub(text)
	}
	outcome.Message = scrub(outcome.Message)
	for i, warning := range progress.Warnings {
		progress.Warnings[i] = scrub(warning)
	}
	if receipt := progress.Parts[0].Receipt; receipt != nil {
		receipt.ID = scrub(receipt.ID)
		receipt.URL = scrub(receipt.URL)
	}
}

// record stores the outcome. The network's answer stands, and the caller must hear it, even if that fails.
func (a *attending) record(outcome platforms.Outcome, progress *platforms.Progress) {
	begun := a.proposal.Post
	if outcome.Status == platforms.Failed {
		progress.Rewind()
	}
	err := a.Folder.Store.WriteWithRetry(a.ctx, func(tx *db.Tx) error {
		post, err := tx.Post(begun.Scope(), begun.ID)
		if err != nil {
			return err
		}
		// Only a receipt knows better than a person who has settled the post meanwhile.
		settled := post.Status != db.Unconfirmed
		if post.Status == db.Removed || settled && outcome.Status != platforms.Posted {
			return nil
		}
		return a.endAttended(tx, post, progress, outcome)
	})
	if err != nil {
		a.Logger.Error("a post's outcome was not stored", "post_id", begun.ID, "error", err)
	}
}

// failure has the kind Unknown only if the post may be public.
func (a *attending) failure(outcome platforms.Outcome) error {
	if outcome.Status == platforms.Unconfirmed {
		return platforms.Errorf(platforms.Unknown, "%s Post %s is unconfirmed until a person settles it.", outcome.Message, a.proposal.Post.ID)
	}
	kind := outcome.Kind
	if kind == platforms.Unknown {
		kind = platforms.Busy
	}
	return platforms.Errorf(kind, "%s", outcome.Message).After(outcome.RetryAfter)
}
