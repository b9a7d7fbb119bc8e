package lessons

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// Variant names one wording of a question. The author numbers it, so the name
// outlasts the adding, removing and moving of other variants.
type Variant string

// FirstVariant is variant 1: the block without a number, and so every question that has no others.
const FirstVariant Variant = ""

// String is the variant's number.
func (v Variant) String() string { return cmp.Or(string(v), "1") }

// Compare orders variants by their numbers.
func (v Variant) Compare(other Variant) int {
	return cmp.Or(len(v)-len(other), cmp.Compare(v, other))
}

// ParseVariant reads a variant's number.
func ParseVariant(text string) (Variant, bool) {
	number, err := strconv.Atoi(text)
	switch {
	case err != nil || number < 1:
		return "", false
	case number == 1:
		return FirstVariant, true
	}
	return Variant(strconv.Itoa(number)), true
}

// Variants lists all of the question's variants by number, q among them.
func (q *Question) Variants() []*Question { return q.variants }

// InVariant returns one of the question's variants, such as the one that an
// answer was given to. It returns nil if the author has removed it.
func (q *Question) InVariant(v Variant) *Question {
	for _, variant := range q.variants {
		if variant.Variant == v {
			return variant
		}
	}
	return nil
}

// Deal returns the variant to ask a learner who has given these answers, oldest first.
// It is one that they have not met, or else the one that they met longest ago. Until an
// answer is marked it stays the same, so nobody can draw again for the try that scores.
func (q *Question) Deal(learner int64, earlier []Answer) *Question {
	if learner == Visitor || len(q.variants) == 1 {
		return q.variants[0]
	}
	lastMet := map[Variant]int{}
	marked := false
	for i, a := range earlier {
		lastMet[a.Variant] = i + 1
		marked = marked || a.Verdict != Written
	}
	if !marked && len(earlier) > 0 {
		if begun := q.InVariant(earlier[len(earlier)-1].Variant); begun != nil {
			return begun
		}
	}
	// Each variant has its own lot, so adding or removing one moves as few learners as possible.
	lot := func(v *Question) string { return keyOf(fmt.Sprintln(learner, q.ID, v.Variant)) }
	return slices.MinFunc(q.variants, func(a, b *Question) int {
		return cmp.Or(lastMet[a.Variant]-lastMet[b.Variant], cmp.Compare(lot(a), lot(b)))
	})
}

// addVariant makes q a variant of the question that is written right above it.
// The page keeps the variant with the lowest number, which stands for them all.
func (r *pageReader) addVariant(above, q *Question) {
	switch {
	case above.InVariant(q.Variant) != nil:
		r.report(q.Line, `this lesson already has the question %q; give each its own id, or make this one a variant by writing variant=NUMBER after the id, with a number other than %s`, q.ID, q.Variant)
		return
	case above.Kind != q.Kind:
		r.report(q.Line, "this variant of %q is a %s question, and the one above is a %s question; give them the same kind, or each its own id", q.ID, q.Kind, above.Kind)
		return
	}
	// The page already points at above, so the lowest variant moves into its place.
	if q.Variant.Compare(above.Variant) < 0 {
		q.variants = above.variants
		*above, *q = *q, *above
	}
	all := append(slices.Clone(above.variants), q)
	slices.SortFunc(all, func(a, b *Question) int { return a.Variant.Compare(b.Variant) })
	formerly := slices.Compact(slices.Sorted(slices.Values(slices.Concat(above.Formerly, q.Formerly))))
	for _, variant := range all {
		variant.variants = all
		variant.Formerly = formerly
	}
}

// matchVariants pairs a translation's variants with the original's, by number.
func (l *loader) matchVariants(original, translation *Page, want, got *Question) {
	for _, variant := range want.variants {
		if got.InVariant(variant.Variant) == nil {
			l.Add(translation.File, got.Line, "variant %s of the question %q in %s is missing; add it, with the same number", variant.Variant, want.ID, original.File)
		}
	}
	for _, q := range got.variants {
		counterpart := want.InVariant(q.Variant)
		if counterpart == nil {
			l.Add(translation.File, q.Line, "variant %s of the question %q is not in %s; give it the original's number, or remove it", q.Variant, q.ID, original.File)
			continue
		}
		l.matchQuestion(original, translation, counterpart, q)
	}
}
