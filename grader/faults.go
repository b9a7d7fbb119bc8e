package grader

import (
	"slices"

	"stalemate/exercises/kit/trace"
	"stalemate/exercises/message"
)

// pointAtFaults adds a diagnostic for each fault that a failed check found on a line of the learner's file.
func (r *Report) pointAtFaults(file string) {
	for _, test := range r.Tests {
		if test.Status != Failed {
			continue
		}
		for _, step := range faultsIn(test.Traces, file) {
			fault := onLine(step.Line, message.Verbatim(step.Actor+" "+step.Call))
			repeated := slices.ContainsFunc(r.Diagnostics, fault.sameAs)
			if !repeated && len(r.Diagnostics) < maxDiagnostics {
				r.Diagnostics = append(r.Diagnostics, fault)
			}
		}
	}
}

// faultsIn finds the steps that went wrong in the code itself. One with a target is a call that failed.
func faultsIn(traces []trace.Trace, file string) (faults []trace.Step) {
	for _, t := range traces {
		if t.Sequence == nil {
			continue
		}
		for _, step := range t.Sequence.Steps {
			if step.Mark == trace.Failed && step.Target == "" && step.File == file && step.Line > 0 {
				faults = append(faults, step)
			}
		}
	}
	return faults
}
