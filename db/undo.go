package db

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
)

// A write can be undone alone, and so can each Attempt in it. That takes a savepoint, under which
// SQLite copies every page before changing it. But most calls read first, and then only add rows.
// So new rows are held back until the write has succeeded, and a savepoint is made only
// when a statement cannot wait for that.

// undo is the state of the write that is under way.
type undo struct {
	// depth counts the write and its open attempts. The outermost of them have savepoints, and saved counts those.
	depth, saved int
	// held has the statements that have not run yet. They all belong to the innermost.
	held []heldStatement
}

type heldStatement struct {
	query string
	args  []any
}

// hold is exec for a statement that can wait until the next read or change, and that changes no answer of AskOnce.
// Its arguments must be values, not pointers. Unless it is the first that is held, only a failing database may refuse it.
func (tx *Tx) hold(query string, args ...any) error {
	tx.held = append(tx.held, heldStatement{query, args})
	return tx.broken
}

// runHeld lets what follows see the held statements' rows.
func (tx *Tx) runHeld() error {
	if len(tx.held) == 0 {
		return nil
	}
	if err := tx.save(); err != nil {
		return err
	}
	_, err := tx.runHeldUnsaved()
	return err
}

func (tx *Tx) runHeldUnsaved() (succeeded int, err error) {
	defer tx.dropHeld()
	for i, statement := range tx.held {
		if _, err := tx.run(statement.query, statement.args...); err != nil {
			return i, err
		}
	}
	return len(tx.held), nil
}

func (tx *Tx) dropHeld() {
	clear(tx.held)
	tx.held = tx.held[:0]
}

// save makes the savepoints that are missing.
func (tx *Tx) save() error {
	for ; tx.saved < tx.depth; tx.saved++ {
		statement := "SAVEPOINT attempt"
		if tx.saved == 0 {
			statement = "SAVEPOINT call"
		}
		if _, err := tx.run(statement); err != nil {
			return err
		}
	}
	return nil
}

// leave ends the write or an attempt, and undoes it if it failed.
func (tx *Tx) leave(savepoint string, failed bool) error {
	if failed {
		tx.dropHeld()
		clear(tx.answers)
	}
	tx.depth--
	if tx.saved <= tx.depth {
		return nil
	}
	tx.saved = tx.depth
	if failed {
		if _, err := tx.run("ROLLBACK TO " + savepoint); err != nil {
			return err
		}
	}
	_, err := tx.run("RELEASE " + savepoint)
	return err
}

// Attempt runs part of a write. If that part fails, its changes and its AfterCommit
// calls are undone and the write can go on, unless the database itself failed.
func (tx *Tx) Attempt(part func() error) error {
	if err := cmp.Or(tx.broken, tx.runHeld()); err != nil {
		return err
	}
	kept := len(tx.current.after)
	tx.depth++
	failure := part()
	if failure != nil {
		tx.current.after = tx.current.after[:kept]
	}
	return cmp.Or(tx.leave("attempt", failure != nil), tx.broken, failure)
}

// perform runs a write and sets its err. It returns an error only if the whole transaction must be given up.
func (tx *Tx) perform(pending *write) error {
	tx.current = pending
	tx.depth = 1
	pending.err = tx.apply(pending.change)
	halfDone := false
	if pending.err == nil {
		var succeeded int
		succeeded, pending.err = tx.runHeldUnsaved()
		// SQLite undoes a statement that fails, but only a savepoint undoes those before it.
		halfDone = pending.err != nil && succeeded > 0 && tx.saved == 0
	}
	if halfDone || mayEndTransaction(tx.broken) {
		return tx.broken
	}
	tx.broken = nil
	// A panic leaves attempts open, and they end with the write.
	tx.depth = 1
	if err := tx.leave("call", pending.err != nil); err != nil {
		return errors.Join(pending.err, err)
	}
	return nil
}

func (tx *Tx) apply(change func(*Tx) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic in a write: %v\n%s", cause, debug.Stack())
		}
	}()
	err = change(tx)
	return cmp.Or(tx.broken, err)
}
