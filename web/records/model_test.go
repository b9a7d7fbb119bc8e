package records

import (
	"maps"
	"slices"
	"time"

	"stalemate/lessons/progress"
)

// model keeps one learner's marks in one lesson the slow way: it replays a diary.
// It knows a question by the number that it was born with, whatever it is called.
type model struct {
	diary      []entry
	firstRight map[int]bool
	passing    map[int64]bool // submissions that some grading has passed
	graded     bool
}

// entry is one step. needs is what the lesson asks for from then on.
type entry struct {
	at        time.Time
	needs     []int
	settles   int
	submits   int64
	givesUp   bool
	touchesIt bool
}

type marks struct {
	CompletedAt time.Time
	Lesson      progress.LessonState
	Exercise    progress.ExerciseState
	PassedLate  bool
	Points      progress.Points
}

func (m *model) marks(deadline, now time.Time) marks {
	var got marks
	var needs []int
	var passedAt time.Time
	settledAt := map[int]time.Time{}
	opened, started := false, false
	if m.graded {
		got.Exercise = progress.Tried
	}
	for _, e := range m.diary {
		if e.needs != nil {
			needs = e.needs
		}
		started = started || e.touchesIt
		opened = opened || e.givesUp
		if e.settles != 0 && settledAt[e.settles].IsZero() {
			settledAt[e.settles] = e.at
		}
		if m.passing[e.submits] && passedAt.IsZero() {
			passedAt = e.at
			got.PassedLate = e.at.After(deadline)
			got.Exercise = map[bool]progress.ExerciseState{false: progress.Solved, true: progress.Assisted}[opened]
		}
		times := []time.Time{passedAt}
		for _, q := range needs {
			times = append(times, settledAt[q])
		}
		if got.CompletedAt.IsZero() && !slices.ContainsFunc(times, time.Time.IsZero) {
			got.CompletedAt = slices.MaxFunc(times, time.Time.Compare)
		}
	}
	for q, right := range maps.All(m.firstRight) {
		if right && slices.Contains(needs, q) {
			got.Points += progress.Point
		}
	}
	if got.Exercise == progress.Solved {
		got.Points += progress.Point
	}
	switch {
	case got.CompletedAt.After(deadline):
		got.Lesson = progress.Late
	case !got.CompletedAt.IsZero():
		got.Lesson = progress.Complete
	case now.After(deadline):
		got.Lesson = progress.Missing
	case started:
		got.Lesson = progress.Started
	}
	return got
}
