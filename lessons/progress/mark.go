package progress

import (
	"slices"
	"time"

	"stalemate/lessons"
)

// Mark is what staff have decided about a person's first try at a question. A later one replaces an earlier one.
// It sets either Verdict or Rubric.
type Mark struct {
	Lesson, Question string
	// Verdict is Right or Wrong: the first try's, marked again.
	Verdict lessons.Verdict
	// Rubric is how much of it staff have ticked for the first essay handed in. The essay earns that share.
	Rubric  Count
	Comment string
	At      time.Time
}

// applyMarks finds the mark that holds for each question. A first try that turns out right was right all along,
// and so settled its question then. One that turns out wrong loses its points only: what was complete stays complete.
func (x index) applyMarks() {
	for _, mark := range x.Marks {
		x.marks[Target{QuestionKind, mark.Lesson, mark.Question}] = mark
	}
	for target, mark := range x.marks {
		tries := x.tries[target.Lesson][target.ID]
		markable := len(tries) > 0 && slices.Contains([]lessons.Verdict{lessons.Right, lessons.Wrong}, tries[0].Verdict)
		switch {
		case mark.Verdict == "":
		case !markable || tries[0].Verdict == mark.Verdict:
			delete(x.marks, target)
		case mark.Verdict == lessons.Right:
			tries[0].Verdict = lessons.Right
		}
	}
}
