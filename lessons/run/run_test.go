package run_test

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"stalemate/exercises"
	"stalemate/grader"
	"stalemate/grader/turns"
	"stalemate/lessons"
	"stalemate/lessons/run"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newRunner(t *testing.T) *run.Runner {
	t.Helper()
	g, err := grader.New(t.Context(), grader.Config{})
	must(t, err)
	t.Cleanup(func() { must(t, g.Close()) })
	return run.New(g)
}

// program has one slider, n, and runs body, which stands on line 4.
func program(imports, body string) *lessons.Program {
	source := "package main\nimport (" + imports + ")\nfunc main() {\n" + body + "\n}\n"
	return &lessons.Program{
		Hash:  source,
		Files: []exercises.File{{Name: "main.go", Text: source}},
		Lab:   lessons.Lab{Controls: []lessons.Control{{Name: "n", Kind: lessons.Slider, Min: 1, Max: 9, Default: "1"}}},
	}
}

func resultAt(t *testing.T, r *run.Runner, p *lessons.Program, n string) *run.Result {
	t.Helper()
	result, err := r.Run(t.Context(), p, lessons.Settings{"n": n})
	must(t, err)
	return result
}

const labImport = `"stalemate/exercises/kit/lab"`

func TestOnlyGoodResultsAreRememberedEachByItsSettings(t *testing.T) {
	r := newRunner(t)
	p := program(labImport+`; "math/rand"`, `println(6/(3-lab.Slider("n")), rand.Int())`)
	for n, want := range map[string]string{"1": "3 ", "2": "6 "} {
		first := resultAt(t, r, p, n)
		if !first.OK() || !strings.HasPrefix(first.Output, want) {
			t.Errorf("n=%s gave %+v", n, first)
		}
		if resultAt(t, r, p, n).Output != first.Output {
			t.Errorf("n=%s ran twice", n)
		}
	}
	crashed := resultAt(t, r, p, "3")
	if crashed.Status != grader.Crashed || resultAt(t, r, p, "3") == crashed {
		t.Errorf("n=3 should crash afresh each time, and gave %+v", crashed)
	}
}

func TestAProgramThatDoesNotBuildIsAResult(t *testing.T) {
	result := resultAt(t, newRunner(t), program("", "missing()"), "1")
	if result.OK() || result.Message != "The code does not compile. Line 4: undefined: missing" {
		t.Errorf("got %+v", result)
	}
}

func TestMovesAndTheGoalAreTakenOutOfTheTraces(t *testing.T) {
	p := program(labImport+`; "stalemate/exercises/kit/trace"`, `lab.Offer(trace.Move{ID: "left"}); lab.Show(trace.Note("ok")); lab.Reached()`)
	result := resultAt(t, newRunner(t), p, "1")
	if len(result.Moves) != 1 || result.Moves[0].ID != "left" || !result.Reached || len(result.Traces) != 1 {
		t.Errorf("got %+v", result)
	}
}

func TestWorkGoesOnForTheNextCaller(t *testing.T) {
	r := newRunner(t)
	p := program("", `print("done")`)
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Run(gone, p, p.Lab.Defaults()); !errors.Is(err, context.Canceled) {
		t.Errorf("a caller who has left got %v", err)
	}
	if result, err := r.RunBy(gone, time.Now(), p, p.Lab.Defaults()); result != nil || err != nil {
		t.Errorf("past the deadline got %+v, %v", result, err)
	}
	result, err := r.RunBy(t.Context(), time.Now().Add(3*time.Minute), p, p.Lab.Defaults())
	if err != nil || result == nil || result.Output != "done" {
		t.Fatalf("a caller who waits got %+v, %v", result, err)
	}
	if again, err := r.RunBy(t.Context(), time.Now(), p, p.Lab.Defaults()); again != result || err != nil {
		t.Errorf("a remembered result needs no time, and got %+v, %v", again, err)
	}
}

func TestAnEditKeepsToTheOriginalsImportsAndLeavesItAlone(t *testing.T) {
	r := newRunner(t)
	p := program(`"os"`, `os.Stdout.WriteString("original")`)
	edited, err := r.RunEdited(t.Context(), p, strings.Replace(p.Editable(), "original", "edited", 1))
	if err != nil || edited.Output != "edited" {
		t.Errorf("the edit gave %+v, %v", edited, err)
	}
	refused, err := r.RunEdited(t.Context(), p, program(`_ "time"`, "").Editable())
	if err != nil || refused.Status != grader.Refused {
		t.Errorf("a new import gave %+v, %v", refused, err)
	}
	if got := resultAt(t, r, p, "1").Output; got != "original" {
		t.Errorf("the original printed %q", got)
	}
}

func TestARunAtTheCallersOwnSettingsIsDroppedWhenTheyLeave(t *testing.T) {
	r := newRunner(t)
	p := program(labImport, `for lab.Slider("n") > 1 {}`)
	resultAt(t, r, p, "1")
	gone, leave := context.WithCancel(turns.For(t.Context(), turns.Person{Name: "a visitor", Visitor: true}))
	leave()
	// Had it gone on, its result would be a timeout.
	if result, err := r.RunBy(gone, time.Now().Add(3*time.Minute), p, lessons.Settings{"n": "2"}); result != nil || err != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}
