package grader

import (
	"slices"

	"stalemate/exercises/kit/trace"
	"stalemate/exercises/message"
)

// pointAtFaults adds a diagnostic for each fault that a failed check found on a line of the learner's
// file. One mistake often fails many checks, so a line is explained by the first of them alone.
func (r *Report) pointAtFaults(file string) {
	for _, test := range r.Tests {
		if test.Status != Failed {
			continue
		}
		earlier := r.Diagnostics
		for _, step := range faultsIn(test.Traces, file) {
			fault := onLine(step.Line, message.Verbatim(step.Actor+" "+step.Call))
			repeated := slices.ContainsFunc(r.Diagnostics, fault.sameAs)
			explained := slices.ContainsFunc(earlier, func(d Diagnostic) bool { return d.Line == step.Line })
			if !repeated && !explained && len(r.Diagnostics) < maxDiagnostics {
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
