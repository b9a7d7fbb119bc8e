package lessons

import (
	"slices"
	"strings"
)

// chosenOptions is shared by the kinds that are answered by ticking options.
type chosenOptions struct{ checklist }

func (chosenOptions) response(a Answer) Response { return Response{Chosen: a.Keys} }

func (chosenOptions) gist(_ *Question, a Answer) string { return setOf(a.Keys) }

func (chosenOptions) wording(q *Question, a Answer) string { return q.wordsFor(a.Keys) }

// setOf names keys regardless of their order, which changes when the author moves options.
func setOf(keys []string) string { return strings.Join(slices.Sorted(slices.Values(keys)), " ") }

// ticked returns the options that a response ticks, which may be none.
func (q *Question) ticked(r Response) ([]Option, error) {
	options := q.among(r.Chosen)
	if len(options) != len(r.Chosen) {
		return nil, ErrChanged
	}
	return options, nil
}

// chosen returns the options that a response ticks: exactly one, or at least one if several are allowed.
func (q *Question) chosen(r Response, several bool) ([]Option, error) {
	options, err := q.ticked(r)
	switch {
	case err != nil:
		return nil, err
	case len(options) == 0:
		return nil, ErrNothingChosen
	case len(options) > 1 && !several:
		return nil, ErrOnlyOne
	}
	return options, nil
}
