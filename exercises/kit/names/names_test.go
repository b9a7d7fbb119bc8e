package names_test

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"hash/fnv"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"stalemate/exercises/kit/names"
)

// confusions returns the reasons of the pairs that get one key.
func confusions(key func(string) string) (reasons string) {
	for _, pair := range names.Pairs() {
		if key(pair.A) == key(pair.B) {
			reasons += pair.Why
		}
	}
	return reasons
}

func hashed(h hash.Hash32) func(string) string {
	return func(name string) string {
		h.Reset()
		h.Write([]byte(name))
		return fmt.Sprint(h.Sum32())
	}
}

func replacing(oldNew ...string) func(string) string { return strings.NewReplacer(oldNew...).Replace }

func TestCarelessKeysAreCaughtForTheRightReason(t *testing.T) {
	for reason, key := range map[string]func(string) string{
		"letter case":        strings.ToLower,
		"space at the end":   strings.TrimSpace,
		"number of spaces":   func(s string) string { return strings.Join(strings.Fields(s), " ") },
		"as paths":           path.Clean,
		"as numbers":         func(s string) string { return strings.TrimLeft(s, "0") },
		"only at the end":    func(s string) string { return s[:min(len(s), 250)] },
		"only at the start":  func(s string) string { return s[max(0, len(s)-250):] },
		`up to the "\x00"`:   func(s string) string { return strings.Split(s, "\x00")[0] },
		"no letter of ASCII": func(s string) string { return strings.Map(func(r rune) rune { return min(r, unicode.MaxASCII) }, s) },
		`"\n" is dropped`:    replacing("\n", ""),
		`":" is replaced`:    replacing(":", "_"),
		"+ stands":           replacing(" ", "+"),
		"percent-escape":     replacing(":", "%3A"),
		"separate character": replacing("e\u0301", "\u00e9"),
		"Cyrillic":           replacing("\u0410", "A", "\u0430", "a"),
		`"miss" is a name`:   replacing("miss", ""),
		"FNV-1a hash":        hashed(fnv.New32a()),
		"FNV-1 hash":         hashed(fnv.New32()),
		"CRC-32 checksum":    hashed(crc32.NewIEEE()),
		"CRC-32C checksum":   hashed(crc32.New(crc32.MakeTable(crc32.Castagnoli))),
		"Adler-32":           hashed(adler32.New()),
		"multiplies by 31": func(s string) string {
			var sum uint32
			for _, b := range []byte(s) {
				sum = 31*sum + uint32(b)
			}
			return fmt.Sprint(sum)
		},
	} {
		got := confusions(key)
		if !strings.Contains(got, reason) {
			t.Errorf("want a pair that says %q, got %q", reason, got)
		}
	}
}

func TestCarelessJoinsAreCaught(t *testing.T) {
	joins := map[string]func(a, b string) string{
		"concatenated": func(a, b string) string { return a + b },
		"sorted":       func(a, b string) string { return fmt.Sprintf("%q%q", min(a, b), max(a, b)) },
		"as a path":    func(a, b string) string { return path.Join(url.PathEscape(a), url.PathEscape(b)) },
		"printed":      func(a, b string) string { return fmt.Sprint([]string{a, b}) },
	}
	for _, s := range strings.Split(":/&=,|\x00\n", "") {
		escaping := func(escape string) func(a, b string) string {
			return func(a, b string) string {
				return strings.ReplaceAll(a, s, escape) + s + strings.ReplaceAll(b, s, escape)
			}
		}
		joins["plain "+s] = escaping(s)
		joins["doubled "+s] = escaping(s + s)
		joins["backslash "+s] = escaping(`\` + s)
		joins["percent "+s] = escaping(fmt.Sprintf("%%%02X", s))
		joins["twice "+s] = func(a, b string) string { return a + s + s + b }
		joins["in quotes "+s] = func(a, b string) string { return `"` + a + `"` + s + `"` + b + `"` }
	}
	for name, join := range joins {
		collides := func(p names.KeyPair) bool { return join(p.A.First, p.A.Second) == join(p.B.First, p.B.Second) }
		if !slices.ContainsFunc(names.KeyPairs(), collides) {
			t.Errorf("%q was not caught", name)
		}
	}
}

func TestSoundKeysAreNotCaught(t *testing.T) {
	for name, encode := range map[string]func(string) string{
		"quoted":        strconv.Quote,
		"length prefix": func(s string) string { return fmt.Sprintf("%d:%s", len(s), s) },
		"URL escape":    url.QueryEscape,
		"backslashes":   replacing(`\`, `\\`, ":", `\:`),
		"SHA-256":       func(s string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(s))) },
	} {
		got := confusions(encode)
		if got != "" {
			t.Errorf("%s: %s", name, got)
		}
		for _, p := range names.KeyPairs() {
			if encode(p.A.First)+":"+encode(p.A.Second) == encode(p.B.First)+":"+encode(p.B.Second) {
				t.Errorf("%s: %v", name, p)
			}
		}
	}
}

func TestAllHasEachNameOnce(t *testing.T) {
	times := map[string]int{}
	for _, name := range names.All() {
		times[name]++
	}
	for _, p := range names.Pairs() {
		if times[p.A] != 1 || times[p.B] != 1 || !utf8.ValidString(p.A) || !utf8.ValidString(p.B) {
			t.Errorf("%v are listed %d and %d times, or are not UTF-8", p, times[p.A], times[p.B])
		}
	}
}

func TestMessagesAreShortAndShowTheDifference(t *testing.T) {
	for _, p := range names.Pairs() {
		a, b, _ := strings.Cut(p.String(), " and ")
		if a == b || len(p.String()) > 120 || strings.ContainsAny(p.String(), "\n\x00\u0410") {
			t.Error(p)
		}
	}
}
