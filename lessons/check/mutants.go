package check

import (
	"context"
	"fmt"
	"io/fs"
	"sync"

	"golang.org/x/sync/errgroup"

	"stalemate/exercises"
	"stalemate/grader"
	"stalemate/lessons"
	"stalemate/lessons/check/mutate"
)

// Strength says how many small mistakes in the reference solutions the checks notice.
type Strength struct {
	Caught int
	// Survivors are places to look: a check may be missing, or the change may be harmless.
	Survivors exercises.Problems
}

// Mutants grades every mutant of the reference solutions of a course that has no problems.
// Those that do not compile are not counted. An error means that the grader failed.
func Mutants(ctx context.Context, fsys fs.FS, g *grader.Grader, options Options) (Strength, error) {
	type trial struct {
		mutate.Mutant
		exercise *exercises.Exercise
	}
	var trials []trial
	course, _ := lessons.Load(fsys)
	for _, e := range course.Exercises {
		if !options.covers(e.Dir) {
			continue
		}
		mutants, err := mutate.All(e.Reference)
		if err != nil {
			return Strength{}, fmt.Errorf("%s: %w", e.Dir, err)
		}
		for _, mutant := range mutants {
			trials = append(trials, trial{mutant, e.Exercise})
		}
	}

	var mu sync.Mutex
	var strength Strength
	done := 0
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(g.Slots())
	for _, t := range trials {
		group.Go(func() error {
			report, err := g.Grade(ctx, grader.NewJob(t.exercise, t.Source))
			if err != nil {
				return fmt.Errorf("%s could not be graded after it %s: %w", t.exercise.Dir, t.Change, err)
			}
			mu.Lock()
			defer mu.Unlock()
			switch report.Status {
			case grader.CompileError, grader.Refused:
			case grader.Passed:
				strength.Survivors.Add(t.exercise.Dir+"/"+t.exercise.File, t.Line, "survived: %s", t.Change)
			default:
				strength.Caught++
			}
			done++
			if options.Progress != nil {
				options.Progress(done, len(trials), t.exercise.Dir)
			}
			return nil
		})
	}
	err := group.Wait()
	strength.Survivors = strength.Survivors.Sorted()
	return strength, err
}
