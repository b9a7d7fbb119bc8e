package lessons

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/russian"
)

const shortestBulgarianStem = 3

// Snowball has no Bulgarian, so its articles and the endings of plurals and genders are listed here.
var bulgarianEndings = strings.Fields("а я о е и ът ят та то те ата ята ото ето ите ия ият ове овете еве евете ища ищата")

// stemmedWord is a folded word, with the stems that it may have.
type stemmedWord struct {
	stems []string
	// root begins each of its forms, which spares stemming most other words.
	root string
}

func newWord(text string) stemmedWord {
	w := stemmedWord{stems: stemsOf(text)}
	w.root = slices.MinFunc(w.stems, func(a, b string) int { return len(a) - len(b) })
	if _, size := utf8.DecodeLastRuneInString(w.root); len(w.root) > size {
		w.root = w.root[:len(w.root)-size] // the stem of "copy" is "copi"
	}
	return w
}

// stemsOf goes by the alphabet. A Cyrillic word may be Russian or Bulgarian, so it gets the stems of both.
func stemsOf(word string) []string {
	env := snowballstem.NewEnv(word)
	if !strings.ContainsFunc(word, func(r rune) bool { return unicode.Is(unicode.Cyrillic, r) }) {
		english.Stem(env)
		return []string{word, env.Current()}
	}
	russian.Stem(env)
	stems := []string{word, env.Current()}
	for _, ending := range bulgarianEndings {
		stem, found := strings.CutSuffix(word, ending)
		if found && utf8.RuneCountInString(stem) >= shortestBulgarianStem {
			stems = append(stems, stem)
		}
	}
	return stems
}

func (w stemmedWord) isFormOf(other string) bool {
	if other == w.stems[0] {
		return true
	}
	return strings.HasPrefix(other, w.root) && slices.ContainsFunc(stemsOf(other), func(stem string) bool { return slices.Contains(w.stems, stem) })
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isNotWordRune(r rune) bool { return !isWordRune(r) }
