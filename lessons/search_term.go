package lessons

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Query is the terms of a search, all of which must be found.
type Query []term

// term is what stands between two spaces of a search.
type term struct {
	// typed is without quotes around it, and text without any punctuation around it.
	typed, text string
	// words has several for "time-to-live".
	words []stemmedWord
}

// ParseQuery takes any text.
func ParseQuery(text string) (q Query) {
	for typed := range strings.FieldsSeq(fold(norm.NFC.String(strings.ToValidUTF8(text, " ")))) {
		q = append(q, newTerm(typed))
	}
	stray := func(t term) bool { return strings.TrimFunc(t.text, isPunctuation) == "" }
	if worded := slices.DeleteFunc(slices.Clone(q), stray); len(worded) > 0 {
		return worded
	}
	return q
}

func isPunctuation(r rune) bool { return unicode.IsPunct(r) || r == '`' }

func newTerm(typed string) term {
	if !strings.ContainsFunc(typed, isWordRune) {
		return term{typed: typed, text: typed} // an operator, such as :=
	}
	t := term{typed: strings.Trim(typed, `"`), text: strings.TrimFunc(typed, isPunctuation)}
	if strings.ContainsFunc(t.text, unicode.IsSymbol) {
		return t // code, such as i++
	}
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(t.text, "'s"), isNotWordRune) {
		t.words = append(t.words, newWord(word))
	}
	return t
}

// Matches reports whether text has every term, in any of its forms.
func (q Query) Matches(text string) bool { return q.count(fold(norm.NFC.String(text))) == len(q) }

// MatchesAsTyped is for names, addresses and numbers, where endings and punctuation tell people apart.
func (q Query) MatchesAsTyped(text string) bool {
	folded := fold(norm.NFC.String(text))
	return !slices.ContainsFunc(q, func(t term) bool { return !strings.Contains(folded, t.typed) })
}

func (q Query) count(folded string) (found int) {
	for _, t := range q {
		for range t.places(folded) {
			found++
			break
		}
	}
	return found
}

func (q Query) phrase() string {
	texts := make([]string, len(q))
	for i, t := range q {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}

// places yields the offsets at which each match starts and ends: first of the very text, then of its other forms.
func (t term) places(folded string) iter.Seq2[int, int] {
	return func(yield func(start, end int) bool) {
		for start := range offsetsOf(t.text, folded) {
			if !yield(start, start+len(t.text)) {
				return
			}
		}
		if len(t.words) == 0 {
			return
		}
		for start := range offsetsOf(t.words[0].root, folded) {
			if before, _ := utf8.DecodeLastRuneInString(folded[:start]); isWordRune(before) {
				continue
			}
			rest, found := t.cutWords(folded[start:])
			if found && !yield(start, len(folded)-len(rest)) {
				return
			}
		}
	}
}

// cutWords removes the term's words from the start of text, whatever punctuation is between them.
func (t term) cutWords(text string) (rest string, found bool) {
	for _, word := range t.words {
		text = strings.TrimLeftFunc(text, isNotWordRune)
		rest = strings.TrimLeftFunc(text, isWordRune)
		if !word.isFormOf(text[:len(text)-len(rest)]) {
			return "", false
		}
		text = rest
	}
	return rest, true
}

func offsetsOf(part, text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; part != ""; {
			at := strings.Index(text[from:], part)
			if at < 0 || !yield(from+at) {
				return
			}
			from += at + len(part)
		}
	}
}
