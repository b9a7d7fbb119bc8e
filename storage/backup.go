package storage

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy of the database in dir to a new file, whether
// or not a server is using it. It migrates nothing.
func Backup(ctx context.Context, dir, file string) error {
	if err := Exists(dir); err != nil {
		return err
	}
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already: name a new file", file)
	}
	// The copy gets its name only when it is whole.
	partial, err := os.CreateTemp(filepath.Dir(file), ".backup-")
	if err != nil {
		return fmt.Errorf("cannot write in %s (%w): name a file in a writable folder", filepath.Dir(file), errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	defer partial.Close() // for the early returns
	if err := vacuumInto(ctx, dir, partial.Name()); err != nil {
		return err
	}
	if err := partial.Sync(); err != nil {
		return err
	}
	if err := partial.Close(); err != nil {
		return err
	}
	return os.Rename(partial.Name(), file)
}

func vacuumInto(ctx context.Context, dir, file string) error {
	name, err := sourceName(dir)
	if err != nil {
		return err
	}
	source, err := sql.Open("sqlite", name)
	if err != nil {
		return err
	}
	_, err = source.ExecContext(ctx, `VACUUM INTO ?`, file)
	return errors.Join(err, source.Close())
}
