package storage

import (
	"context"
	"errors"
	"fmt"
)

// Limits on saved texts: the versions of one field, beyond which the oldest goes, and all that one user has.
const (
	MaxTextVersions   = 20
	MaxTextsPerUser   = 2000
	MaxTextBytesInAll = 4 << 20
)

// ErrTooManyTexts means that a save would take a user past a limit. Nothing was changed.
var ErrTooManyTexts = errors.New("too much unsent text")

// TextKind says what a field is for.
type TextKind string

// The item of an essay is a question, that of an example is a program, and that of a message is an exercise.
const (
	EssayText   TextKind = "essay"
	ExampleText TextKind = "example"
	MessageText TextKind = "message"
)

// Field is a place where people type.
type Field struct {
	Kind         TextKind
	Lesson, Item string
}

// Text is what a user has typed into a field, and has not sent. It is private.
type Text struct {
	Field
	Stamps    Stamps `json:"-"`
	UpdatedAt Time
	Body      string
}

const (
	textColumns = `kind, lesson, item, stamp, updated_at, body`
	inField     = `user_id = ?1 AND kind = ?2 AND lesson = ?3 AND item = ?4`
)

func (t *Text) columns() []any {
	return []any{&t.Kind, &t.Lesson, &t.Item, &t.Stamps, &t.UpdatedAt, &t.Body}
}

// Texts returns the versions of a user's text in a field, newest first. An essay that was handed in is not among them.
func (db *DB) Texts(ctx context.Context, user int64, f Field) ([]Text, error) {
	return all(ctx, db, (*Text).columns, `SELECT `+textColumns+` FROM texts t WHERE `+inField+` AND NOT (kind = ?5 AND body != '' AND EXISTS (
			SELECT 1 FROM answers a WHERE a.user_id = ?1 AND a.lesson = ?3 AND a.question = ?4 AND a.text = trim(t.body, char(9, 10, 32, 160))))
		ORDER BY id DESC`, user, f.Kind, f.Lesson, f.Item, EssayText)
}

// SaveText stores an edit in place of the versions that it continues. Any others stay beside it.
func (db *DB) SaveText(ctx context.Context, user int64, edit Text) error {
	if edit.Stamps == "" {
		edit.Stamps = Stamps(nameFor(edit.Body) + ".0")
	}
	return db.write(ctx, func(tx transaction) error {
		stamps, err := all(ctx, tx, self[Stamps], `SELECT stamp FROM texts WHERE `+inField+` ORDER BY id DESC`, user, edit.Kind, edit.Lesson, edit.Item)
		if err != nil {
			return fmt.Errorf("read the stored versions: %w", err)
		}
		var replaced List
		kept := 1
		for _, stamp := range stamps {
			switch {
			case edit.Stamps.Include(stamp) || kept == MaxTextVersions:
				replaced = append(replaced, string(stamp))
			case stamp.Include(edit.Stamps):
				return nil // a later edit has overtaken it
			default:
				kept++
			}
		}
		err = tx.exec(ctx, `DELETE FROM texts WHERE `+inField+` AND stamp IN (SELECT value FROM json_each(?5))`, user, edit.Kind, edit.Lesson, edit.Item, replaced)
		if err != nil {
			return fmt.Errorf("remove the replaced versions: %w", err)
		}
		fits, err := one(ctx, tx, self[bool], `SELECT count(*) < ? AND total(octet_length(body)) + ? <= ? FROM texts WHERE user_id = ?`,
			MaxTextsPerUser, len(edit.Body), MaxTextBytesInAll, user)
		if err != nil {
			return fmt.Errorf("measure the stored texts: %w", err)
		}
		if !fits {
			return ErrTooManyTexts
		}
		return tx.exec(ctx, `INSERT INTO texts (user_id, `+textColumns+`) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			user, edit.Kind, edit.Lesson, edit.Item, edit.Stamps.own(), db.now(), edit.Body)
	})
}

// ForgetText removes the versions in a field that have this body.
func (db *DB) ForgetText(ctx context.Context, user int64, f Field, body string) error {
	return db.exec(ctx, `DELETE FROM texts WHERE `+inField+` AND body = ?5`, user, f.Kind, f.Lesson, f.Item, body)
}
