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

func TestPassagesKeepVerbatimTextApart(t *testing.T) {
	m := New("%s: %s", New("Crashed in %s, line %d", Verbatim("Hit"), 5), Verbatim("nil\x00map"))
	want := []Passage{{"Crashed in ", false}, {"Hit", true}, {", line 5: ", false}, {"nil\x00map", true}}
	if got := m.Passages(Message.String); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := (Message{}).Passages(Message.String); len(got) > 0 {
		t.Errorf("the zero message gave %+v", got)
	}
}
