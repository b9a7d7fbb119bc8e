package model

import (
	"fmt"
	"path"
	"runtime"

	"stalemate/exercises/kit/internal/sched"
	"stalemate/exercises/kit/sim"
)

// schedulerCost is how many plain steps take as long as one unit of the scheduler's work.
const schedulerCost = 10

// run is a sequence that was played. If it failed, its last step is the guilty one.
type run[S any] struct {
	steps []Step[S]
	ticks []int // after each step
	err   error
	work  int
}

// play takes the steps in a new world, up to the first that fails.
func (s Sequences[S]) play(steps []Step[S]) run[S] {
	w := sim.New()
	scheduler := sched.Current()
	state := s.Start(w)
	r := run[S]{ticks: make([]int, 0, len(steps))}
	for _, step := range steps {
		r.err = s.take(step, state)
		r.ticks = append(r.ticks, w.Now())
		if r.err != nil {
			break
		}
	}
	r.steps = steps[:len(r.ticks)]
	r.work = len(r.steps) + schedulerCost*scheduler.Work()
	return r
}

func (s Sequences[S]) take(step Step[S], state S) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("%s ended in a panic%s: %v", step.Text, panicSite(), cause)
		}
	}()
	err = step.Do(state)
	if err != nil || s.Invariant == nil {
		return err
	}
	return s.Invariant(state)
}

// panicSite names the innermost line in the exercise's folder, which is the
// folder of the function that take called. Only take's deferred function calls it.
func panicSite() string {
	const ownFrames = 3 // Callers, panicSite and the deferred function
	_, thisFile, _, _ := runtime.Caller(0)
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(ownFrames, callers)])
	innermost := map[string]runtime.Frame{}
	folder := ""
	for {
		frame, more := frames.Next()
		if frame.File == thisFile {
			return fmt.Sprintf(" at %s:%d", path.Base(innermost[folder].File), innermost[folder].Line)
		}
		if !more {
			return ""
		}
		folder = path.Dir(frame.File)
		if innermost[folder].File == "" {
			innermost[folder] = frame
		}
	}
}

func (r run[S]) texts() []string {
	texts := make([]string, len(r.steps))
	for i, step := range r.steps {
		texts[i] = step.Text
	}
	return texts
}
