package db

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var errRefused = errors.New("refused")

// ledger makes random writes, and keeps the ids that they should leave behind.
type ledger struct {
	t      *testing.T
	random *rand.Rand
	ids    []string
}

func (l *ledger) check(r Reader, when string) {
	l.t.Helper()
	got, err := all[string](r, `SELECT id FROM posts UNION ALL SELECT request_id FROM audit
		UNION ALL SELECT id FROM workspaces WHERE id != 'w' ORDER BY 1`)
	if err != nil || !slices.Equal(got, l.ids) {
		l.t.Errorf("%s the rows are %v, want %v: %v", when, got, l.ids, err)
	}
}

func (l *ledger) step(tx *Tx, depth int) error {
	id := NewID()
	switch kind := l.random.IntN(13); {
	case kind < 3:
		l.ids = append(l.ids, id)
		return errors.Join(tx.CountUse("w", "2027-01", "tool"), tx.AddAuditRow(&AuditRow{RequestID: id}))
	case kind < 6:
		post := newPost(Scheduled)
		post.ChargedTo = "agent"
		l.ids = append(l.ids, post.ID)
		err := tx.AddPost(post)
		post.ID = "changed since"
		return err
	case kind == 6:
		l.ids = append(l.ids, id)
		return Put(tx, Workspace{ID: id, Name: id})
	case kind == 7:
		l.check(tx.Reader, "in a write")
	case kind == 9:
		usage, err := tx.Usage("w", "2027-01")
		if rows, _ := one[int](tx.Reader, `SELECT count(*) FROM audit`); err != nil || usage["tool"] != rows {
			l.t.Errorf("%d audit rows have the usage %v: %v", rows, usage, err)
		}
	case kind == 8:
		posts, _ := one[int64](tx.Reader, `SELECT count(*) FROM posts`)
		if held, err := tx.Holding("w", "agent"); err != nil || held.UnsentBytes != posts*postOverhead {
			l.t.Errorf("%d posts hold %d bytes: %v", posts, held.UnsentBytes, err)
		}
	case depth < 3:
		if err := tx.Attempt(func() error { return l.part(tx, depth+1) }); !errors.Is(err, errRefused) {
			return err
		}
	}
	return nil
}

// part is a write or an attempt, which may be refused or panic.
func (l *ledger) part(tx *Tx, depth int) error {
	before, succeeded := len(l.ids), false
	defer func() {
		if !succeeded {
			l.ids = l.ids[:before]
		}
	}()
	for range l.random.IntN(4) {
		if err := l.step(tx, depth); err != nil {
			return err
		}
	}
	switch ending := l.random.IntN(12); {
	case ending == 0:
		panic("broken")
	case ending < 4:
		return errRefused
	}
	succeeded = true
	return nil
}

// together commits changes as one transaction, and gives each one's error.
func together(store *Store, changes ...func(*Tx) error) (each []error, whole error) {
	var batch []*write
	for _, change := range changes {
		batch = append(batch, &write{change: change})
	}
	whole = store.writer.commit(batch)
	for _, pending := range batch {
		each = append(each, pending.err)
	}
	return each, whole
}

func TestOnlyWhatSucceededIsStored(t *testing.T) {
	l := &ledger{t: t, random: rand.New(rand.NewPCG(1, 2))}
	store := withAccount(t)
	change := func(tx *Tx) error { return l.part(tx, 0) }
	for round := 0; round < 100 && !t.Failed(); round++ {
		if _, err := together(store, slices.Repeat([]func(*Tx) error{change}, 6)...); err != nil {
			t.Fatal(err)
		}
		l.check(store.Reader, fmt.Sprint("after commit ", round))
	}
}

func TestTheTailsOfManyWritesAreStoredInOrder(t *testing.T) {
	store := withAccount(t)
	var changes []func(*Tx) error
	var want []string
	for i := range 5 {
		id, post := fmt.Sprint(i), newPost(Draft)
		post.ChargedTo = fmt.Sprint("agent ", i%2)
		want = append(want, id)
		changes = append(changes, func(tx *Tx) error {
			return errors.Join(tx.AddPost(post), tx.CountUse("w", "2027-01", post.ChargedTo), tx.AddAuditRow(&AuditRow{RequestID: id}))
		})
	}
	if _, err := together(store, changes...); err != nil {
		t.Fatal(err)
	}
	got, _ := all[string](store.Reader, `SELECT request_id FROM audit ORDER BY id`)
	usage, _ := store.Usage("w", "2027-01")
	held, _ := store.Holding("w", "agent 1")
	if !slices.Equal(got, want) || usage["agent 0"] != 3 || held.Drafts != 2 {
		t.Errorf("the audit rows are %v, the usage %v and the holding %+v", got, usage, held)
	}
}

// A query says by its tables' names which held rows it needs, and a view would hide those.
func TestTheSchemaHasNoViews(t *testing.T) {
	if views, err := all[string](openForTest(t).Reader, `SELECT name FROM sqlite_schema WHERE type = 'view'`); err != nil || len(views) > 0 {
		t.Errorf("the views are %v: %v", views, err)
	}
}

func TestAPostThatTheSchemaRefusesFailsOnlyItsOwnWrite(t *testing.T) {
	store := withAccount(t)
	first, last := newPost(Scheduled), newPost(Draft)
	adding := func(posts ...*Post) func(*Tx) error {
		return func(tx *Tx) (err error) {
			for _, post := range posts {
				err = errors.Join(err, tx.AddPost(post), tx.AddAuditRow(&AuditRow{RequestID: post.ID}))
			}
			return err
		}
	}
	each, err := together(store, adding(first), adding(first), adding(newPost(Draft), first), adding(last))
	if err != nil || each[0] != nil || each[1] == nil || each[2] == nil || each[3] != nil {
		t.Errorf("the writes gave %v, and the commit %v", each, err)
	}
	(&ledger{t: t, ids: []string{first.ID, first.ID, last.ID, last.ID}}).check(store.Reader, "afterwards")
}

func TestAPostIsNotStoredWithoutItsAuditRow(t *testing.T) {
	store := withAccount(t)
	mustWrite(t, store, func(tx *Tx) error {
		return tx.exec(`CREATE TRIGGER no_room BEFORE INSERT ON audit BEGIN SELECT RAISE(ABORT, 'no room'); END`)
	})
	err := store.Write(func(tx *Tx) error { return errors.Join(tx.AddPost(newPost(Scheduled)), tx.AddAuditRow(&AuditRow{})) })
	if err == nil {
		t.Error("the write succeeded")
	}
	(&ledger{t: t}).check(store.Reader, "afterwards")
}

func TestNothingIsStoredAfterAFullDiskEndedTheTransaction(t *testing.T) {
	store := withAccount(t)
	mustWrite(t, store, func(tx *Tx) error {
		pages, err := one[int](tx.Reader, `PRAGMA page_count`)
		return errors.Join(err, tx.exec(fmt.Sprint(`PRAGMA max_page_count = `, pages)))
	})
	small := func(tx *Tx) error { return tx.AddAuditRow(&AuditRow{}) }
	large := func(tx *Tx) error { return tx.AddAuditRow(&AuditRow{Outcome: string(make([]byte, 1<<20))}) }
	if _, err := together(store, small, large, small); !IsTransient(err) {
		t.Errorf("the commit gave %v", err)
	}
	(&ledger{t: t}).check(store.Reader, "afterwards")
}
