package names

import "fmt"

// Key is two names that identify something together, such as a tenant and a user.
type Key struct{ First, Second string }

// String writes the key for a message, as Pair.String writes names.
func (k Key) String() string { return "(" + quote(k.First) + ", " + quote(k.Second) + ")" }

// KeyPair is two different keys.
type KeyPair struct {
	A, B Key
	// Why is a sentence for the learner on what makes them easy to confuse.
	Why string
}

// String names both for a message.
func (p KeyPair) String() string { return p.A.String() + " and " + p.B.String() }

// KeyPairs returns keys that collide when their parts are joined carelessly.
// It tests only the joining: try Pairs in each part as well.
func KeyPairs() []KeyPair {
	pairs := []KeyPair{
		{Key{"1", "23"}, Key{"12", "3"}, "With nothing between the parts, their digits run together."},
		{Key{"a", "b"}, Key{"b", "a"}, "They have the same parts in another order."},
		{Key{"a", ""}, Key{"", "a"}, "They are the same once an empty part is dropped."},
	}
	for _, s := range separators {
		joined := fmt.Sprintf("Joined with %q, they spell the same text.", s)
		pairs = append(pairs,
			KeyPair{Key{"a" + s + "b", "c"}, Key{"a", "b" + s + "c"}, joined},
			// This one also catches a separator that is repeated, or escaped by doubling.
			KeyPair{Key{"a" + s, "b"}, Key{"a", s + "b"}, joined},
		)
	}
	for _, s := range separators {
		quoted := `"` + s + `"`
		pairs = append(pairs,
			KeyPair{
				Key{`a\`, "b" + s + "c"}, Key{"a" + s + `b\`, "c"},
				fmt.Sprintf("They spell the same text if a backslash escapes %q and is not escaped itself.", s),
			},
			KeyPair{
				Key{"a" + s + "b", "c"}, Key{fmt.Sprintf("a%%%02Xb", s), "c"},
				fmt.Sprintf("They spell the same text if %q gets a percent-escape and %% does not.", s),
			},
			KeyPair{
				Key{"a" + quoted + "b", "c"}, Key{"a", "b" + quoted + "c"},
				"They spell the same text if each part is put in quotes and its own quotes are not escaped.",
			},
		)
	}
	return pairs
}
