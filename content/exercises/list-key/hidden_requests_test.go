package listkey_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode"

	"stalemate/exercises/kit/sim"
)

var (
	parameters = []string{"category", "q", "sort", "page", "roast"}
	// texts are the parameters whose values reach the key as text.
	texts = []string{"category", "q", "roast"}
)

// request writes names and values, given in turn, as a query string.
func request(namesAndValues ...string) string {
	var parts []string
	for pair := range slices.Chunk(namesAndValues, 2) {
		parts = append(parts, pair[0]+"="+url.QueryEscape(pair[1]))
	}
	return strings.Join(parts, "&")
}

// glues lists what may stand between two values in a key, or in the text that is hashed for it.
func glues(t *testing.T, first, second string) []string {
	var all []string
	for _, s := range []string{",", "&", ":", "|", ";", "/", "-", "_", ".", "+", "~", "#", " ", "\n", "\x00"} {
		all = append(all, s, s+s, s+second+"=", s+second+":", s+"popular"+s+"1"+s, s+"1"+s+"popular"+s, s+"1"+s, s+"page=1"+s+second+"=")
	}
	for r := range rune(unicode.MaxASCII + 1) {
		all = append(all, string(r))
	}
	all = append(all, ", ", "\r\n", "\xff")
	// A readable key shows its own glue.
	_, rest, _ := strings.Cut(keyOf(t, request(first, "kenya", second, "peru")), "kenya")
	if between, _, found := strings.Cut(rest, "peru"); found {
		all = append(all, between)
	}
	return all
}

// partsOf returns the pieces of key that begin and end at a separator, or at an end.
func partsOf(key string) (parts []string) {
	cuts := []int{0}
	for i, r := range key {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			cuts = append(cuts, i, i+1)
		}
	}
	cuts = slices.Compact(append(cuts, len(key)))
	for i, from := range cuts {
		for _, to := range cuts[i+1 : min(i+7, len(cuts))] {
			parts = append(parts, key[from:to])
		}
	}
	return parts
}

func differingBytes(a, b string) int {
	count := max(len(a), len(b))
	for i := range min(len(a), len(b)) {
		if a[i] == b[i] {
			count--
		}
	}
	return count
}

var longText = strings.Repeat("arabica", 40)

var spellings = map[string][]string{
	"category": {"", "tea", "Tea", " tea", "tea ", " ", "all", "popular", "price", "1", "2", longText + "a", longText + "A"},
	"q":        {"", "tea", "TEA", " tea\r\n", "\ttea", " ", "t ea", "t\tea", "чай", "ЧАЙ", "ς", "σ", "price", "2", longText + "a", longText + "A ", longText + "b", "tea" + strings.Repeat(" ", 300)},
	"sort":     {"", "price", "name", "popular", "Price", " price", "name ", "prices", "nam", "price,name", "tea", longText},
	"page":     {"", "1", "2", "02", "+2", " 2", "2 ", "2.0", "2x", "0x2", "010", "8", "10", "1_0", "0", "-2", "258", "65538", "4294967298", "9223372036854775806", "9223372036854775807", "9223372036854775808", strings.Repeat("0", 300) + "2"},
	"roast":    {"", "dark", "Dark", " dark", "light", "city", " ", "dark,light", "darklight", "tea", "2", longText + "a", longText + "b"},
	"Page":     {"2"},
	"ref":      {"mail", longText},
}

// manyRequests returns simple requests first: every value alone, every two values of one parameter, and then seeded mixtures.
func manyRequests() []string {
	known := append(slices.Clone(parameters), "Page", "ref")
	all := []string{""}
	for _, name := range known {
		for _, value := range spellings[name] {
			all = append(all, request(name, value))
		}
	}
	for _, name := range known {
		for _, first := range spellings[name] {
			for _, second := range spellings[name] {
				all = append(all, request(name, first, name, second))
			}
		}
	}
	const mixtures, longest = 4000, 8
	random := sim.NewRandom(1)
	for i := range mixtures {
		var parts []string
		for range 2 + i*(longest-1)/mixtures {
			name := known[random.IntN(len(known))]
			if random.IntN(4) == 0 {
				name = "roast" // a set needs several values to go wrong
			}
			parts = append(parts, name, spellings[name][random.IntN(len(spellings[name]))])
		}
		all = append(all, request(parts...))
	}
	return all
}
