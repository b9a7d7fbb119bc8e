// Package gradebook makes a teacher's reports out of many learners' standings:
// the gradebook, its export, Insight, and what an edit of the course has left behind.
package gradebook

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"stalemate/lessons/progress"
	"stalemate/storage"
	"stalemate/web/records"
)

// Row is one learner and where they stand.
type Row struct {
	storage.User
	progress.Standing
}

// Book reads the standings of some learners.
type Book struct {
	Course   progress.Course
	Learners []storage.User
	// HasDeactivated is set if the scope has deactivated learners, included or not.
	HasDeactivated bool

	db    *storage.DB
	scope storage.Scope
}

// Open returns the book of a scope's learners. Instructors are never in it.
func Open(ctx context.Context, db *storage.DB, scope storage.Scope, course progress.Course, withDeactivated bool) (Book, error) {
	learners, err := db.Learners(ctx, scope)
	if err != nil {
		return Book{}, fmt.Errorf("list the learners: %w", err)
	}
	deactivated := func(u storage.User) bool { return u.DeactivatedAt != 0 }
	book := Book{Course: course, Learners: learners, HasDeactivated: slices.ContainsFunc(learners, deactivated), db: db, scope: scope}
	if !withDeactivated {
		book.Learners = slices.DeleteFunc(learners, deactivated)
	}
	return book, nil
}

// Rows yields each learner's row, reading one at a time. After an error it stops.
func (b Book) Rows(ctx context.Context) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for _, learner := range b.Learners {
			standing, err := records.Standing(ctx, b.db, b.scope, b.Course, learner.ID)
			if errors.Is(err, storage.ErrNotFound) {
				continue // deleted or moved since the book was opened
			}
			if !yield(Row{learner, standing}, err) || err != nil {
				return
			}
		}
	}
}

// Marks returns the marks of every row.
func (b Book) Marks(ctx context.Context) ([]Marks, error) {
	columns := slices.Concat(Groups(b.Course.Course)...)
	var rows []Marks
	for row, err := range b.Rows(ctx) {
		if err != nil {
			return nil, err
		}
		rows = append(rows, marksOf(row, columns))
	}
	return rows, nil
}
