package message

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"testing"
)

func TestAMessageComesBackAsItWasStored(t *testing.T) {
	want := New("Line %d: %s (%s)", 1200, New("%q is 100%% unused", "x"), Verbatim("50% {off}"))
	stored, err := json.Marshal(want)
	var got Message
	if err := errors.Join(err, json.Unmarshal(stored, &got)); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, %v", got, err)
	}
	if text := got.String(); text != `Line 1200: "x" is 100% unused (50% {off})` {
		t.Error(text)
	}
}

func TestAsAnErrorItIsKnownByItsKey(t *testing.T) {
	wrapped := fmt.Errorf("read the roster: %w", New("At most %d rows.", 5))
	if !errors.Is(wrapped, New("At most %d rows.", 9)) || errors.Is(wrapped, New("No rows.")) {
		t.Error("errors.Is should compare keys")
	}
}
