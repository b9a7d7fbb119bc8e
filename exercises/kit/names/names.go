// Package names lists different names that a careless cache key confuses. A
// check stores something under one name of a pair and asks for the other.
//
// Every name is valid UTF-8, and one is empty. Skip the pairs that a task
// declares equal or invalid. The lists may grow, so do not rely on positions.
package names

import (
	"fmt"
	"slices"
	"strings"
)

// separators are what keys are commonly joined with.
var separators = []string{":", "/", "&", "=", ",", "|", ";", ".", "-", "_", "#", " ", "\t", "\n", "\x00"}

// Pair is two different names.
type Pair struct {
	A, B string
	// Why is a sentence for the learner on what makes them easy to confuse.
	Why string
}

// String names both for a message. It escapes all but printable ASCII, so that
// look-alikes can be told apart, and leaves out the middle of a long name.
func (p Pair) String() string { return quote(p.A) + " and " + quote(p.B) }

func quote(name string) string {
	const keptAtEachEnd = 12
	letters := []rune(name)
	if len(letters) <= 3*keptAtEachEnd {
		return fmt.Sprintf("%+q", name)
	}
	return fmt.Sprintf("%+q…%+q (%d bytes)", string(letters[:keptAtEachEnd]), string(letters[len(letters)-keptAtEachEnd:]), len(name))
}

// All returns each name in Pairs once.
func All() []string {
	var all []string
	for _, pair := range Pairs() {
		for _, name := range []string{pair.A, pair.B} {
			if !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}

// Pairs returns the names that get confused, the everyday ones first. Try each
// pair in both orders. The FNV pairs collide only when the name is hashed with nothing before it.
func Pairs() []Pair {
	return slices.Concat(spellings(), separated(), reserved(), collisions())
}

func spellings() []Pair {
	long := strings.Repeat("arabica", 150)
	return []Pair{
		{"Ana", "ana", "They differ only in letter case."},
		{"Яна", "яна", "They differ only in letter case."},
		{"ana", " ana", "They differ only in a space at the start."},
		{"ana", "ana ", "They differ only in a space at the end."},
		{"ana maria", "ana  maria", "They differ only in the number of spaces."},
		{"", " ", "One is empty, and the other is a space."},
		{"ana", "anastasia", "One is the start of the other."},
		{"1", "12", "One is the start of the other."},
		{"7", "007", "They are the same only when read as numbers."},
		{"ana maria", "ana+maria", "In a URL, + stands for a space."},
		{"ana maria", "ana%20maria", "One is the other with a percent-escape."},
		{"a:b", "a%3Ab", "One is the other with a percent-escape."},
		{"a/b", "a%2Fb", "One is the other with a percent-escape."},
		{"a/b", "a//b", "They are the same only when cleaned as paths."},
		{"ana", "boris/../ana", "They are the same only when cleaned as paths."},
		{"ana", "an*", "Read as a pattern, one matches the other."},
		{long + "1", long + "2", "They are long, and differ only at the end."},
		{"1" + long, "2" + long, "They are long, and differ only at the start."},
		{"Jos\u00e9", "Jose\u0301", "They look alike, but one has its accent as a separate character."},
		{"Jos\u00e9", "Jose", "They differ only in an accent."},
		{"Ana", "\u0410n\u0430", "They look alike, but one has Cyrillic letters."},
		{"Яна", "Ива", "They have the same length, and no letter of ASCII."},
	}
}

func separated() []Pair {
	var pairs []Pair
	for _, separator := range separators {
		name := "a" + separator + "b"
		pairs = append(pairs,
			Pair{name, "a", fmt.Sprintf("They are the same up to the %q.", separator)},
			Pair{name, "ab", fmt.Sprintf("They are the same once the %q is dropped.", separator)},
		)
		for _, substitute := range []string{"_", "-"} {
			if substitute != separator {
				why := fmt.Sprintf("They are the same once %q is replaced with %q.", separator, substitute)
				pairs = append(pairs, Pair{name, "a" + substitute + "b", why})
			}
		}
	}
	return pairs
}

func reserved() []Pair {
	var pairs []Pair
	for _, word := range []string{"nil", "<nil>", "null", "none", "miss", "guest", "default", "0", "-"} {
		pairs = append(pairs, Pair{"", word, fmt.Sprintf("%q is a name too, so it cannot stand for an empty one.", word)})
	}
	return pairs
}

func collisions() []Pair {
	return []Pair{
		{"costarring", "liquid", "They have the same 32-bit FNV-1a hash."},
		{"creamwove", "quists", "They have the same 32-bit FNV-1 hash."},
		{"plumless", "buckeroo", "They have the same CRC-32 checksum."},
		{"navokazena", "dapepisapu", "They have the same CRC-32C checksum."},
		{"bob", "cmc", "They have the same Adler-32 checksum."},
		{"Aa", "BB", "They have the same hash when it multiplies by 31."},
		{"amy", "may", "They have the same letters in another order."},
	}
}
