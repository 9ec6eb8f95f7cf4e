package db

import (
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

// standAs puts a post in a status, whatever it was in.
func standAs(post *Post, status Status) {
	post.Status, post.CancelledFrom, post.StoppedAt = Processing, "", 0
	if err := post.MoveTo(status, nextFor(status)); err != nil {
		panic(err)
	}
}

func nextFor(status Status) Time {
	if status.Queued() {
		return Now()
	}
	return 0
}

// withAccount opens a store that has the workspace "w" and its account "a".
func withAccount(t *testing.T) *Store {
	t.Helper()
	store := openForTest(t)
	mustWrite(t, store, func(tx *Tx) error { return Put(tx, Workspace{ID: "w", Name: "w"}) })
	mustWrite(t, store, func(tx *Tx) error { return Put(tx, Account{ID: "a", WorkspaceID: "w"}) })
	return store
}

func mustWrite(t *testing.T, store *Store, change func(*Tx) error) {
	t.Helper()
	if err := store.Write(change); err != nil {
		t.Fatal(err)
	}
}

func newPost(status Status) *Post {
	post := &Post{ID: NewID(), WorkspaceID: "w", AccountID: "a"}
	standAs(post, status)
	return post
}

func TestWhatIsPublicIsNeverQueuedAgain(t *testing.T) {
	for from, allowed := range map[Status][]Status{Posted: {Posted, Removed}, Removed: {Removed}} {
		for _, to := range Statuses {
			post := newPost(from)
			err := post.MoveTo(to, nextFor(to))
			if (err == nil) != slices.Contains(allowed, to) || err != nil && post.Status != from {
				t.Errorf("%s to %s: %v, and it is %s", from, to, err, post.Status)
			}
		}
	}
}

func TestOnlyAQueuedPostStartsToBeSent(t *testing.T) {
	for _, from := range []Status{Draft, Cancelled, Failed, Unconfirmed} {
		if newPost(from).MoveTo(Processing, Now()) == nil {
			t.Errorf("a %s post went past the queue", from)
		}
	}
	if newPost(Draft).MoveTo(Scheduled, 0) == nil || newPost(Scheduled).MoveTo(Cancelled, Now()) == nil {
		t.Error("a move took a time that contradicts its status")
	}
}

func TestACancellationKeepsItsTimeAndOrigin(t *testing.T) {
	for from, want := range map[Status]Status{Draft: Draft, Scheduled: Scheduled, Processing: Scheduled} {
		post := newPost(from)
		first := post.MoveTo(Cancelled, 0)
		post.StoppedAt = 7
		again := post.MoveTo(Cancelled, 0)
		if first != nil || again != nil || post.CancelledFrom != want || post.StoppedAt != 7 {
			t.Errorf("from %s: %v, %v, %+v", from, first, again, post)
		}
	}
}

func TestTheSchemaTakesWhateverMovesMake(t *testing.T) {
	random, made := rand.New(rand.NewPCG(3, 4)), map[[2]Status]bool{}
	mustWrite(t, withAccount(t), func(tx *Tx) error {
		for range 600 {
			post := newPost(Statuses[random.IntN(len(Statuses))])
			if err := tx.AddPost(post); err != nil {
				return err
			}
			for range 4 {
				from, to := post.Status, Statuses[random.IntN(len(Statuses))]
				post.HoldsQueue = from == Processing
				post.CancelledByPerson = from == Cancelled || from == Failed
				if post.MoveTo(to, nextFor(to)) != nil {
					continue
				}
				made[[2]Status{from, to}] = true
				if err := tx.SavePost(post); err != nil {
					return err
				}
			}
		}
		return nil
	})
	for _, from := range Statuses {
		for _, to := range moves[from] {
			if !made[[2]Status{from, to}] {
				t.Errorf("%s to %s was never made", from, to)
			}
		}
	}
}

func TestTheSchemaRefusesARowThatContradictsItself(t *testing.T) {
	store := withAccount(t)
	for status, changes := range map[Status][]string{
		Scheduled:  {"status = 'sent'", "next_at = 0", "holds_queue = 1", "cancelled_by_person = 1", "stopped_at = 1"},
		Processing: {"next_at = 0", "cancelled_from = 'draft'"},
		Draft:      {"next_at = 1"},
		Posted:     {"next_at = 1", "holds_queue = 1"},
		Removed:    {"next_at = 1"},
		Failed:     {"next_at = 1", "stopped_at = 0", "cancelled_from = 'draft'"},
		Cancelled:  {"next_at = 1", "stopped_at = 0", "cancelled_from = ''", "cancelled_from = 'posted'"},
	} {
		post := newPost(status)
		mustWrite(t, store, func(tx *Tx) error { return tx.AddPost(post) })
		for _, change := range changes {
			err := store.Write(func(tx *Tx) error { return tx.exec(`UPDATE posts SET `+change+` WHERE id = ?`, post.ID) })
			if err == nil || !strings.Contains(err.Error(), "status_fits") {
				t.Errorf("a %s post with %s: %v", status, change, err)
			}
		}
	}
}

func TestAWaitKeepsItsLengthWhenTheClockIsSetBack(t *testing.T) {
	store, hourAhead := withAccount(t), Now().Add(time.Hour)
	retrying, scheduled, limited := newPost(Processing), newPost(Scheduled), newPost(Processing)
	retrying.CreatedAt, retrying.NextAt = hourAhead, hourAhead.Add(8*time.Second)
	scheduled.CreatedAt, scheduled.NextAt = hourAhead, hourAhead.Add(time.Minute)
	limited.CreatedAt, limited.NextAt = Now(), hourAhead
	for _, post := range []*Post{retrying, scheduled, limited} {
		mustWrite(t, store, func(tx *Tx) error { return tx.AddPost(post) })
	}
	mustWrite(t, store, (*Tx).RestartWaits)
	if got, _ := store.Post(retrying.Scope(), retrying.ID); got.UpdatedAt > Now() || got.NextAt.Sub(got.UpdatedAt) != 8*time.Second {
		t.Errorf("the wait runs from %s to %s", got.UpdatedAt, got.NextAt)
	}
	for _, post := range []*Post{scheduled, limited} {
		if got, _ := store.Post(post.Scope(), post.ID); got.NextAt != post.NextAt {
			t.Errorf("a %s post moved from %s to %s", post.Status, post.NextAt, got.NextAt)
		}
	}
}

func TestAnAttemptThatFailsIsUndoneAlone(t *testing.T) {
	store, refusal := withAccount(t), errors.New("refused")
	posts, told := []*Post{newPost(Draft), newPost(Draft), newPost(Draft)}, map[int]bool{}
	mustWrite(t, store, func(tx *Tx) error {
		for i, ending := range []error{nil, refusal, nil} {
			err := tx.Attempt(func() error {
				tx.AfterCommit(func() { told[i] = true })
				return errors.Join(tx.Attempt(func() error { return tx.AddPost(posts[i]) }), ending)
			})
			if !errors.Is(err, ending) {
				t.Errorf("attempt %d: %v", i, err)
			}
		}
		return nil
	})
	for i, kept := range []bool{true, false, true} {
		if _, err := store.Post(posts[i].Scope(), posts[i].ID); (err == nil) != kept || told[i] != kept {
			t.Errorf("post %d: look-up %v, AfterCommit %v", i, err, told[i])
		}
	}
	err := store.Write(func(tx *Tx) error {
		_ = tx.Attempt(func() error { return tx.AddPost(posts[0]) })
		return nil
	})
	if err == nil {
		t.Error("a write went on after the database had failed")
	}
}

func TestAMigrationThatWasSkippedIsReported(t *testing.T) {
	path := t.TempDir() + "/postern.db"
	store, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	mustWrite(t, store, func(tx *Tx) error { return tx.exec(`DELETE FROM goose_db_version WHERE version_id = 5`) })
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "missing") {
		t.Errorf("Open: %v", err)
	}
}
