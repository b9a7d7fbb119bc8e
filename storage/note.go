package storage

import (
	"context"
	"crypto/rand"
)

// Note is a learner's private note on a lesson, a heading or a passage.
type Note struct {
	ID        string
	Lesson    string
	Anchor    string
	Revision  int
	CreatedAt Time
	UpdatedAt Time
	Quote     string
	Body      string
	HTML      string `json:"-"`
}

const noteColumns = `id, lesson, anchor, revision, created_at, updated_at, quote, body, html`

func (n *Note) columns() []any {
	return []any{&n.ID, &n.Lesson, &n.Anchor, &n.Revision, &n.CreatedAt, &n.UpdatedAt, &n.Quote, &n.Body, &n.HTML}
}

// NewNoteID returns an id for a note that is yet to be saved.
func NewNoteID() string { return rand.Text() }

// SaveNote stores an edit of revision edit.Revision, and returns the stored note.
// If that revision is stale, the edit becomes a new note, with a new id.
func (db *DB) SaveNote(ctx context.Context, user int64, edit Note) (stored Note, err error) {
	err = db.write(ctx, func(tx transaction) error {
		old, err := orZero(one(ctx, tx, (*Note).columns, `SELECT `+noteColumns+` FROM notes WHERE user_id = ? AND id = ?`, user, edit.ID))
		stored = edit
		stored.Revision = 1
		stored.CreatedAt = db.now()
		stored.UpdatedAt = stored.CreatedAt
		switch {
		case err != nil || old.Revision > 0 && old.Body == edit.Body:
			stored = old
			return err
		case old.Revision > 0 && old.Revision != edit.Revision:
			stored.ID = NewNoteID()
		case old.Revision > 0:
			stored.Revision = old.Revision + 1
			stored.CreatedAt = old.CreatedAt
		}
		if err := db.checkNoteQuota(ctx, tx, user, stored.ID); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT OR REPLACE INTO notes (user_id, `+noteColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
			append([]any{user}, stored.columns()...)...)
	})
	return stored, err
}

// DeleteNote removes one of a user's notes, unless it has changed since the given revision.
func (db *DB) DeleteNote(ctx context.Context, user int64, id string, revision int) (changed bool, err error) {
	err = db.write(ctx, func(tx transaction) error {
		if err := tx.exec(ctx, `DELETE FROM notes WHERE user_id = ? AND id = ? AND revision = ?`, user, id, revision); err != nil {
			return err
		}
		changed, err = one(ctx, tx, self[bool], `SELECT EXISTS (SELECT 1 FROM notes WHERE user_id = ? AND id = ?)`, user, id)
		return err
	})
	return changed, err
}
