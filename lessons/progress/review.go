package progress

import (
	"slices"
	"time"

	"stalemate/lessons"
)

const day = 24 * time.Hour

// reviewIntervals is how long a question rests after being right at the first try 0, 1, 2… times running.
var reviewIntervals = []time.Duration{day, 3 * day, 7 * day, 16 * day, 35 * day, 90 * day}

// reviewSlack lets someone who studies at about the same hour find the question waiting.
const reviewSlack = 4 * time.Hour

// Card is a question that comes back for review.
type Card struct {
	Lesson   *lessons.Lesson
	Question string
	Due      time.Time
	// Latest is the last try of a review that is under way.
	Latest lessons.Answer
}

// Deck is the questions that a learner has answered, in the order in which they come back.
type Deck struct {
	Due, Resting []Card
}

func deckOf(all []Lesson, now time.Time) Deck {
	var cards []Card
	for _, lesson := range all {
		for _, q := range lesson.Questions {
			card := Card{Lesson: lesson.Lesson, Question: q.ID, Due: dueAfter(q.Tries)}
			if card.Due.IsZero() || card.Lesson.Closed {
				continue
			}
			if last := q.Tries[len(q.Tries)-1]; last.Round == ReviewRound && !last.Verdict.Settles() {
				card.Latest = last.Answer
			}
			cards = append(cards, card)
		}
	}
	slices.SortStableFunc(cards, func(a, b Card) int { return a.Due.Compare(b.Due) })
	due, _ := slices.BinarySearchFunc(cards, now, func(c Card, now time.Time) int { return c.Due.Compare(now) })
	return Deck{cards[:due], cards[due:]}
}

// dueAfter is when a question comes back after these tries. It is zero if none has been marked.
func dueAfter(tries []Try) time.Time {
	var due time.Time
	streak := 0
	for i, try := range tries {
		secondGuess := i > 0 && tries[i-1].Round == try.Round && tries[i-1].Verdict == lessons.Wrong
		switch {
		case try.Verdict == lessons.Written:
			continue
		case try.Verdict != lessons.Right || secondGuess:
			streak = 0
		case try.At.Before(due):
			continue // an early retake proves little
		default:
			streak++
		}
		next := try.At.Add(reviewIntervals[min(streak, len(reviewIntervals)-1)] - reviewSlack)
		// A wrong try never puts a question off, so one that is being reviewed stays until it is settled.
		if try.Verdict.Settles() || due.IsZero() || next.Before(due) {
			due = next
		}
	}
	return due
}
