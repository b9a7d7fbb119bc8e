package lessons

import "slices"

// choiceRules: the learner chooses the right option, or all of them if there are several.
type choiceRules struct{ chosenOptions }

// Several reports whether q is a Choice with more than one right option.
func (q *Question) Several() bool { return q.Kind == Choice && len(q.rightOptions()) > 1 }

func (choiceRules) syntax() questionSyntax {
	return questionSyntax{listAdvice: `list two or more options as "- [ ] text", with "[x]" on the right ones`, pins: true}
}

func (c choiceRules) hasKey(q *Question) bool { return c.checklist.hasKey(q) && len(q.Options) > 1 }

func (choiceRules) mark(q *Question, r Response, _ Answer) (Answer, error) {
	chosen, err := q.chosen(r, q.Several())
	if err != nil {
		return Answer{}, err
	}
	return answerOf(chosen, slices.Equal(keysOf(chosen), keysOf(q.rightOptions()))), nil
}

func (choiceRules) rightResponse(q *Question) Response {
	return Response{Chosen: keysOf(q.rightOptions())}
}

func (c choiceRules) remarks(q *Question, a Answer) []Remark {
	if q.Several() {
		return namedRemarks(q.among(a.Keys))
	}
	return c.checklist.remarks(q, a)
}

func (choiceRules) display(q *Question, _ Answer, r Response, d *Display) {
	d.Entries = entriesOf(q.shuffle(0), r)
	d.Several = q.Several()
}
