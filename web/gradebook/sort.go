package gradebook

import (
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"stalemate/lessons"
	"stalemate/lessons/progress"
)

// ByPoints is the column of totals. Any column that Sort does not know is the learner's name.
const ByPoints = "points"

// LessonColumn names a lesson's column.
func LessonColumn(l *lessons.Lesson) string { return "lesson:" + l.ID }

// ExerciseColumn names an exercise's column.
func ExerciseColumn(e *lessons.Exercise) string { return "exercise:" + e.ID }

// Sort orders rows by a column, and then by name as the language does.
func Sort(rows []Row, course *lessons.Course, column string, descending bool, code string) {
	names := collate.New(language.Make(code), collate.IgnoreCase)
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Or(names.CompareString(a.Label(), b.Label()), cmp.Compare(a.ID, b.ID)) })

	var value func(Row) int
	if i := slices.IndexFunc(course.Lessons, func(l *lessons.Lesson) bool { return LessonColumn(l) == column }); i >= 0 {
		states := []progress.LessonState{progress.Missing, "", progress.Started, progress.Late, progress.Complete}
		value = func(r Row) int {
			return int(r.Lessons[i].Points)*len(states) + slices.Index(states, r.Lessons[i].State)
		}
	} else if i := slices.IndexFunc(course.Exercises, func(e *lessons.Exercise) bool { return ExerciseColumn(e) == column }); i >= 0 {
		value = func(r Row) int {
			return slices.Index([]progress.ExerciseState{"", progress.Tried, progress.Assisted, progress.Solved}, r.Exercises[i].State)
		}
	} else if column == ByPoints {
		value = func(r Row) int { return int(r.Points) }
	}
	switch {
	case value != nil && descending:
		slices.SortStableFunc(rows, func(a, b Row) int { return value(b) - value(a) })
	case value != nil:
		slices.SortStableFunc(rows, func(a, b Row) int { return value(a) - value(b) })
	case descending:
		slices.Reverse(rows)
	}
}
