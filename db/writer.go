package db

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"postern/internal/lib/duration"
)

// Tx is the writer's transaction. Its reads see every earlier write, in any
// process, and nothing changes under it.
type Tx struct {
	Reader
	undo
	answers answers
	current *write
	// broken is why a statement of the current write failed. No later one runs.
	broken error
}

func newTx(source preparer) *Tx {
	tx := &Tx{answers: answers{}}
	tx.Reader = Reader{statements: &statements{source: source}, tx: tx}
	return tx
}

// AfterCommit has Write call do once this change is on disk, and not if it fails.
func (tx *Tx) AfterCommit(do func()) { tx.current.after = append(tx.current.after, do) }

type write struct {
	change func(*Tx) error
	after  []func()
	err    error
	done   chan struct{}
}

type writer struct {
	database *sql.DB
	conn     *sql.Conn
	tx       *Tx
	queue    chan *write
	closing  chan struct{}
	closed   chan struct{}
	// commitDelay is a time.Duration.
	commitDelay atomic.Int64
	// busy means that the last commit showed the process to be under load.
	busy atomic.Bool
}

// Write runs change in a transaction and returns once it is on disk. If
// change fails, what it did is undone, and only that. It runs on the writer's
// goroutine, so it must not wait for a network or call Write.
func (s *Store) Write(change func(*Tx) error) error {
	pending := &write{change: change, done: make(chan struct{})}
	select {
	case s.writer.queue <- pending:
	case <-s.writer.closing:
		return errors.New("the database is closed")
	}
	if <-pending.done; pending.err != nil {
		return pending.err
	}
	for _, do := range pending.after {
		do()
	}
	return nil
}

func (w *writer) run() {
	defer close(w.closed)
	var batch []*write
	for {
		select {
		case first := <-w.queue:
			last := len(batch)
			batch = w.gather(append(batch[:0], first), last)
		case <-w.closing:
			return
		}
		w.busy.Store(len(batch) >= busyBatch)
		err := w.commit(batch)
		for _, pending := range batch {
			// A refusal may rest on a write that was then lost with the rest.
			if err != nil {
				pending.err = err
			}
			close(pending.done)
		}
		clear(batch)
	}
}

func (w *writer) commit(batch []*write) (err error) {
	if err := w.control("BEGIN IMMEDIATE"); err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = w.control("ROLLBACK") // SQLite may have rolled back already
		}
	}()
	for _, pending := range batch {
		if err := w.tx.perform(pending); err != nil {
			return err
		}
	}
	if err := w.tx.storeFinished(); err != nil {
		return err
	}
	return w.control("COMMIT")
}

// control begins or ends a transaction, whatever failed before it.
func (w *writer) control(statement string) error {
	w.tx.broken = nil
	w.tx.undo = undo{}
	return w.tx.exec(statement)
}

func (w *writer) close() error {
	close(w.closing)
	<-w.closed
	return errors.Join(w.tx.statements.close(), w.conn.Close(), w.database.Close())
}

// WriteWithRetry is Write for a fact that exists only in memory, such as a network's
// receipt or a rotated token. While the database fails, as on a full disk, it
// tries again until ctx ends.
func (s *Store) WriteWithRetry(ctx context.Context, change func(*Tx) error) error {
	for {
		err := s.Write(change)
		if !IsTransient(err) || !duration.Sleep(ctx, time.Second) {
			return err
		}
	}
}

// IsTransient reports a failure of the disk or the lock, which a later try may not meet.
func IsTransient(err error) bool {
	return hasCode(err, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_BUSY)
}

// mayEndTransaction reports a failure after which SQLite may have rolled everything back.
func mayEndTransaction(err error) bool {
	return IsTransient(err) || hasCode(err, sqlite3.SQLITE_NOMEM, sqlite3.SQLITE_INTERRUPT)
}

// Damaged reports an error that says the file is no sound database.
func Damaged(err error) bool { return hasCode(err, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) }

func hasCode(err error, codes ...int) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && slices.Contains(codes, failure.Code()&0xff)
}
