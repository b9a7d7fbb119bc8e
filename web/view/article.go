package view

import (
	"context"
	"io"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"stalemate/lessons"
)

// article is blocks for the site's busiest page. It repeats earlier markup wherever many learners see the same.
func article(p *LessonPage, all []lessons.Block) templ.Component {
	return templ.ComponentFunc(func(ctx context.Context, w io.Writer) (err error) {
		for rest := all; len(rest) > 0 && err == nil; {
			length := 1
			if !varies(&rest[0]) {
				for length < len(rest) && !varies(&rest[length]) {
					length++
				}
			}
			part := rest[:length]
			if state, common := p.commonState(&part[0]); common {
				err = repeat(ctx, w, [3]any{&part[0], length, state}, func() (templ.Component, bool) { return blocks(p, part), p.hasRun(part) })
			} else {
				err = blocks(p, part).Render(ctx, w)
			}
			rest = rest[length:]
		}
		return err
	})
}

// varies reports whether a block depends on a learner's work. Only those at the top of a page do.
func varies(b *lessons.Block) bool {
	return b.Kind == lessons.QuestionBlock || b.Kind == lessons.ExerciseBlock || b.Kind == lessons.LabBlock
}

// hasRun reports whether every program whose result the blocks show has run to its end.
func (p *LessonPage) hasRun(all []lessons.Block) bool {
	done := true
	lessons.Walk(all, func(b lessons.Block) {
		if b.Kind == lessons.LabBlock || b.Kind == lessons.RunBlock || b.Kind == lessons.OutputBlock {
			result := p.Run(b.Snippet.Program, b.Snippet.Program.Lab.Defaults())
			done = done && result != nil && result.OK()
		}
	})
	return done
}

// commonState names how a block looks, if that is one of a few ways.
func (p *LessonPage) commonState(b *lessons.Block) (state any, common bool) {
	switch b.Kind {
	case lessons.ExerciseBlock:
		return p.Record.Passed[b.Exercise.ID], true
	case lessons.LabBlock:
		return p.Record.Goals[[2]string{p.Lesson.ID, b.Snippet.Program.Name}], len(p.Query) == 0
	case lessons.QuestionBlock:
		return commonAnswer(b.Question, p.Answers[b.Question.ID])
	}
	return nil, true
}

// commonAnswer names a question's state if it is unanswered, given up, or answered as the key has it.
func commonAnswer(q *lessons.Question, a lessons.Answer) (state string, common bool) {
	switch {
	case q.Kind == lessons.Explain && a.Verdict != "":
		return "", false
	case a.Verdict == "" || a.Verdict == lessons.GaveUp:
		return string(a.Verdict), true
	case len(q.RightResponse().Texts) > 0:
		asInTheKey := slices.ContainsFunc(q.Options, func(o lessons.Option) bool { return strings.Join(o.Typed(), "\n") == a.Text })
		return a.Text + "\n" + strings.Join(a.Keys, " "), a.Verdict == lessons.Right && asInTheKey
	}
	return "right " + strings.Join(a.Keys, " "), a.Verdict == lessons.Right
}
