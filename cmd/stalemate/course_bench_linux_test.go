package main

import (
	"syscall"
	"testing"
	"time"

	"stalemate/exercises"
	"stalemate/grader"
	"stalemate/grader/sandbox"
)

func childrensCPU(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkCourse sets each exercise's reference beside delivery-quote's natively. On wasm it reports the
// most that any right solution uses of its CPU limit. That is an upper bound, since it includes the build.
func BenchmarkCourse(b *testing.B) {
	course, err := loadCourse("")
	must(b, err)
	native, wasm, quote := warmGrader(b, "native"), warmGrader(b, "wasm"), builtIn(b, "delivery-quote")
	for _, e := range course.Exercises {
		b.Run("native/"+e.ID, func(b *testing.B) {
			compare(b, "of-delivery-quote",
				func() error { return expect(b, native, e.Exercise, e.Reference, grader.Passed) },
				func() error { return expect(b, native, quote, quote.Reference, grader.Passed) })
		})
		b.Run("wasm/"+e.ID, func(b *testing.B) {
			// A figure that compares with the reference grades that too, but only once.
			_, err := wasm.Grade(b.Context(), grader.NewJob(e.Exercise, e.Reference))
			must(b, err)
			var most time.Duration
			for b.Loop() {
				for _, solution := range append([]exercises.File{{Text: e.Reference}}, e.Also...) {
					before := childrensCPU(b)
					must(b, expect(b, wasm, e.Exercise, solution.Text, grader.Passed))
					most = max(most, childrensCPU(b)-before)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(most.Seconds()/sandbox.RunCPUWasm.Seconds(), "of-cpu-limit")
		})
	}
}
