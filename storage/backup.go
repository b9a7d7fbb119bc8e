package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// A backup is made in a hidden folder beside its place, which is locked for as long as its process lives.
const (
	workPrefix = ".stalemate-backup-"
	workLock   = "lock"
	workCopy   = "copy"
)

// Backup writes a consistent copy of the database in dir to a new file, whether
// or not a server is using it. It checks both, and migrates nothing.
func Backup(ctx context.Context, dir, file string) error {
	if err := Exists(dir); err != nil {
		return err
	}
	folder := filepath.Dir(file)
	removeAbandoned(folder)
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already: name a new file", file)
	}
	work, err := os.MkdirTemp(folder, workPrefix)
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w): name a file in a writable folder", folder, errors.Unwrap(err))
	}
	defer os.RemoveAll(work)
	lock := flock.New(filepath.Join(work, workLock))
	_ = lock.Lock() // where a share has no locks, nobody can take this one to remove the folder either
	defer lock.Close()

	// The copy gets its name only when it is whole.
	partial := filepath.Join(work, workCopy)
	if err := copyChecked(ctx, filepath.Join(dir, FileName), partial); err != nil {
		return fmt.Errorf("no backup was written: %w", err)
	}
	return os.Rename(partial, file)
}

func copyChecked(ctx context.Context, source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if err := refuseEmpty(info); err != nil {
		return err
	}
	// A copy of a damaged database can be well formed, and lack rows.
	if err := checkFile(ctx, source, "quick_check"); err != nil {
		return err
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = withConnection(source, "", func(connection *sql.DB) error {
		_, err := connection.ExecContext(ctx, `VACUUM INTO ?`, target)
		return asDamage(err)
	})
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := checkFile(ctx, target, "integrity_check"); err != nil {
		return fmt.Errorf("check the copy: %w", err)
	}
	return nil
}

// removeAbandoned removes what killed backups left in a folder. What it cannot remove does not stop this one.
func removeAbandoned(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), workPrefix) {
			continue
		}
		work := filepath.Join(folder, entry.Name())
		// Without a copy, its process may be just about to take the lock.
		if _, err := os.Stat(filepath.Join(work, workCopy)); err != nil {
			continue
		}
		lock := flock.New(filepath.Join(work, workLock))
		if abandoned, _ := lock.TryLock(); abandoned {
			_ = lock.Close()
			_ = os.RemoveAll(work)
		}
	}
}
