package names_test

import (
	"fmt"
	"strings"

	"stalemate/exercises/kit/names"
)

func ExamplePairs() {
	key := func(user string) string { return "cart:" + strings.ToLower(user) }
	for _, pair := range names.Pairs() {
		if key(pair.A) == key(pair.B) {
			fmt.Printf("%v share a cart. %s\n", pair, pair.Why)
			break
		}
	}
	// Output: "Ana" and "ana" share a cart. They differ only in letter case.
}

func ExampleKeyPairs() {
	key := func(k names.Key) string { return k.First + ":" + k.Second }
	for _, pair := range names.KeyPairs() {
		if key(pair.A) == key(pair.B) {
			fmt.Printf("%v share a key. %s\n", pair, pair.Why)
			break
		}
	}
	// Output: ("a:b", "c") and ("a", "b:c") share a key. Joined with ":", they spell the same text.
}
