package lessons

import (
	"regexp"
	"slices"
	"strings"

	"stalemate/exercises/plaintext"
)

var (
	plainTypography = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`, "‘", "'", "’", "'", "−", "-", "–", "-", "…", "...")
	decimalComma    = regexp.MustCompile(`(\d),(\d)`)
)

// plainWords evens out typography and space. Letter case is kept, as in Go.
func plainWords(text string) string {
	var lines []string
	for line := range strings.Lines(plainTypography.Replace(text)) {
		if words := oneLine(line); words != "" {
			lines = append(lines, words)
		}
	}
	return strings.Join(lines, "\n")
}

// oneLine leaves one space between words, and none around them.
func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func decimalDots(text string) string { return decimalComma.ReplaceAllString(text, "$1.$2") }

// normalise treats a typed answer and its key alike.
func normalise(text string) string { return decimalDots(plainWords(text)) }

// storedText is what an answer keeps of its text fields.
func storedText(texts []string) string {
	return strings.TrimSpace(plaintext.Clean(strings.Join(texts, "\n")))
}

// typedAnswers is shared by the kinds whose options are the accepted and the foreseen things to type.
type typedAnswers struct {
	checklist
	normalise func(text string) string
	matches   func(q *Question, key, typed string) bool
}

func (t typedAnswers) sameMeaning(a, b Option) bool {
	if a.inProse && b.inProse {
		return a.Right == b.Right && len(a.values) == len(b.values)
	}
	alike := func(x, y string) bool { return t.normalise(x) == t.normalise(y) }
	return a.Right == b.Right && slices.EqualFunc(a.values, b.values, alike)
}

// fieldCount is how many texts a response has.
func (q *Question) fieldCount() int { return max(q.Gaps, 1) }

func (t typedAnswers) mark(q *Question, r Response, _ Answer) (Answer, error) {
	empty := func(text string) bool { return strings.TrimSpace(text) == "" }
	if len(r.Texts) != q.fieldCount() || slices.ContainsFunc(r.Texts, empty) {
		return Answer{}, ErrNothingTyped
	}
	option, foreseen := t.match(q, r.Texts)
	answer := Answer{Verdict: verdictOf(option.Right), Text: storedText(r.Texts)}
	if foreseen {
		answer.Keys = []string{option.Key}
	}
	return answer, nil
}

// match finds the option that texts stand for. A right one wins over a foreseen mistake.
func (t typedAnswers) match(q *Question, texts []string) (Option, bool) {
	typed := func(values []string) bool {
		return slices.EqualFunc(values, texts, func(key, text string) bool { return t.matches(q, key, text) })
	}
	for _, right := range []bool{true, false} {
		for _, o := range q.Options {
			if o.Right == right && (typed(o.values) || slices.ContainsFunc(o.translations, typed)) {
				return o, true
			}
		}
	}
	return Option{}, false
}

func (typedAnswers) rightResponse(q *Question) Response {
	return Response{Texts: slices.Clone(q.rightOptions()[0].values)}
}

func (typedAnswers) response(a Answer) Response { return Response{Texts: []string{a.Text}} }

func (typedAnswers) display(q *Question, _ Answer, r Response, d *Display) {
	d.Texts = fieldTexts(r, q.fieldCount())
}

// foreseen finds the option that a stored answer stands for now, so that a mistake
// counts as one whether it was made before or after the author listed it.
func (t typedAnswers) foreseen(q *Question, a Answer) (Option, bool) {
	o, found := t.match(q, q.Response(a).Texts)
	if !found || o.Right != (a.Verdict == Right) {
		return Option{}, false
	}
	return o, true
}

func (t typedAnswers) gist(q *Question, a Answer) string {
	o, found := t.foreseen(q, a)
	if found {
		return "option " + o.Key
	}
	var texts []string
	for _, text := range q.Response(a).Texts {
		texts = append(texts, t.normalise(text))
	}
	return "text " + q.cased(strings.Join(texts, "\n"))
}

func (t typedAnswers) wording(q *Question, a Answer) string {
	o, _ := t.foreseen(q, a)
	return o.Text
}
