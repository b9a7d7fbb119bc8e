package lessons

import "slices"

// Heading finds a heading in a language by its anchor in any language. Anchors are made from
// a heading's words, so a translation's is found by its place, if both pages have the same outline.
func (ps Pages) Heading(language, anchor string) (Heading, bool) {
	wanted := ps.In(language)
	if heading, ok := wanted.Heading(anchor); ok {
		return heading, true
	}
	for _, page := range ps {
		place := slices.IndexFunc(page.Headings, func(h Heading) bool { return h.Anchor == anchor })
		if place >= 0 && slices.EqualFunc(page.Headings, wanted.Headings, func(a, b Heading) bool { return a.Level == b.Level }) {
			return wanted.Headings[place], true
		}
	}
	return Heading{}, false
}
