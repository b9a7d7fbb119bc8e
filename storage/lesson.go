package storage

import "context"

// LessonState is what a person has done with a lesson as a whole.
type LessonState struct {
	Lesson string
	// Round counts retakes.
	Round int
	// ReadAt is zero while the lesson is not marked as read. FirstReadAt outlives that.
	ReadAt, FirstReadAt Time
	// NoticedCompleteAt was written only by format 1.
	NoticedCompleteAt Time
}

const lessonStateColumns = `lesson, round, read_at, first_read_at, noticed_complete_at`

func (s *LessonState) columns() []any {
	return []any{&s.Lesson, &s.Round, &s.ReadAt, &s.FirstReadAt, &s.NoticedCompleteAt}
}

// MarkRead marks a lesson as read.
func (db *DB) MarkRead(ctx context.Context, user int64, lesson string) error {
	return db.exec(ctx, `INSERT INTO lesson_states (user_id, lesson, read_at, first_read_at) VALUES (?1, ?2, ?3, ?3)
		ON CONFLICT DO UPDATE SET read_at = ?3, first_read_at = iif(first_read_at = 0, ?3, first_read_at)`, user, lesson, db.now())
}

// MarkUnread takes that mark off.
func (db *DB) MarkUnread(ctx context.Context, user int64, lesson string) error {
	return db.exec(ctx, `UPDATE lesson_states SET read_at = 0 WHERE user_id = ? AND lesson = ?`, user, lesson)
}

// Retake starts a new round of a lesson's questions. Earlier answers stay.
func (db *DB) Retake(ctx context.Context, user int64, lesson string) error {
	return db.exec(ctx, `INSERT INTO lesson_states (user_id, lesson, round) VALUES (?, ?, 1)
		ON CONFLICT DO UPDATE SET round = round + 1`, user, lesson)
}

// Goal is a lab's goal that a person has reached.
type Goal struct {
	Lesson, Lab string
	ReachedAt   Time
}

func (g *Goal) columns() []any { return []any{&g.Lesson, &g.Lab, &g.ReachedAt} }

// ReachGoal records the first time that a user reached a lab's goal.
func (db *DB) ReachGoal(ctx context.Context, user int64, lesson, lab string) error {
	return db.exec(ctx, `INSERT OR IGNORE INTO goals (user_id, lesson, lab, reached_at) VALUES (?, ?, ?, ?)`, user, lesson, lab, db.now())
}
