package storage

import "context"

// Scoring is how a cohort's work becomes points. The zero Scoring sets nothing.
type Scoring struct {
	PartialCredit bool
	// LatePenalty is a percentage for each started day.
	LatePenalty          int
	OnlyStaffScoreEssays bool
	// Worth is in hundredths of a point. An item with only a kind stands for all of that kind.
	Worth map[Item]int
}

type worth struct {
	Item
	points int
}

func scoringOf(ctx context.Context, q querier, cohort int64) (Scoring, error) {
	s, err := orZero(one(ctx, q, func(s *Scoring) []any { return []any{&s.PartialCredit, &s.LatePenalty, &s.OnlyStaffScoreEssays} },
		`SELECT partial_credit, late_penalty, only_staff_score_essays FROM scorings WHERE cohort_id = ?`, cohort))
	if err != nil {
		return s, err
	}
	worths, err := all(ctx, q, func(w *worth) []any { return []any{&w.Kind, &w.Lesson, &w.ID, &w.points} },
		`SELECT kind, lesson, item, points FROM worths WHERE cohort_id = ?`, cohort)
	s.Worth = make(map[Item]int, len(worths))
	for _, w := range worths {
		s.Worth[w.Item] = w.points
	}
	return s, err
}

// Scoring returns the scoring of one of a scope's cohorts.
func (db *DB) Scoring(ctx context.Context, scope Scope, cohort int64) (Scoring, error) {
	if _, err := cohortByID(ctx, db, scope, cohort); err != nil {
		return Scoring{}, err
	}
	return scoringOf(ctx, db, cohort)
}

// EditScoring lets edit change the scoring of one of a scope's cohorts as it is now, with no other write in between.
// The changes that edit returns go into the cohort's history. If it fails, nothing is stored.
func (db *DB) EditScoring(ctx context.Context, scope Scope, cohort int64, edit func(*Scoring) ([]Change, error)) error {
	return db.write(ctx, func(tx transaction) error {
		if _, err := cohortByID(ctx, tx, scope, cohort); err != nil {
			return err
		}
		s, err := scoringOf(ctx, tx, cohort)
		if err != nil {
			return err
		}
		changes, err := edit(&s)
		if err != nil {
			return err
		}
		if err := db.logCohortChanges(ctx, tx, cohort, changes); err != nil {
			return err
		}
		return storeScoring(ctx, tx, cohort, s)
	})
}

func storeScoring(ctx context.Context, tx transaction, cohort int64, s Scoring) error {
	err := tx.exec(ctx, `INSERT OR REPLACE INTO scorings (cohort_id, partial_credit, late_penalty, only_staff_score_essays) VALUES (?, ?, ?, ?)`,
		cohort, s.PartialCredit, s.LatePenalty, s.OnlyStaffScoreEssays)
	if err != nil {
		return err
	}
	if err := tx.exec(ctx, `DELETE FROM worths WHERE cohort_id = ?`, cohort); err != nil {
		return err
	}
	for item, points := range s.Worth {
		err := tx.exec(ctx, `INSERT INTO worths (cohort_id, kind, lesson, item, points) VALUES (?, ?, ?, ?, ?)`, cohort, item.Kind, item.Lesson, item.ID, points)
		if err != nil {
			return err
		}
	}
	return nil
}

// HasTerms reports whether any due date, scoring or adjustment applies to a user.
func (db *DB) HasTerms(ctx context.Context, u User) (bool, error) {
	return one(ctx, db, self[bool], `SELECT EXISTS (SELECT 1 FROM due_dates WHERE cohort_id = ?2)
		OR EXISTS (SELECT 1 FROM worths WHERE cohort_id = ?2) OR EXISTS (SELECT 1 FROM adjustments WHERE user_id = ?1)
		OR EXISTS (SELECT 1 FROM scorings WHERE cohort_id = ?2 AND (partial_credit OR late_penalty OR only_staff_score_essays))`, u.ID, u.CohortID)
}
