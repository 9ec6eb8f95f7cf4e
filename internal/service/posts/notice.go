package posts

import (
	"cmp"

	"postern/db"
	"postern/internal/lib/duration"
	"postern/internal/service/accounts"
	"postern/platforms"
)

// NoticeRetention is how long a webhook's news is kept.
const NoticeRetention = 30 * duration.Day

// notice returns what the network's webhook has said of the part that awaits its verdict, or nil.
func (a *sending) notice() (*platforms.Notice, error) {
	part := a.progress.Unfinished()
	if part == nil || part.Receipt == nil {
		return nil, nil
	}
	stored, err := db.Find[db.Notice](a.Folder.Store.Reader, a.post.Network, part.Receipt.Ref)
	if err != nil {
		return nil, db.UnlessNotFound(err)
	}
	return new(noticeOf(stored)), nil
}

func noticeOf(stored db.Notice) platforms.Notice {
	return platforms.Notice{Ref: stored.Ref, ID: stored.RemoteID, Failure: stored.Failure}
}

// TakeNotice stores a webhook's news and acts on it. News of an unknown post is
// kept too, since it can outrun the reply that names the post.
func (s *Posts) TakeNotice(network string, notice platforms.Notice) error {
	if notice.Ref == "" {
		return nil
	}
	err := s.Folder.Store.Write(func(tx *db.Tx) error {
		return tx.AddNotice(db.Notice{Network: network, Ref: notice.Ref, RemoteID: notice.ID, Failure: notice.Failure})
	})
	if err != nil {
		return err
	}
	return s.ApplyNotices()
}

// ApplyNotices acts on the notices that their posts do not yet agree with. One
// that came in the middle of an attempt needs this done again after it.
func (s *Posts) ApplyNotices() error {
	if pending, err := s.Folder.Store.PendingNotices(); err != nil || len(pending) == 0 {
		return err
	}
	return s.Folder.Store.Write(func(tx *db.Tx) error {
		pending, err := tx.PendingNotices()
		for _, noticed := range pending {
			if err := s.applyNotice(tx, noticed); err != nil {
				return err
			}
		}
		return err
	})
}

func (s *Posts) applyNotice(tx *db.Tx, noticed db.NoticedPost) error {
	a, err := s.load(tx.Reader, noticed.WorkspaceID, noticed.PostID)
	if err != nil {
		return err
	}
	post := a.post
	// While the publisher has the post, only it may change it.
	if post.NextAt != 0 {
		tx.AfterCommit(s.Wake)
		return tx.MakePostDue(post.ID)
	}
	unsettled := post.Status == db.Unconfirmed || post.Status == db.HandedOver
	bringsID := noticed.Failure == "" && noticed.RemoteID != "" && noticed.RemoteID != post.RemoteID
	lackedID := post.Status == db.Posted && bringsID
	if unsettled || lackedID {
		if err := a.correct(tx, noticeOf(noticed.Notice)); err != nil {
			return err
		}
	}
	return tx.SettleNotice(noticed.Notice)
}

// correct gives a post that the publisher has finished with the notice's outcome.
func (a *sending) correct(tx *db.Tx, notice platforms.Notice) error {
	a.post.Revision++
	logStep(a.post, "webhook", "The network reported the outcome.")
	if notice.Failure != "" {
		a.progress.Rewind()
		return a.end(tx, platforms.FailedWhole(notice.Failure))
	}
	part := a.progress.Parts[0]
	receipt := a.Accounts.Networks.Find(a.post.Network).Noticed(accounts.Profile(a.account), a.post.MediaType == Video, notice)
	receipt.URL = cmp.Or(receipt.URL, part.Receipt.URL)
	*part = platforms.PartProgress{Started: part.Started, Sent: part.Sent, Receipt: &receipt, Done: true, MayBeRemoved: part.MayBeRemoved}
	a.progress.Step = ""
	if err := a.end(tx, platforms.Outcome{Status: platforms.Posted}); err != nil {
		return err
	}
	// One that was posted already may have had no id until now.
	return a.collectFigures(tx)
}
