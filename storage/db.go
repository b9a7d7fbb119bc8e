// Package storage keeps everything in one SQLite file. Each method that writes is one
// transaction, and has reached the disk when it returns. One that reads may make several
// queries. What a teacher reads takes a Scope, which is applied in SQL.
package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// FileName is the database's name in the data folder.
const FileName = "stalemate.db"

const readers = 4

const forWriting = "&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)&_pragma=secure_delete(1)&_txlock=immediate"

// ErrNotFound means that there is no such row, or none that this user may see.
var ErrNotFound = errors.New("not found")

// DB is an open database. It is safe for concurrent use, also beside other processes.
type DB struct {
	// Now is the clock. Tests replace it.
	Now func() time.Time

	writer, reader *sql.DB
	statements     sync.Map // of the reader, by text
}

// Open opens the database in dir, creating or migrating it as needed.
func Open(ctx context.Context, dir string) (*DB, error) {
	path := filepath.Join(dir, FileName)
	name, err := sourceName(dir)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, fmt.Errorf("cannot write to the data folder %s (%w): make it writable, or name another with --data", dir, errors.Unwrap(err))
	}
	db := &DB{Now: time.Now}
	if err := migrate(ctx, dir, migrations(), db.Now()); err != nil {
		return nil, fmt.Errorf("cannot open %s: %w", path, err)
	}
	db.writer, err = sql.Open("sqlite", name+forWriting+"&_pragma=foreign_keys(1)")
	if err != nil {
		return nil, err
	}
	db.writer.SetMaxOpenConns(1)
	if db.reader, err = sql.Open("sqlite", name+"&_pragma=query_only(1)"); err != nil {
		return nil, errors.Join(err, db.writer.Close())
	}
	db.reader.SetMaxOpenConns(readers)
	db.reader.SetMaxIdleConns(readers)
	return db, nil
}

// sourceName ends in a query. Pragmas go there, so that every pooled connection gets them.
func sourceName(dir string) (string, error) {
	path, err := filepath.Abs(filepath.Join(dir, FileName))
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	return address.String() + "?_pragma=busy_timeout(10000)", err
}

// createPrivate makes the file readable by its owner only. It leaves an existing
// file unopened, because closing it would drop SQLite's locks in this process.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(filepath.Dir(path), ".probe")
	if err != nil {
		return err
	}
	_, _ = probe.Close(), os.Remove(probe.Name()) // only creating it was of interest
	f, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, os.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	return f.Close()
}

// Close closes the database.
func (db *DB) Close() error { return errors.Join(db.reader.Close(), db.writer.Close()) }

// Ping checks that the database can be read.
func (db *DB) Ping(ctx context.Context) error {
	_, err := one(ctx, db, self[int], `SELECT count(*) FROM sqlite_schema`)
	return err
}

// IsDiskFault reports whether err means that the disk is full or cannot be written.
func IsDiskFault(err error) bool {
	fault, ok := errors.AsType[*sqlite.Error](err)
	return ok && (fault.Code()&0xff == sqlite3.SQLITE_FULL || fault.Code()&0xff == sqlite3.SQLITE_IOERR)
}

// Time is milliseconds since 1970. Zero means "not yet".
type Time int64

// At converts a time for storing.
func At(t time.Time) Time { return Time(t.UnixMilli()) }

// Time converts t back.
func (t Time) Time() time.Time { return time.UnixMilli(int64(t)).UTC() }

// MarshalText writes t as RFC 3339, or as nothing if it is zero.
func (t Time) MarshalText() ([]byte, error) {
	if t == 0 {
		return nil, nil
	}
	return t.Time().MarshalText()
}

func (db *DB) now() Time { return At(db.Now()) }
