package lessons

import "strings"

// typedSetting reads "unit=MB" or "case=any".
func (r *pageReader) typedSetting(q *Question, key, value string) {
	switch {
	case key == "unit" && q.Kind == Number && value != "":
		q.namedUnit = strings.ReplaceAll(value, "_", " ")
	case key == "case" && q.Kind == Blank && (value == "any" || value == "exact"):
		q.anyCase = value == "any"
	default:
		r.report(q.Line, "%s=%s does not fit here; a number question takes a unit, as in unit=MB, and a blank takes case=any or case=exact", key, value)
	}
}

// matchTyped lets the original read what is typed in a translation, since the original marks stored answers again.
func (l *loader) matchTyped(translation *Page, want, q *Question) {
	q.anyCase = want.anyCase
	if q.namedUnit == "" && want.namedUnit != "" {
		q.namedUnit = want.namedUnit
		q.rules().prepare(q)
	}
	ours, theirs := q.reader.named, want.reader.named
	if q.namedUnit != "" && (measureOf(ours.of) != measureOf(theirs.of) || measureOf(ours.per) != measureOf(theirs.per)) {
		l.Add(translation.File, q.Line, "the unit %q is not the original's; translate the unit, and keep its size", q.Unit)
	}
	want.reader.unitWords = append(want.reader.unitWords, q.reader.unitWords...)
	want.reader.promptWords = append(want.reader.promptWords, q.reader.promptWords...)
	for i, o := range q.Options {
		if o.inProse {
			want.Options[i].translations = append(want.Options[i].translations, o.values)
		}
	}
}
