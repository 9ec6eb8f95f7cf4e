package db

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"postern/internal/lib/plaintext"
)

// ErrNotFound is what a look-up of one row gives for none.
var ErrNotFound = errors.New("no such row")

// Reader runs queries, on the pool or in the writer's transaction. They take
// no context: each is bounded and local, and watching one costs a goroutine.
type Reader struct {
	statements *statements
	memo       *memo
	// tx is nil outside a transaction.
	tx *Tx
}

type preparer interface {
	PrepareContext(ctx context.Context, query string) (*sql.Stmt, error)
}

// statements prepares each query once.
type statements struct {
	source   preparer
	prepared sync.Map
	// searching lets one search of texts run at a time, so that slow ones never take every connection.
	searching sync.Mutex
}

// prepared also says which of the rows that a transaction holds back could matter to it. The schema has no views.
type prepared struct {
	*sql.Stmt
	namesPosts, namesTail bool
}

func (s *statements) get(query string) (*prepared, error) {
	if found, ok := s.prepared.Load(query); ok {
		return found.(*prepared), nil // only statements are stored
	}
	statement, err := s.source.PrepareContext(context.Background(), query)
	if err != nil {
		return nil, failed(query, err)
	}
	names := func(table string) bool { return strings.Contains(query, table) }
	made := &prepared{statement, names("posts"), slices.ContainsFunc(tailTables, names)}
	s.prepared.Store(query, made)
	return made, nil
}

func (s *statements) close() error {
	var err error
	for _, statement := range s.prepared.Range {
		err = errors.Join(err, statement.(*prepared).Close()) // only statements are stored
	}
	return err
}

func failed(query string, err error) error {
	if err == nil {
		return nil
	}
	start := plaintext.OneLine(query)
	return fmt.Errorf("database: %.40s: %w", start, err)
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.change(query, args...)
	return err
}

// change is exec that counts the rows affected.
func (tx *Tx) change(query string, args ...any) (int, error) {
	clear(tx.answers)
	if err := cmp.Or(tx.storeHeld(), tx.makeSavepoints()); err != nil {
		return 0, err
	}
	return tx.run(query, args...)
}

func (tx *Tx) run(query string, args ...any) (int, error) {
	// A failure can end the transaction, and a statement after it would commit alone.
	if tx.broken != nil {
		return 0, tx.broken
	}
	statement, err := tx.statements.get(query)
	if err != nil {
		tx.broken = err
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		tx.broken = failed(query, err)
		return 0, tx.broken
	}
	count, err := result.RowsAffected()
	return int(count), err
}

// one reads a query's first row.
func one[T any](r Reader, query string, args ...any) (T, error) {
	items, err := all[T](r, query, args...)
	if err != nil || len(items) == 0 {
		var none T
		return none, cmp.Or(err, ErrNotFound)
	}
	return items[0], nil
}

// prepare readies a query, and in a transaction the rows that it could find.
func (r Reader) prepare(query string) (*prepared, error) {
	statement, err := r.statements.get(query)
	if err == nil && r.tx != nil {
		err = r.tx.catchUp(statement)
	}
	return statement, err
}

// all reads each row into a T: a single value, or a struct whose fields are in the order of the query's columns.
func all[T any](r Reader, query string, args ...any) (_ []T, err error) {
	defer func() {
		if r.tx != nil && err != nil && mayEndTransaction(err) {
			r.tx.broken = err
		}
	}()
	statement, err := r.prepare(query)
	if err != nil {
		return nil, err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return nil, failed(query, err)
	}
	defer rows.Close()
	if !rows.Next() {
		return []T{}, failed(query, rows.Err())
	}
	var items []T
	item := new(T)
	targets := fields(item, columnsOf(reflect.TypeFor[T]()))
	for more := true; more; more = rows.Next() {
		*item = *new(T)
		if err := rows.Scan(targets...); err != nil {
			return nil, failed(query, err)
		}
		items = append(items, *item)
	}
	return items, failed(query, rows.Err())
}

// filter builds a WHERE clause from constant conditions.
type filter struct {
	sql  string
	args []any
}

func (f *filter) and(when bool, condition string, args ...any) {
	if when {
		f.sql += " AND " + condition
		f.args = append(f.args, args...)
	}
}

// UnlessNotFound is for a row that need not exist, or may have been deleted since it was listed.
func UnlessNotFound(err error) error {
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
