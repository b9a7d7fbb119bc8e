package storage

import (
	"context"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"stalemate/exercises/message"
)

// ErrMarkedSince refuses a mark whose author has not seen the one that it would replace.
var ErrMarkedSince = errors.New("someone else has marked this meanwhile")

// Mark is what staff have decided about a person's first try at a question: a Verdict, or for an essay a Rubric.
type Mark struct {
	ID, UserID       int64 `json:"-"`
	Lesson, Question string
	Verdict          string `json:",omitempty"`
	Rubric           Rubric `json:",omitempty"`
	Comment          string
	CreatedAt        Time
}

// Rubric keeps its words, so that a mark outlasts an edit of the question. It is stored as a JSON array.
type Rubric []RubricPoint

// RubricPoint is one point that an essay could make.
type RubricPoint struct {
	Key, Text string
	Ticked    bool
}

// Value implements driver.Valuer.
func (r Rubric) Value() (driver.Value, error) {
	encoded, err := json.Marshal(append([]RubricPoint{}, r...))
	return string(encoded), err
}

// Scan implements sql.Scanner.
func (r *Rubric) Scan(value any) error {
	text, ok := value.(string)
	if !ok {
		return fmt.Errorf("a rubric is stored as %T", value)
	}
	return json.Unmarshal([]byte(text), (*[]RubricPoint)(r))
}

const selectMarks = `SELECT id, user_id, lesson, question, verdict, rubric, comment, created_at FROM marks`

func (m *Mark) columns() []any {
	return []any{&m.ID, &m.UserID, &m.Lesson, &m.Question, &m.Verdict, &m.Rubric, &m.Comment, &m.CreatedAt}
}

func marksOf(ctx context.Context, q querier, person int64, part Part) ([]Mark, error) {
	return all(ctx, q, (*Mark).columns, selectMarks+` WHERE user_id = ?1 AND ?2 IN ('', lesson) ORDER BY id`, person, part.Lesson)
}

// NewMark is a mark to add, and what the history should say of it.
type NewMark struct {
	Mark
	// Replaces is the id of the mark that its author saw, or 0 if they saw none.
	Replaces int64
	What     message.Message
}

// AddMarks stores all of the marks, each with an entry in its person's history, or none of them. It returns ErrNotFound
// if one is not for a try by someone in the scope, and ErrMarkedSince. A mark that already holds is not added again.
func (db *DB) AddMarks(ctx context.Context, scope Scope, author int64, marks ...NewMark) error {
	return db.write(ctx, func(tx transaction) error {
		for _, m := range marks {
			if err := db.addMark(ctx, tx, scope, author, m); err != nil {
				return err
			}
		}
		return nil
	})
}

func (db *DB) addMark(ctx context.Context, tx transaction, scope Scope, author int64, m NewMark) error {
	_, err := one(ctx, tx, self[int], `SELECT 1 FROM answers WHERE user_id = ?4 AND lesson = ?5 AND question = ?6 AND `+ownerInScope+` LIMIT 1`,
		scope.with(m.UserID, m.Lesson, m.Question)...)
	if err != nil {
		return err
	}
	last, err := orZero(one(ctx, tx, (*Mark).columns, selectMarks+` WHERE user_id = ? AND lesson = ? AND question = ? ORDER BY id DESC LIMIT 1`,
		m.UserID, m.Lesson, m.Question))
	switch {
	case err != nil:
		return err
	case last.Verdict == m.Verdict && slices.Equal(last.Rubric, m.Rubric) && last.Comment == m.Comment:
		return nil
	case last.ID != m.Replaces:
		return ErrMarkedSince
	}
	err = tx.exec(ctx, `INSERT INTO marks (user_id, lesson, question, verdict, rubric, comment, created_at) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		m.UserID, m.Lesson, m.Question, m.Verdict, m.Rubric, m.Comment, db.now())
	if err != nil {
		return err
	}
	return db.logChange(ctx, tx, Change{Author: author, Person: m.UserID, Item: Item{QuestionItem, m.Lesson, m.Question}, What: m.What, Reason: m.Comment})
}
