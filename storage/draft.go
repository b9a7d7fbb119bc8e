package storage

import "context"

// Draft is what a user has in an exercise's editor. Revision 0 means that there is none.
type Draft struct {
	Exercise  string
	Revision  int
	UpdatedAt Time
	Source    string
}

func (d *Draft) columns() []any { return []any{&d.Exercise, &d.Revision, &d.UpdatedAt, &d.Source} }

// Draft returns a user's draft, or the zero Draft.
func (db *DB) Draft(ctx context.Context, user int64, exercise string) (Draft, error) {
	return draft(ctx, db, user, exercise)
}

func draft(ctx context.Context, q querier, user int64, exercise string) (Draft, error) {
	return orZero(one(ctx, q, (*Draft).columns, `SELECT exercise, revision, updated_at, source FROM drafts WHERE user_id = ? AND exercise = ?`, user, exercise))
}

// SaveDraft stores an edit of revision edit.Revision, and returns the stored draft.
// If that revision is stale, the stored draft stays and the edit is set aside.
// With keepOld, the text that it replaces is set aside.
func (db *DB) SaveDraft(ctx context.Context, user int64, edit Draft, keepOld bool) (stored Draft, err error) {
	err = db.write(ctx, func(tx transaction) error {
		stored, err = draft(ctx, tx, user, edit.Exercise)
		switch {
		case err != nil || stored.Revision > 0 && stored.Source == edit.Source:
			return err
		case stored.Revision > 0 && stored.Revision != edit.Revision:
			return db.keepDraft(ctx, tx, user, edit)
		case stored.Revision > 0 && keepOld:
			if err := db.keepDraft(ctx, tx, user, stored); err != nil {
				return err
			}
		}
		stored = Draft{edit.Exercise, stored.Revision + 1, db.now(), edit.Source}
		return tx.exec(ctx, `INSERT OR REPLACE INTO drafts (user_id, exercise, revision, updated_at, source) VALUES (?, ?, ?, ?, ?)`,
			user, stored.Exercise, stored.Revision, stored.UpdatedAt, stored.Source)
	})
	return stored, err
}

func (db *DB) keepDraft(ctx context.Context, tx transaction, user int64, d Draft) error {
	if err := tx.exec(ctx, `DELETE FROM kept_drafts WHERE user_id = ? AND exercise = ? AND source = ?`, user, d.Exercise, d.Source); err != nil {
		return err
	}
	if err := db.checkQuota(ctx, tx, KeptDraftQuota, user); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO kept_drafts (user_id, exercise, created_at, source) VALUES (?, ?, ?, ?)`, user, d.Exercise, db.now(), d.Source)
}
