package storage

import "context"

// KeptDraft is a draft that was set aside.
type KeptDraft struct {
	ID        int64
	Exercise  string
	CreatedAt Time
	// Source is left out of lists.
	Source string
}

func (k *KeptDraft) columns() []any { return []any{&k.ID, &k.Exercise, &k.CreatedAt} }

// KeptDrafts lists a user's set-aside drafts of an exercise, newest first.
func (db *DB) KeptDrafts(ctx context.Context, user int64, exercise string) ([]KeptDraft, error) {
	return all(ctx, db, (*KeptDraft).columns,
		`SELECT id, exercise, created_at FROM kept_drafts WHERE user_id = ? AND exercise = ? ORDER BY id DESC`, user, exercise)
}

// KeptDraft returns one of a user's set-aside drafts, whole.
func (db *DB) KeptDraft(ctx context.Context, user, id int64) (KeptDraft, error) {
	return one(ctx, db, func(k *KeptDraft) []any { return append(k.columns(), &k.Source) },
		`SELECT id, exercise, created_at, source FROM kept_drafts WHERE user_id = ? AND id = ?`, user, id)
}

// DeleteKeptDraft removes one of a user's set-aside drafts.
func (db *DB) DeleteKeptDraft(ctx context.Context, user, id int64) error {
	return db.exec(ctx, `DELETE FROM kept_drafts WHERE user_id = ? AND id = ?`, user, id)
}
