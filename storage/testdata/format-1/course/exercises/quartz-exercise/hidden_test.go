package expiry

import "testing"

func TestNewCopy(t *testing.T) {
	if Expired(0, 5) {
		t.Error("You dropped a copy that was just stored.")
	}
}
