package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Visitor stands in for a learner's id when nobody is signed in.
const Visitor int64 = 0

// For returns the question with its options in one learner's own order, which
// is the same on every visit and in every language.
func (q *Question) For(learner int64) *Question {
	own := *q
	own.learner = learner
	return &own
}

// shuffle returns the options in an order that depends only on their keys, the learner
// and the salt, so it says nothing of the author's order. Pinned options keep their places.
func (q *Question) shuffle(salt int) []Option {
	var loose []Option
	rank := map[string]string{}
	for _, o := range q.Options {
		if !o.pinned {
			loose = append(loose, o)
			rank[o.Key] = keyOf(fmt.Sprintln(q.learner, q.ID, q.Variant, salt, o.Key))
		}
	}
	slices.SortFunc(loose, func(a, b Option) int { return cmp.Compare(rank[a.Key], rank[b.Key]) })
	options := slices.Clone(q.Options)
	for i, o := range options {
		if !o.pinned {
			options[i], loose = loose[0], loose[1:]
		}
	}
	return options
}

// pin reads the value of "pin=", such as "last" or "1,4".
func (r *pageReader) pin(q *Question, places string) {
	if !q.rules().syntax().pins {
		r.report(q.Line, "only the options of a choice question can be pinned; remove pin= from %q", q.ID)
		return
	}
	named := map[string]int{"first": 1, "last": len(q.Options)}
	for word := range strings.SplitSeq(places, ",") {
		number, _ := strconv.Atoi(word) // 0 is refused below
		place := cmp.Or(named[word], number)
		if place < 1 || place > len(q.Options) {
			r.report(q.Line, "the question %q has no option %q to pin; write pin=last, pin=first, or places from 1 to %d, as in pin=1,2", q.ID, word, len(q.Options))
			continue
		}
		q.Options[place-1].pinned = true
	}
}
