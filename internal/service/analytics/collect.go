// Package analytics collects and reports posts' views, likes, comments and shares.
package analytics

import (
	"cmp"
	"context"
	"errors"
	"time"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/lib/fault"
	"postern/internal/lib/phrase"
	"postern/internal/service/accounts"
	"postern/platforms"
)

const (
	// CollectFor is how long after publishing a post is read.
	CollectFor = 90 * duration.Day
	// Retention is how long after publishing its readings are kept.
	Retention = 400 * duration.Day

	firstRetry, maxRetry = 5 * time.Minute, 6 * time.Hour
)

// Analytics is the service.
type Analytics struct {
	Store    *db.Store
	Networks platforms.Networks
	Accounts *accounts.Accounts
}

func collectedSince() db.Time { return db.Now().Add(-CollectFor) }

// whyOff says why a network's figures are not read, or is "" if they are.
func (a Analytics) whyOff(network *platforms.Network) string {
	switch {
	case network == nil || network.Analytics == nil:
		return "This network gives no figures."
	case network.Analytics.Switch != "" && a.Accounts.Env.Setting(network.Analytics.Switch) != "on":
		return network.Label + " charges for reading figures, so that is off. To turn it on: postern settings set " + network.Analytics.Switch + " on"
	}
	return ""
}

// Due lists the accounts that Collect has something to do for.
func (a Analytics) Due() (due []db.Account, err error) {
	for _, network := range a.Networks {
		if a.whyOff(network) != "" || network.Analytics.Live {
			continue
		}
		accounts, err := a.Store.AccountsDueFigures(network.Name, collectedSince())
		if err != nil {
			return nil, err
		}
		due = append(due, accounts...)
	}
	return due, nil
}

// Collect reads one batch of the posts that are due, for an account that Due listed.
func (a Analytics) Collect(ctx context.Context, account db.Account) error {
	batch, err := a.Store.PostsDueFigures(account, collectedSince(), a.Networks.Find(account.Network).Analytics.Batch)
	if err != nil || len(batch) == 0 {
		return err
	}
	if _, err := a.read(ctx, account, batch); fault.As(err) == nil {
		return err
	}
	return nil
}

// read asks the network about one batch, and stores what it may. The result is
// by post id, and may be partial with an error. A fault is the network's doing.
func (a Analytics) read(ctx context.Context, account db.Account, batch []db.PostSummary) (map[string]db.DayFigures, error) {
	wait, err := a.Store.FiguresWait(account.ID)
	if err != nil {
		return nil, err
	}
	if wait.Until > db.Now() {
		return nil, fault.New(fault.Upstream, "%s", wait.Reason)
	}
	source := a.Networks.Find(account.Network).Analytics
	ids := make([]string, len(batch))
	for i, post := range batch {
		ids[i] = post.RemoteID
	}
	var figures map[string]platforms.Figures
	failure := a.Accounts.UseOptional(ctx, account, func(session *platforms.Session) (err error) {
		figures, err = source.Read(ctx, session, ids)
		return err
	})
	read := map[string]db.DayFigures{}
	for _, post := range batch {
		if totals, given := figures[post.RemoteID]; given {
			read[post.ID] = db.DayFigures{PostID: post.ID, Figures: db.Figures(totals), CollectedAt: db.Now()}
		}
	}
	refusal := fault.As(failure)
	err = a.Store.Write(func(tx *db.Tx) (err error) {
		if !source.Live {
			err = store(tx, batch, read, failure == nil)
		}
		switch {
		case failure == nil:
			return errors.Join(err, tx.EndFiguresWait(account.ID))
		case refusal == nil || refusal.Code != fault.Upstream || ctx.Err() != nil:
			return err
		}
		pause := cmp.Or(refusal.RetryAfter, min(firstRetry<<min(wait.Failures, 10), maxRetry))
		return errors.Join(err, tx.PutFiguresWait(account.ID, db.FiguresWait{Until: db.Now().Add(pause), Failures: wait.Failures + 1, Reason: refusal.For(phrase.Audience{Kind: phrase.Agent})}))
	})
	return read, cmp.Or(err, failure)
}

// In a whole answer, a post that is left out has no figures, as when it was deleted.
func store(tx *db.Tx, batch []db.PostSummary, read map[string]db.DayFigures, whole bool) (err error) {
	// Posts that fall due together fill their batches.
	tomorrow := db.At(time.Now().Truncate(duration.Day).Add(duration.Day))
	for _, post := range batch {
		metric, given := read[post.ID]
		if given {
			err = errors.Join(err, tx.PutDayFigures(metric))
		}
		if given || whole {
			err = errors.Join(err, tx.NoteAsked(post.ID, tomorrow))
		}
	}
	return err
}

// Sweep ends the collecting of old posts, and deletes the readings of older ones.
func (a Analytics) Sweep(ctx context.Context) error {
	return errors.Join(
		a.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepFiguresDue(collectedSince()) }),
		a.Store.Sweep(ctx, func(tx *db.Tx) (int, error) { return tx.SweepFigures(db.Now().Add(-Retention)) }),
	)
}
