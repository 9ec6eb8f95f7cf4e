package db

import "slices"

// Nearly every write ends with an audit row and adds to a few counters, and few read them.
// So the writes of a transaction leave those in its tail, where they are stored together.

// tailTables are all that a tail changes. A query that names one has the tail stored first.
var tailTables = []string{"audit", "usage", "holdings"}

// tail is what has been asked for and is not stored yet. Only a failing database can refuse any of it.
type tail struct {
	// auditRows has each row's values.
	auditRows [][]any
	additions []addition
}

// addition adds amounts to one row of counters. Its statement takes the key and then the amounts, and need not use all of either.
type addition struct {
	query   string
	key     [3]string
	amounts [3]int64
}

func (t *tail) isEmpty() bool { return len(t.auditRows) == 0 && len(t.additions) == 0 }

func (t *tail) reset() {
	clear(t.auditRows)
	t.auditRows = t.auditRows[:0]
	t.additions = t.additions[:0]
}

func (t *tail) add(more addition) {
	at := slices.IndexFunc(t.additions, func(a addition) bool { return a.query == more.query && a.key == more.key })
	if at < 0 {
		t.additions = append(t.additions, more)
		return
	}
	for i, amount := range more.amounts {
		t.additions[at].amounts[i] += amount
	}
}

// take moves a later tail to the end of this one.
func (t *tail) take(later *tail) {
	t.auditRows = append(t.auditRows, later.auditRows...)
	for _, more := range later.additions {
		t.add(more)
	}
	later.reset()
}

func (tx *Tx) storeTail(t *tail) error {
	defer t.reset()
	for _, row := range t.auditRows {
		if _, err := tx.run(auditTable.insertSQL, row...); err != nil {
			return err
		}
	}
	for _, a := range t.additions {
		if _, err := tx.run(a.query, a.key[0], a.key[1], a.key[2], a.amounts[0], a.amounts[1], a.amounts[2]); err != nil {
			return err
		}
	}
	return nil
}
