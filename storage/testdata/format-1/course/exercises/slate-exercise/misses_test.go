package misses

import "testing"

func TestSomeHits(t *testing.T) {
	if Misses(40, 10) != 30 {
		t.Error("Of 40 reads with 10 hits, 30 are misses.")
	}
}
