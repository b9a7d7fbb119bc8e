package expiry

import "testing"

func TestLastTick(t *testing.T) {
	if !Expired(5, 5) {
		t.Error("You served a copy of age 5, whose TTL is 5.")
	}
}
