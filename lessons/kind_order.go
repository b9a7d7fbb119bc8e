package lessons

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// orderRules: the learner puts steps in the order in which the author numbered them.
type orderRules struct{}

func (orderRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: `list two or more steps, numbered, in the right order`}
}

func (orderRules) isItsList(list *ast.List) bool { return list.IsOrdered() }

func (orderRules) readList(d *document, list ast.Node, q *Question) {
	for _, item := range children(list) {
		q.Options = append(q.Options, d.option(item))
	}
}

func (orderRules) hasKey(q *Question) bool { return len(q.Options) > 1 }

func (orderRules) validate(*pageReader, *Question) {}

// sameMeaning holds for any two steps: a step's meaning is its position.
func (orderRules) sameMeaning(_, _ Option) bool { return true }

func (orderRules) prepare(*Question) {}

// unsolved shuffles until the steps do not start out solved.
func unsolved(q *Question) []Option {
	if len(slices.Compact(keysOf(q.Options))) < 2 {
		return q.Options // a broken question, which has no other order
	}
	steps := q.shuffle(0)
	for salt := 1; inOrder(q, steps); salt++ {
		steps = q.shuffle(salt)
	}
	return steps
}

func inOrder(q *Question, steps []Option) bool { return slices.Equal(keysOf(steps), keysOf(q.Options)) }

func (orderRules) mark(q *Question, r Response, _ Answer) (Answer, error) {
	steps := make([]Option, len(q.Options))
	for _, step := range q.Options {
		text, sent := r.Places[step.Key]
		if !sent {
			return Answer{}, ErrChanged
		}
		place, err := strconv.Atoi(text)
		if err != nil || place < 1 || place > len(steps) || steps[place-1].Key != "" {
			return Answer{}, ErrPlaceEach
		}
		steps[place-1] = step
	}
	return answerOf(steps, inOrder(q, steps)), nil
}

func (o orderRules) rightResponse(q *Question) Response { return o.response(answerOf(q.Options, true)) }

func (orderRules) response(a Answer) Response {
	places := map[string]string{}
	for i, key := range a.Keys {
		places[key] = strconv.Itoa(i + 1)
	}
	return Response{Places: places}
}

// remarks names only the first step that came too early.
func (orderRules) remarks(q *Question, a Answer) []Remark {
	for i := range min(len(a.Keys), len(q.Options)) {
		step, found := find(q.Options, a.Keys[i])
		if found && step.Key != q.Options[i].Key {
			return []Remark{remarkOn(step)}
		}
	}
	return nil
}

// display leaves the steps where the learner last put them.
func (orderRules) display(q *Question, _ Answer, r Response, d *Display) {
	place := func(step Entry) int {
		n, _ := strconv.Atoi(step.Place) // steps without a place keep their shuffled order
		return n
	}
	d.Entries = entriesOf(unsolved(q), r)
	slices.SortStableFunc(d.Entries, func(a, b Entry) int { return cmp.Compare(place(a), place(b)) })
}

func (orderRules) gist(_ *Question, a Answer) string { return strings.Join(a.Keys, " ") }

func (orderRules) wording(q *Question, a Answer) string { return q.wordsFor(a.Keys) }
