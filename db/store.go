// Package db is all of Postern's SQL: a pool of readers, and one writer that
// commits whatever is waiting as one transaction.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"

	"github.com/pressly/goose/v3"
	"modernc.org/sqlite"

	"postern/internal/lib/fault"
	"postern/migrations"
)

// Store is an open database.
type Store struct {
	Reader
	readers *sql.DB
	writer  *writer
	// looks counts the readings of the revisions that Recent has begun.
	looks      atomic.Int64
	latestLook atomic.Pointer[look]
}

// Open opens or creates the database. The caller keeps other processes from doing the same meanwhile.
func Open(ctx context.Context, path string) (*Store, error) {
	writing, err := openWriting(ctx, path, false)
	if err != nil {
		return nil, err
	}
	readers, err := sql.Open("sqlite", address(path, "query_only(ON)", "temp_store(MEMORY)"))
	if err != nil {
		return nil, errors.Join(err, writing.Close())
	}
	poolSize := min(2*runtime.GOMAXPROCS(0), 8)
	readers.SetMaxOpenConns(poolSize)
	readers.SetMaxIdleConns(poolSize)
	conn, err := writing.Conn(ctx)
	if err != nil {
		return nil, errors.Join(err, writing.Close(), readers.Close())
	}
	writer := &writer{
		database: writing, conn: conn, tx: newTx(conn),
		queue: make(chan *write), closing: make(chan struct{}), closed: make(chan struct{}),
	}
	go writer.run()
	return &Store{Reader: Reader{statements: &statements{source: readers}}, readers: readers, writer: writer}, nil
}

// openWriting connects to a database, once it has the present schema.
func openWriting(ctx context.Context, path string, upgrade bool) (*sql.DB, error) {
	// As durable as fsync, but it does not wait for the file's timestamps. Systems without it keep their own sync.
	_, _ = sqlite.Fdatasync(true)
	writing, err := sql.Open("sqlite", address(path, "journal_mode(WAL)", "synchronous(FULL)", "foreign_keys(ON)", "temp_store(MEMORY)",
		// With a checkpoint every 40 MB and not 4, a page that changes often is copied less often.
		"wal_autocheckpoint(10000)", "journal_size_limit(50331648)"))
	if err != nil {
		return nil, err
	}
	writing.SetMaxOpenConns(1)
	if err := migrate(ctx, writing, upgrade); err != nil {
		return nil, errors.Join(err, writing.Close())
	}
	return writing, nil
}

func address(path string, pragmas ...string) string {
	query := url.Values{"_busy_timeout": {"15000"}, "_txlock": {"immediate"}, "_pragma": pragmas}
	// A Windows path needs the leading slash too.
	file := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: query.Encode()}
	return file.String()
}

// ErrOutdated is what Open gives for a database that needs Upgrade.
var ErrOutdated = errors.New("the database has an older schema")

func migrate(ctx context.Context, database *sql.DB, upgrade bool) error {
	provider, err := goose.NewProvider(goose.DialectSQLite3, database, migrations.Files)
	if err != nil {
		return err
	}
	current, known, err := provider.GetVersions(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("read the schema version: %w", err)
	case current > known:
		return fault.New(fault.Conflict,
			"The database is from a newer Postern (schema %d; this one knows %d). Nothing was changed. Run the newer version.",
			current, known)
	case current == known:
		// This fails if a migration with a lower number was never applied.
		_, err := provider.HasPending(ctx)
		return err
	case current > 0 && !upgrade:
		return ErrOutdated
	}
	_, err = provider.Up(ctx)
	return err
}

// Upgrade brings a database's schema up to date. Nothing else may have it open.
func Upgrade(ctx context.Context, path string) error {
	writing, err := openWriting(ctx, path, true)
	if err != nil {
		return err
	}
	return writing.Close()
}

// Close waits for the writes that are under way.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.close())
}
