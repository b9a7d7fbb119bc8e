package storage

import (
	"context"
	"fmt"
)

// Answer is one try at a question.
type Answer struct {
	UserID   int64 `json:"-"`
	Lesson   string
	Question string
	// Variant is empty for a question's first.
	Variant   string `json:",omitempty"`
	Round     int
	Verdict   string
	Keys      List
	Text      string
	CreatedAt Time
}

const answerColumns = `user_id, lesson, question, round, verdict, keys, text, created_at, variant`

func (a *Answer) columns() []any {
	return []any{&a.UserID, &a.Lesson, &a.Question, &a.Round, &a.Verdict, &a.Keys, &a.Text, &a.CreatedAt, &a.Variant}
}

// AddAnswer stores a try.
func (db *DB) AddAnswer(ctx context.Context, a Answer) error {
	return db.write(ctx, func(tx transaction) error {
		if err := db.checkQuota(ctx, tx, AnswerQuota, a.UserID, a.Lesson, a.Question); err != nil {
			return err
		}
		return tx.exec(ctx, `INSERT INTO answers (`+answerColumns+`, id)
			SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, coalesce(max(id), 0) + 1 FROM answers WHERE user_id = ?1`,
			a.UserID, a.Lesson, a.Question, a.Round, a.Verdict, a.Keys, a.Text, db.now(), a.Variant)
	})
}

// FormKey returns the secret with which this site signs what a form must bring back unchanged.
func (db *DB) FormKey(ctx context.Context) ([]byte, error) {
	key, err := one(ctx, db, self[[]byte], `SELECT key FROM form_key`)
	if err != nil {
		return nil, fmt.Errorf("read the key for forms: %w", err)
	}
	return key, nil
}
