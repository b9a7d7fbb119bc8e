package storage

import "context"

// Events is what one person has done, and the cohort that they do it in. It holds no notes and no drafts.
type Events struct {
	Cohort Cohort
	// Scoring is the cohort's, and Adjustments are the person's own.
	Scoring     Scoring
	Adjustments []Adjustment
	// PartialPasses are read only under partial credit.
	PartialPasses []PartialPass
	// Answers and Attempts are oldest first. Attempts have neither source nor report.
	Answers  []Answer
	Attempts []Attempt
	Lessons  []LessonState
	Goals    []Goal
	Help     []Help
	// Marks are by staff, oldest first.
	Marks []Mark
}

// Part narrows events to one lesson and some exercises. The zero Part is the whole course.
type Part struct {
	Lesson    string
	Exercises List
}

// Events returns a person's events, or ErrNotFound if the scope does not hold them.
func (db *DB) Events(ctx context.Context, scope Scope, user int64, part Part) (Events, error) {
	const (
		ofLesson    = ` WHERE user_id = ?1 AND ?2 IN ('', lesson)`
		ofExercises = ` WHERE user_id = ?1 AND (?2 = '' OR exercise IN (SELECT value FROM json_each(?3)))`
	)
	var e Events
	cohort, err := one(ctx, db, self[int64], `SELECT coalesce(cohort_id, 0) FROM users u WHERE id = ?4 AND `+userInScope, scope.with(user)...)
	if err != nil {
		return e, err
	}
	if cohort != 0 {
		if e.Cohort, err = orZero(db.Cohort(ctx, InCohorts(cohort), cohort)); err != nil {
			return e, err
		}
		if e.Scoring, err = scoringOf(ctx, db, cohort); err != nil {
			return e, err
		}
	}
	if e.Adjustments, err = adjustmentsOf(ctx, db, user); err != nil {
		return e, err
	}
	if e.Answers, err = all(ctx, db, (*Answer).columns, `SELECT `+answerColumns+` FROM answers`+ofLesson+` ORDER BY id`, user, part.Lesson); err != nil {
		return e, err
	}
	if e.Marks, err = marksOf(ctx, db, user, part); err != nil {
		return e, err
	}
	if e.Lessons, err = all(ctx, db, (*LessonState).columns, `SELECT `+lessonStateColumns+` FROM lesson_states`+ofLesson, user, part.Lesson); err != nil {
		return e, err
	}
	if e.Goals, err = all(ctx, db, (*Goal).columns, `SELECT lesson, lab, reached_at FROM goals`+ofLesson, user, part.Lesson); err != nil {
		return e, err
	}
	if e.Help, err = all(ctx, db, (*Help).columns,
		`SELECT exercise, hints_opened, solution_opened_at FROM exercise_states`+ofExercises, user, part.Lesson, part.Exercises); err != nil {
		return e, err
	}
	e.Attempts, err = all(ctx, db, (*Attempt).columns,
		`SELECT `+attemptColumns+` FROM attempts`+ofExercises+` ORDER BY created_at, id`, user, part.Lesson, part.Exercises)
	if err != nil || !e.Scoring.PartialCredit {
		return e, err
	}
	e.PartialPasses, err = partialPassesOf(ctx, db, user, part)
	return e, err
}
