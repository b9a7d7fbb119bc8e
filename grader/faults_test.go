package grader

import (
	"slices"
	"testing"

	"stalemate/exercises"
)

const checksWithFaults = `package calc_test

import ("testing"; "stalemate/exercises/kit/trace")

func fault(file string, line int) trace.Step {
	return trace.Step{Actor: "Ana", Call: "waits 100% of the time", Mark: trace.Failed, File: file, Line: line}
}

func TestPasses(t *testing.T) { trace.Show(t, trace.Sequence{Steps: []trace.Step{fault("calc.go", 1)}}) }

func TestFailsFirst(t *testing.T) {
	first := fault("calc.go", 5)
	first.Actor = "Boris"
	trace.Show(t, trace.Sequence{Steps: []trace.Step{first}})
	t.Fail()
}

func TestFails(t *testing.T) {
	call, unmarked := fault("calc.go", 2), fault("calc.go", 3)
	call.Target, unmarked.Mark = "database", ""
	steps := []trace.Step{call, unmarked, fault("given.go", 4), fault("calc.go", 0)}
	for line := 5; line < 17; line++ {
		steps = append(steps, fault("calc.go", line), fault("calc.go", line))
	}
	trace.Show(t, trace.Sequence{Steps: steps})
	t.Fail()
}
`

func TestAFailedChecksFaultsPointAtTheirLines(t *testing.T) {
	t.Parallel()
	job := adding("package calc\n" + right)
	job.Tests = []exercises.File{{Name: "calc_test.go", Text: checksWithFaults}}
	report := grade(t, open(t, "auto"), job)
	var want []Diagnostic
	for i := range maxDiagnostics {
		want = append(want, Diagnostic{Line: 5 + i, Message: "Ana waits 100% of the time"})
	}
	want[0].Message = "Boris waits 100% of the time"
	if report.Status != Failed || !slices.EqualFunc(report.Diagnostics, want, Diagnostic.sameAs) {
		t.Errorf("got %s, %+v", report.Status, report.Diagnostics)
	}
}
