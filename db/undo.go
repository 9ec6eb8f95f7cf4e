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

// undo is the state of a transaction's writes.
type undo struct {
	// depth counts the levels that are open: the write that is under way, and its attempts.
	depth int
	// saved counts the levels that have a savepoint, from the write inwards.
	saved int
	// heldPost adds a new post. It and heldTail belong to the innermost level.
	heldPost *heldStatement
	heldTail tail
	// finished is the tail of the writes before this one. It is stored before any savepoint, so that no rollback takes it.
	finished tail
	// finishedErr is why that could not be stored, which fails those writes too.
	finishedErr error
}

type heldStatement struct {
	query string
	args  []any
}

func (tx *Tx) storeFinished() error {
	if tx.finished.isEmpty() {
		return nil
	}
	tx.finishedErr = tx.storeTail(&tx.finished)
	return tx.finishedErr
}

func (tx *Tx) storeHeldPost() error {
	post := tx.heldPost
	if post == nil {
		return nil
	}
	tx.heldPost = nil
	_, err := tx.run(post.query, post.args...)
	return err
}

// storeHeld lets what follows see the rows of the write that is under way.
func (tx *Tx) storeHeld() error {
	if tx.heldPost == nil && tx.heldTail.isEmpty() {
		return nil
	}
	if err := tx.makeSavepoints(); err != nil {
		return err
	}
	if err := tx.storeHeldPost(); err != nil {
		return err
	}
	return tx.storeTail(&tx.heldTail)
}

// catchUp stores whatever a query could find.
func (tx *Tx) catchUp(query *prepared) error {
	switch {
	case query.namesTail:
		return cmp.Or(tx.storeFinished(), tx.storeHeld())
	case query.namesPosts && tx.heldPost != nil:
		return tx.storeHeld()
	}
	return nil
}

func (tx *Tx) makeSavepoints() error {
	if err := tx.storeFinished(); err != nil {
		return err
	}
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
		tx.heldPost = nil
		tx.heldTail.reset()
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
	if err := cmp.Or(tx.broken, tx.storeHeld()); err != nil {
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
	if pending.err == nil {
		// This needs no savepoint: it is the last step that can fail, and SQLite undoes a statement that does.
		pending.err = tx.storeHeldPost()
	}
	if tx.finishedErr != nil {
		return tx.finishedErr
	}
	if mayEndTransaction(tx.broken) {
		return tx.broken
	}
	tx.broken = nil
	// A panic leaves attempts open, and they end with the write.
	tx.depth = 1
	if err := tx.leave("call", pending.err != nil); err != nil {
		return errors.Join(pending.err, err)
	}
	tx.finished.take(&tx.heldTail)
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
