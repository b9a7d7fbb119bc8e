package check

import (
	"context"

	"stalemate/exercises"
	"stalemate/grader"
)

// GradeMistake grades a file of _wrong. One that does not compile alone holds only what
// differs from the reference solution, and is graded with the rest of it.
func GradeMistake(ctx context.Context, g *grader.Grader, e *exercises.Exercise, text string) (grader.Report, error) {
	report, err := g.Grade(ctx, grader.NewJob(e, text))
	if err != nil || report.Status != grader.CompileError {
		return report, err
	}
	return g.Grade(ctx, grader.NewJob(e, e.Patched(text)))
}
