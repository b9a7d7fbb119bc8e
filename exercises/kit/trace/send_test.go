package trace

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// listen stands in for the grader until the test ends.
func listen(t *testing.T) *[][]byte {
	var lines [][]byte
	Sink = func(line []byte) { lines = append(lines, line) }
	t.Cleanup(func() { Sink = nil })
	return &lines
}

func sendAndDecode(t *testing.T, sent Trace) (received Trace) {
	t.Helper()
	lines := listen(t)
	if !Send(sent) || len(*lines) != 1 || bytes.ContainsAny((*lines)[0], "\r\n") {
		t.Fatalf("want one line, got %q", *lines)
	}
	if err := json.Unmarshal((*lines)[0], &received); err != nil {
		t.Fatalf("%s: %v", (*lines)[0], err)
	}
	return received
}

func TestEveryFieldArrivesClippedAsOneLineOfJSON(t *testing.T) {
	for _, text := range []string{"hit", `"quoted" \ back`, "two\nlines\x00", "кеш 🛒 \u2028", "\xff", strings.Repeat("я", 2*MaxCaption)} {
		sent := filled(text)
		if got := sendAndDecode(t, sent); !reflect.DeepEqual(got, sent.Clip()) {
			t.Errorf("with the text %.20q, what arrived differs", text)
		}
	}
}

func TestNumbersThatJSONLacksArriveAsZero(t *testing.T) {
	points := []Point{{X: 1, Y: math.NaN()}, {X: math.Inf(-1), Y: math.Inf(1)}, {X: 1e300, Y: -1e-300}}
	got := sendAndDecode(t, Chart{Series: []Series{{Points: points}}}.Trace()).Chart.Series[0].Points
	if want := []Point{{X: 1}, {}, points[2]}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestEmptyFieldsAreLeftOut(t *testing.T) {
	lines := listen(t)
	Send(Table{Columns: []string{}, Rows: []Row{{}}}.Trace())
	if got := string((*lines)[0]); got != `{"Table":{"Columns":[],"Rows":[{}]}}` {
		t.Errorf("got %s", got)
	}
}

type testLog struct{ strings.Builder }

func (*testLog) Helper()           {}
func (l *testLog) Log(args ...any) { fmt.Fprint(l, args...) }

func TestShowLogsTheTextFormOnlyWithoutAGrader(t *testing.T) {
	figure := Table{Title: "Scores", Columns: []string{"Policy", "Hits"}}
	var plain, graded testLog
	Show(&plain, figure)
	if plain.String() != "Scores\nPolicy | Hits" {
		t.Errorf("under go test, it logged %q", plain.String())
	}
	lines := listen(t)
	Show(&graded, figure)
	if graded.Len() > 0 || len(*lines) != 1 {
		t.Errorf("under the grader, it logged %q and sent %q", graded.String(), *lines)
	}
}
