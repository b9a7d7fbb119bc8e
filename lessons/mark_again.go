package lessons

import "errors"

// MarkAgain returns the verdict that the present key gives a stored answer, in the variant that was asked. It reports
// false if the answer no longer fits: its variant or one of its options is gone, or the steps, items or gaps are others,
// or its text is one that we would now ask about.
// Giving up and handing in an essay have no key to be marked by, so they keep their verdicts.
func (q *Question) MarkAgain(a Answer) (Verdict, bool) {
	if a.Verdict != Right && a.Verdict != Wrong {
		return a.Verdict, true
	}
	asked := q.InVariant(a.Variant)
	if asked == nil || asked.Kind == Explain {
		return "", false
	}
	r := asked.Response(a)
	again, err := asked.Mark(r, Answer{})
	typed := len(r.Texts) > 0
	switch {
	case errors.Is(err, ErrOnlyOne):
		return Wrong, true // all of its options are still there, and now only one is right
	case err != nil:
		return "", false
	case !typed && setOf(again.Keys) != setOf(a.Keys):
		return "", false // marking passed over a step or an item that is gone
	}
	return again.Verdict, true
}
