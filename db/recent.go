package db

import (
	"runtime"
	"sync"
)

// memo keeps the rows that nearly every call reads: keys, open sessions, and accounts with their slots.
// Triggers change one of the folder's revisions whenever one of them changes.
type memo struct {
	revisions
	// rows holds only what exists, so it is bounded by those tables.
	rows sync.Map
}

// Sessions have a revision of their own: the end of one empties the memo, but the settings need not be read again.
type revisions struct{ Revision, SessionsRevision int64 }

// look is one reading of the revisions. Looks are numbered in the order in which they began.
type look struct {
	number int64
	memo   *memo
}

// Recent returns a reader for one call. For the price of at most one small query, it
// answers from memory whatever has not changed since an earlier call read it.
func (s *Store) Recent() (_ Reader, err error) {
	earlierLooks := s.looks.Load()
	if s.writer.busy.Load() {
		// The calls that have arrived meanwhile get this far too, and then share one look.
		runtime.Gosched()
	}
	// A look that began after this call did has seen every change that came before the call.
	latest := s.latestLook.Load()
	if latest == nil || latest.number <= earlierLooks {
		if latest, err = s.lookAgain(latest); err != nil {
			return s.Reader, err
		}
	}
	return Reader{statements: s.statements, memo: latest.memo}, nil
}

func (s *Store) lookAgain(last *look) (*look, error) {
	next := &look{number: s.looks.Add(1)}
	present, err := s.revisions()
	if err != nil {
		return nil, err
	}
	if last != nil && last.memo.revisions == present {
		next.memo = last.memo
	} else {
		next.memo = &memo{revisions: present}
	}
	s.latestLook.Store(next)
	return next, nil
}

// Revision changes whenever a setting, workspace, key, account or slot does.
func (r Reader) Revision() (int64, error) {
	present, err := r.revisions()
	return present.Revision, err
}

func (r Reader) revisions() (revisions, error) {
	if r.memo != nil {
		return r.memo.revisions, nil
	}
	return one[revisions](r, `SELECT revision, sessions_revision FROM folder`)
}

type memoKey struct{ table, id string }

// remembered is read, unless a reader from Recent has its result already. The result must not be changed.
func remembered[T any](r Reader, key memoKey, read func() (T, error)) (T, error) {
	if r.memo == nil {
		return read()
	}
	if kept, found := r.memo.rows.Load(key); found {
		return kept.(T), nil
	}
	result, err := read()
	if err == nil {
		r.memo.rows.Store(key, result)
	}
	return result, err
}
