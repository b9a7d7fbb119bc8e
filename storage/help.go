package storage

import "context"

// Help is what a user has opened in an exercise.
type Help struct {
	Exercise         string
	HintsOpened      int
	SolutionOpenedAt Time
}

func (h *Help) columns() []any { return []any{&h.Exercise, &h.HintsOpened, &h.SolutionOpenedAt} }

// Help returns what a user has opened in an exercise.
func (db *DB) Help(ctx context.Context, user int64, exercise string) (Help, error) {
	return orZero(one(ctx, db, (*Help).columns,
		`SELECT exercise, hints_opened, solution_opened_at FROM exercise_states WHERE user_id = ? AND exercise = ?`, user, exercise))
}

// OpenHint opens hint number n, counted from 1, if it is the next one.
func (db *DB) OpenHint(ctx context.Context, user int64, exercise string, n int) error {
	return db.exec(ctx, `INSERT INTO exercise_states (user_id, exercise, hints_opened) VALUES (?, ?, 1)
		ON CONFLICT DO UPDATE SET hints_opened = ?3 WHERE hints_opened = ?3 - 1`, user, exercise, n)
}

// OpenSolution records the first time that a user opened the reference solution.
func (db *DB) OpenSolution(ctx context.Context, user int64, exercise string) error {
	return db.exec(ctx, `INSERT INTO exercise_states (user_id, exercise, solution_opened_at) VALUES (?, ?, ?)
		ON CONFLICT DO UPDATE SET solution_opened_at = excluded.solution_opened_at WHERE solution_opened_at = 0`, user, exercise, db.now())
}
