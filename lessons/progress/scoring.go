package progress

import (
	"cmp"
	"time"

	"stalemate/lessons"
)

// Kind says what a Target names.
type Kind string

// The kinds of target.
const (
	LessonKind   Kind = "lesson"
	QuestionKind Kind = "question"
	ExerciseKind Kind = "exercise"
)

// Target is a part of the course that terms are about. With only its Kind, it stands for all of that kind.
type Target struct {
	Kind Kind
	// An exercise has no Lesson here, and a lesson no ID.
	Lesson, ID string
}

// Compare orders targets by their ids.
func (t Target) Compare(other Target) int {
	return cmp.Or(cmp.Compare(t.Lesson, other.Lesson), cmp.Compare(t.Kind, other.Kind), cmp.Compare(t.ID, other.ID))
}

// The targets that stand for all of a kind.
var (
	EveryLesson   = Target{Kind: LessonKind}
	EveryQuestion = Target{Kind: QuestionKind}
	EveryExercise = Target{Kind: ExerciseKind}
)

// LessonTarget names a lesson as a whole.
func LessonTarget(l *lessons.Lesson) Target { return Target{Kind: LessonKind, Lesson: l.ID} }

// QuestionTarget names one of a lesson's questions.
func QuestionTarget(l *lessons.Lesson, id string) Target { return Target{QuestionKind, l.ID, id} }

// ExerciseTarget names an exercise.
func ExerciseTarget(id string) Target { return Target{Kind: ExerciseKind, ID: id} }

// TargetsIn lists a lesson's items: its questions, then the exercises that it is the first to place.
func TargetsIn(l *lessons.Lesson) []Target {
	targets := make([]Target, 0, len(l.Original().Questions)+len(l.Exercises))
	for _, q := range l.Original().Questions {
		targets = append(targets, QuestionTarget(l, q.ID))
	}
	for _, e := range l.Exercises {
		if e.BelongsTo(l) {
			targets = append(targets, ExerciseTarget(e.ID))
		}
	}
	return targets
}

// NothingIfLate is the LatePenalty under which late work earns nothing.
const NothingIfLate = 100

// Scoring is how a cohort's work becomes points. The zero Scoring gives a point an item, whenever it is earned.
type Scoring struct {
	// Worth has the points of EveryQuestion, of EveryExercise, of single items, and of lessons in all.
	Worth map[Target]Points
	// PartialCredit lets an exercise earn its best attempt's share of the checks that its starter fails.
	PartialCredit bool
	// LatePenalty is the percentage of an item's earned points that each started day past its deadline takes off.
	LatePenalty int
	// OnlyStaffScoreEssays makes an essay wait for staff, whatever its author has ticked.
	OnlyStaffScoreEssays bool
}

// SelfScoresCount reports whether an essay that staff have not marked earns what its author ticked.
func (s Scoring) SelfScoresCount() bool { return !s.OnlyStaffScoreEssays }

// IsSet reports whether anything differs from the zero Scoring.
func (s Scoring) IsSet() bool {
	return len(s.Worth) > 0 || s.PartialCredit || s.LatePenalty > 0 || s.OnlyStaffScoreEssays
}

// WorthOf is what an item is worth, unless its lesson has a total.
func (s Scoring) WorthOf(item Target) Points {
	if own, ok := s.Worth[item]; ok {
		return own
	}
	if usual, ok := s.Worth[Target{Kind: item.Kind}]; ok {
		return usual
	}
	return Point
}

// WorthsIn is what each of TargetsIn(l) is worth. If the lesson has a total, items with points of their own
// keep them, and the others share what is left in proportion to their usual worth, or equally if they have none.
func (s Scoring) WorthsIn(l *lessons.Lesson) []Points {
	targets := TargetsIn(l)
	worths := make([]Points, len(targets))
	for i, target := range targets {
		worths[i] = s.WorthOf(target)
	}
	left, hasTotal := s.Worth[LessonTarget(l)]
	if !hasTotal {
		return worths
	}
	var sharing []int
	var usual Points
	for i, target := range targets {
		if own, ok := s.Worth[target]; ok {
			left = max(left-own, 0)
			continue
		}
		sharing = append(sharing, i)
		usual += worths[i]
	}
	if usual == 0 {
		for _, i := range sharing {
			worths[i] = Point
			usual += Point
		}
	}
	// Rounding the running sum makes the shares add up exactly.
	var passed, given Points
	for _, i := range sharing {
		passed += worths[i]
		worths[i] = left.part(int(passed), int(usual)) - given
		given += worths[i]
	}
	return worths
}

// OutOf is what a whole course is worth to someone who is excused from nothing.
func (s Scoring) OutOf(course *lessons.Course) Points {
	return Of(Course{Course: course}, Terms{Scoring: s}, Events{}, time.Time{}).OutOf
}
