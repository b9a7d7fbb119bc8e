package lessons

import (
	"fmt"
	"strings"
)

// buglineRules: the learner points at a faulty line of some code.
type buglineRules struct{ chosenOptions }

func (buglineRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: "name the faulty line as \"- [x] `a piece of the line`\"", namedCode: true, fencedCode: true}
}

// validate also turns the list, which names some lines, into an option for every line.
func (buglineRules) validate(r *pageReader, q *Question) {
	if q.Code == nil {
		r.report(q.Line, "the question %q has no code; put fenced code right above its list, or name a program after its id", q.ID)
		return
	}
	lines := linesAsOptions(q.Code)
	for _, o := range q.Options {
		var matches []*Option
		for i := range lines {
			if strings.Contains(lines[i].Text, o.values[0]) {
				matches = append(matches, &lines[i])
			}
		}
		if len(matches) != 1 {
			r.report(o.Line, "%q stands in %d lines of the code; quote a piece that stands in exactly one", o.values[0], len(matches))
			continue
		}
		matches[0].Right = o.Right
		matches[0].Feedback = o.Feedback
	}
	q.Options = lines
}

func linesAsOptions(code []CodeLine) []Option {
	lines := make([]Option, len(code))
	seen := map[string]int{}
	for i, line := range code {
		text := strings.TrimSpace(line.Text)
		seen[text]++
		lines[i] = Option{Key: keyOf(fmt.Sprint(text, "\n", seen[text])), Text: text, HTML: line.HTML}
	}
	return lines
}

func (buglineRules) mark(q *Question, r Response, _ Answer) (Answer, error) {
	chosen, err := q.chosen(r, false)
	if err != nil {
		return Answer{}, err
	}
	return answerOf(chosen, chosen[0].Right), nil
}

// rightResponse points at the first faulty line, since any one will do.
func (buglineRules) rightResponse(q *Question) Response {
	keys := keysOf(q.rightOptions())
	return Response{Chosen: keys[:min(len(keys), 1)]}
}

func (buglineRules) display(q *Question, a Answer, r Response, d *Display) {
	if a.Verdict == GaveUp {
		r.Chosen = keysOf(q.rightOptions()) // every faulty line, not only the first
	}
	d.Entries = entriesOf(q.Options, r)
}
