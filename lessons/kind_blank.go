package lessons

import (
	"regexp"
	"strings"
)

// Gap marks a gap in a Blank question's code, and "anything" in one of its wrong answers.
const Gap = "___"

// blankRules: the learner types what belongs in each gap of some code.
type blankRules struct{ typedAnswers }

var typedCode = typedAnswers{
	normalise: normaliseCode,
	matches:   func(key, typed string) bool { return key == Gap || normaliseCode(key) == normaliseCode(typed) },
}

var spacedSymbol = regexp.MustCompile(` ?([^\p{L}\p{N}_ ]) ?`)

// normaliseCode also drops the spaces around symbols.
func normaliseCode(text string) string {
	return decimalDots(spacedSymbol.ReplaceAllString(plainWords(text), "$1"))
}

func (blankRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: "give the answer as \"- [x] `first gap` `second gap`\"", fencedCode: true}
}

func (blankRules) validate(r *pageReader, q *Question) {
	for _, line := range q.Code {
		q.Gaps += strings.Count(line.Text, Gap)
	}
	if q.Gaps == 0 {
		r.report(q.Line, "the question %q has no gaps; put fenced code, with %s for each gap, right above its list", q.ID, Gap)
		return
	}
	for _, o := range q.Options {
		if len(o.values) != q.Gaps {
			r.report(o.Line, "the code has %d gaps and this answer fills %d; give each gap's text in its own backticks", q.Gaps, len(o.values))
		}
	}
}

func (blankRules) prepare(q *Question) {
	var markup strings.Builder
	for _, line := range q.Code {
		markup.WriteString(line.HTML + "\n")
	}
	q.gapPieces = strings.Split(markup.String(), Gap)
}

func (blankRules) response(a Answer) Response { return Response{Texts: strings.Split(a.Text, "\n")} }

func (b blankRules) display(q *Question, a Answer, r Response, d *Display) {
	b.typedAnswers.display(q, a, r, d)
	d.GapPieces = q.gapPieces
}
