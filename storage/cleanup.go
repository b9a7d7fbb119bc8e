package storage

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"time"
)

// logPatience is how long emptying the log waits for readers. Writers wait as long.
const logPatience = 500 * time.Millisecond

// reckonTime notes the last time that the database knows to have passed.
func (db *DB) reckonTime(ctx context.Context) (err error) {
	db.openedAt = time.Now()
	db.lastKnown, err = one(ctx, db, self[Time], `SELECT coalesce(max(created_at), ?) FROM
		(SELECT created_at FROM logins UNION ALL SELECT created_at FROM users)`, db.now())
	return err
}

// surelyPast is a time that has come even if the clock is ahead: the last one known at the start,
// plus the time that we have run. Deleting goes by it, because that cannot be undone.
func (db *DB) surelyPast() Time {
	return min(db.now(), At(db.lastKnown.Time().Add(time.Since(db.openedAt))))
}

// emptyLog moves the write-ahead log into the database and cuts it to nothing, because it still holds
// what was deleted. If a long read is in the way, that is left to the next CleanUp.
func (db *DB) emptyLog(ctx context.Context) error {
	return withConnection(filepath.Join(db.dir, FileName), "&_pragma=synchronous(FULL)", func(connection *sql.DB) error {
		_, err := connection.ExecContext(ctx, fmt.Sprintf(`PRAGMA busy_timeout = %d; PRAGMA wal_checkpoint(TRUNCATE)`, logPatience.Milliseconds()))
		if err != nil {
			return fmt.Errorf("empty the write-ahead log: %w", err)
		}
		return nil
	})
}
