// Package progress works out where a learner stands. Of is the one place that
// says what is started, complete, late, assisted, worth a point or due for review.
// It is a pure function: it reads no clock, no database and no request.
package progress

import (
	"slices"
	"time"

	"stalemate/lessons"
)

// Standing is all that any page shows of one person's work.
type Standing struct {
	Terms Terms
	Now   time.Time
	// Lessons and Exercises are in the course's order.
	Lessons   []Lesson
	Exercises []Exercise
	Points    int
	Deck      Deck
}

// Of returns the standing, at the time now, of someone who has done these things under these terms.
func Of(course Course, terms Terms, events Events, now time.Time) Standing {
	s := Standing{Terms: terms, Now: now}
	done := indexOf(events)
	for _, e := range course.Exercises {
		exercise := exerciseOf(e, terms, done)
		s.Exercises = append(s.Exercises, exercise)
		s.Points += exercise.Points()
	}
	for _, l := range course.Lessons {
		lesson := s.lessonOf(l, course.Editions[l.ID], done)
		s.Lessons = append(s.Lessons, lesson)
		s.Points += lesson.Points
	}
	s.Deck = deckOf(s.Lessons, now)
	return s
}

// MaxPoints is one for each question and one for each exercise.
func MaxPoints(course *lessons.Course) int {
	points := len(course.Exercises)
	for _, lesson := range course.Lessons {
		points += len(lesson.Original().Questions)
	}
	return points
}

// Lesson returns the standing in one of the course's lessons.
func (s Standing) Lesson(l *lessons.Lesson) Lesson {
	return s.Lessons[slices.IndexFunc(s.Lessons, func(other Lesson) bool { return other.Lesson == l })]
}

// Exercise returns the standing in one of the course's exercises.
func (s Standing) Exercise(e *lessons.Exercise) Exercise {
	return s.Exercises[slices.IndexFunc(s.Exercises, func(other Exercise) bool { return other.Exercise == e })]
}

// Completed counts the complete lessons among some.
func (s Standing) Completed(among []*lessons.Lesson) Count {
	return count(among, func(l *lessons.Lesson) bool { return s.Lesson(l).Complete() })
}

// OnlyMarks returns s without the events behind it.
func (s Standing) OnlyMarks() Standing {
	marks := Standing{Terms: Terms{Cohort: s.Terms.Cohort}, Now: s.Now, Points: s.Points}
	for _, l := range s.Lessons {
		marks.Lessons = append(marks.Lessons, Lesson{Lesson: l.Lesson, State: l.State, Points: l.Points})
	}
	for _, e := range s.Exercises {
		marks.Exercises = append(marks.Exercises, Exercise{Exercise: e.Exercise, State: e.State, Late: e.Late, Older: e.Older})
	}
	return marks
}

// Count is so many done out of so many.
type Count struct{ Done, Total int }

// Left is how many are still to do.
func (c Count) Left() int { return c.Total - c.Done }

func count[T any](items []T, done func(T) bool) Count {
	c := Count{Total: len(items)}
	for _, item := range items {
		if done(item) {
			c.Done++
		}
	}
	return c
}
