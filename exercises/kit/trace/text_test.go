package trace

import (
	"slices"
	"testing"
)

func TestEveryFigureHasATextForm(t *testing.T) {
	for _, test := range []struct {
		figure Figure
		want   []string
	}{
		{
			Sequence{Title: "A read", Steps: []Step{
				{Actor: "A", Target: "cache", Call: "get 7", Result: "miss"},
				{Actor: "A", Call: "waits"},
				{Call: "time passes"},
			}}.Captioned("Nothing is stored yet.", "", "The end.", "One too many."),
			[]string{"A read", "1. A → cache: get 7 ⇒ miss Nothing is stored yet.", "2. A: waits", "3. time passes The end."},
		},
		{
			Timeline{Title: "One copy", Lanes: []Lane{
				{Label: "Views", Events: []Event{{Tick: 4, Label: "old price", Mark: Stale}, {Tick: 0, Mark: Miss}}},
				{Label: "Cache", Spans: []Span{{From: 0, To: 5, Label: "14.90"}}},
			}},
			[]string{"One copy", "Tick 0. Views: miss; Cache: 14.90 [0–4]", "Tick 4. Views: old price"},
		},
		{
			Chart{Title: "Load", X: "tick", Y: "queries", Series: []Series{{Name: "Empty"}, {Name: "Yours", Points: Over([]int{3, 40, 1})}}},
			[]string{"Load", "Yours: queries from 1 to 40, highest at tick 1"},
		},
		{
			Table{Title: "Scores", Columns: []string{"Policy", "Hits"}, Rows: []Row{{Cells: []string{"LRU", "12"}}}},
			[]string{"Scores", "Policy | Hits", "LRU | 12"},
		},
		{Number{Label: "Hit ratio", Value: "75%"}, []string{"Hit ratio: 75%"}},
		{Note("Well done."), []string{"Well done."}},
	} {
		if got := test.figure.Trace().Lines(); !slices.Equal(got, test.want) {
			t.Errorf("%T reads %q, want %q", test.figure, got, test.want)
		}
	}
}

func TestMovesAndGoalsHaveNoTextForm(t *testing.T) {
	if got := (Trace{Move: &Move{ID: "a", Label: "A moves"}, Reached: true}).Lines(); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestCaptionsLeaveTheOriginalAlone(t *testing.T) {
	original := Sequence{Steps: []Step{{Call: "get"}}}
	if captioned := original.Captioned("A read."); captioned.Steps[0].Caption != "A read." || original.Steps[0].Caption != "" {
		t.Errorf("the copy is %#v, and the original %#v", captioned, original)
	}
}
