package db

import (
	"context"
	"database/sql"
	"errors"
)

// File is connections of its own to a database of any version, for work on the whole of it.
type File struct {
	Reader
	database *sql.DB
}

// OpenFile connects to a database that exists.
func OpenFile(path string) (*File, error) {
	database, err := sql.Open("sqlite", address(path, "synchronous(FULL)")+"&mode=rw")
	if err != nil {
		return nil, err
	}
	// The second serves look-ups while the first is reading through a table.
	database.SetMaxOpenConns(2)
	return &File{Reader{statements: &statements{source: database}}, database}, nil
}

// Close ends them.
func (f *File) Close() error { return errors.Join(f.statements.close(), f.database.Close()) }

func (f *File) exec(ctx context.Context, query string, args ...any) error {
	_, err := f.database.ExecContext(ctx, query, args...)
	return failed(query, err)
}

// CopyTo writes the database as it is at one moment. Writers do not wait for it.
func (f *File) CopyTo(ctx context.Context, path string) error {
	// A copy passes each page once, so it needs little cache. SQLite's allocator would keep a full one's 4 MB for good.
	return f.exec(ctx, `PRAGMA cache_size = 32; VACUUM INTO ?`, path)
}

// Compact rewrites the database, so that deleted rows are gone from the disk too. Writers wait for it.
func (f *File) Compact(ctx context.Context) error {
	replicated, err := f.WasReplicated()
	if err != nil {
		return err
	}
	// Litestream never stops reading the log, so emptying that would hold up every writer until the wait ran out.
	if replicated {
		return f.exec(ctx, `VACUUM; PRAGMA busy_timeout = 1000; PRAGMA wal_checkpoint(TRUNCATE)`)
	}
	return f.exec(ctx, `VACUUM; PRAGMA wal_checkpoint(TRUNCATE)`)
}

// CheckIntegrity reads every page and every reference, and describes the first that is wrong.
func (r Reader) CheckIntegrity() error {
	problems, err := all[string](r, `SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent FROM pragma_foreign_key_check LIMIT 1`)
	if err == nil && len(problems) > 0 {
		return errors.New(problems[0])
	}
	return err
}
