package lessons

import (
	"math"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// numberRules: the learner types a number, which is right within the key's tolerance.
type numberRules struct{ typedAnswers }

var typedNumber = typedAnswers{normalise: normalise, matches: withinRange}

func withinRange(key, typed string) bool {
	const roundingError = 1e-9
	want, tolerance, _ := parseRange(key) // validate has reported a key that does not parse
	got, err := parseNumber(typed)
	return err == nil && math.Abs(got-want) <= tolerance+roundingError*math.Abs(want)
}

func (numberRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: `give the answer as "- [x] 30", or "- [x] 30 ± 2"`}
}

// readList takes an option's whole text as its key, with backticks or without.
func (n numberRules) readList(d *document, list ast.Node, q *Question) {
	n.checklist.readList(d, list, q)
	for i, o := range q.Options {
		q.Options[i].values = []string{o.Text}
	}
}

func (numberRules) validate(r *pageReader, q *Question) {
	for _, o := range q.Options {
		if _, _, err := parseRange(o.Text); err != nil {
			r.report(o.Line, `%q is not a clear number; write it like "1000", "12.90" or "30 ± 2"`, o.Text)
		}
	}
}

func (n numberRules) mark(q *Question, r Response, previous Answer) (Answer, error) {
	answer, err := n.typedAnswers.mark(q, r, previous)
	if err != nil {
		return Answer{}, err
	}
	if _, err := parseNumber(r.Texts[0]); err != nil {
		return Answer{}, err
	}
	return answer, nil
}

func (numberRules) rightResponse(q *Question) Response {
	value := plusMinus.Split(q.rightOptions()[0].Text, 2)[0]
	return Response{Texts: []string{strings.TrimSpace(value)}}
}

func (n numberRules) display(q *Question, a Answer, r Response, d *Display) {
	if a.Verdict == GaveUp {
		r = n.typedAnswers.rightResponse(q) // the key as written, with its tolerance
	}
	n.typedAnswers.display(q, a, r, d)
}

func (n numberRules) gist(q *Question, a Answer) string {
	_, foreseen := n.foreseen(q, a)
	value, err := parseNumber(a.Text)
	if foreseen || err != nil {
		return n.typedAnswers.gist(q, a)
	}
	return "number " + strconv.FormatFloat(value, 'g', -1, 64)
}
