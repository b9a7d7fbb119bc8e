package storage

import (
	"testing"

	"stalemate/exercises/message"
)

// fillTerms gives each table of terms a row for each kind of item.
func fillTerms(t *testing.T, db *DB, ana User) {
	items := []Item{{LessonItem, "amber-lesson", ""}, {QuestionItem, "amber-lesson", "maple-question"}, {ExerciseItem, "", "quartz-exercise"}}
	for _, item := range items {
		check(t, db.EditScoring(t.Context(), Everyone(), ana.CohortID, func(s *Scoring) ([]Change, error) {
			s.Worth[item] = 250
			return nil, nil
		}))
		check(t, db.Adjust(t.Context(), Everyone(), 0, ana.ID, Adjustment{Action: "excusal", Item: item, Reason: "ill"}, message.Verbatim("excused")))
	}
	check(t, db.SaveStarter(t.Context(), Version{"quartz-exercise", "a hash"}, List{"TestA"}))
	id, err := db.AddAttempt(t.Context(), ana.ID, "quartz-exercise", "", 9)
	check(t, err)
	check(t, db.FinishAttempt(t.Context(), id, Grading{Status: "failed", ExerciseHash: "a hash", PassedChecks: List{"TestA"}}))
}
