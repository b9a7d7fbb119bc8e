package grader

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"stalemate/exercises"
	"stalemate/grader/sandbox"
)

const (
	// sealInterval is how often Watch looks at the files, and probeInterval how often it runs the probe.
	sealInterval  = time.Second
	probeInterval = time.Minute
	// A grader that cannot mend itself tries again at intervals that grow to this.
	longestMendingPause = 15 * time.Second

	probeOutput = "checkmate"
	probeSource = "package main\n\nfunc main() { print(\"" + probeOutput + "\") }\n"
)

var (
	// ErrWarmingUp is the fault of a grader that has not finished its first Warm.
	ErrWarmingUp = errors.New("the grader is warming up")
	// ErrUnavailable marks an error that any job would have met, so that it is not held against this one.
	ErrUnavailable = errors.New("the grader does not work")
)

// health is what the last Warm found.
type health struct {
	// warming admits one Warm at a time.
	warming chan struct{}

	mu    sync.Mutex
	fault error
	// proven are the files with which the probe last passed.
	proven seals
}

// Fault says why jobs cannot be graded now, or is nil. Watch keeps it true.
func (g *Grader) Fault() error {
	g.health.mu.Lock()
	defer g.health.mu.Unlock()
	return g.health.fault
}

// Warm builds whatever is missing or damaged of the kit, the analyser and the packages that learners
// may import, and proves that a program can be built and run. On a new machine that takes about a
// minute. Without it, jobs compile what they need.
func (g *Grader) Warm(ctx context.Context) error {
	select {
	case g.health.warming <- struct{}{}:
		defer func() { <-g.health.warming }()
	case <-ctx.Done():
		return ctx.Err()
	}
	proven, err := g.mend(ctx)
	if err == nil {
		err = g.probe(ctx)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, sandbox.ErrNotExecutable) && strings.Contains(err.Error(), g.cacheDir) {
		err = fmt.Errorf("%w: if its folder is mounted noexec, name another with --cache", err)
	}
	if err != nil {
		err = fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	g.health.mu.Lock()
	defer g.health.mu.Unlock()
	g.health.fault, g.health.proven = err, proven
	return err
}

// mend returns the seals of all that grading relies on.
func (g *Grader) mend(ctx context.Context) (seals, error) {
	in, err := g.installed(ctx)
	if err != nil {
		return nil, err
	}
	append(in.library.read().seals(), in.analyser.read()).removeRotten()
	// What a pattern allows is compiled when a job imports it.
	named := slices.DeleteFunc(slices.Clone(defaultImports), func(p string) bool { return strings.Contains(p, "*") })
	packages, err := in.library.provide(ctx, slices.Concat(named, kitImports(), []string{"testing"}))
	if err != nil {
		return nil, err
	}
	analyser, err := in.analyser.provide(ctx)
	if err != nil {
		return nil, err
	}
	// It only has to start: with no arguments it fails at once.
	_, err = sandbox.RunTool(ctx, in.analyser.dir, in.tools.toolEnv(), analyser.File)
	if err != nil {
		return nil, fmt.Errorf("start the analyser: %w", err)
	}
	return slices.Concat(in.tools.files, packages.seals(), seals{analyser}), nil
}

// probe takes a real program the whole way that a learner's goes. It waits for no slot.
func (g *Grader) probe(ctx context.Context) error {
	report, err := g.buildAndRun(ctx, NewProgram([]exercises.File{{Name: "probe.go", Text: probeSource}}))
	if err == nil && (report.Status != Passed || report.Output != probeOutput) {
		err = fmt.Errorf("it ended as %s: %s %s", report.Status, report.Message, cutText(report.Output, maxMessage))
	}
	if err != nil {
		return fmt.Errorf("build a test program and run it in the %s sandbox: %w", g.Sandbox(), err)
	}
	return nil
}

// diagnose tells a job's own failure from one of the whole grader, by trying the probe.
func (g *Grader) diagnose(ctx context.Context, failure error) error {
	if _, ofTests := errors.AsType[TestFileError](failure); failure == nil || ofTests {
		return failure
	}
	if err := g.Warm(ctx); err != nil {
		return err
	}
	return failure
}

// Watch warms the grader, and mends it whenever it is damaged, until ctx ends. It calls
// ready each time that grading becomes possible.
func (g *Grader) Watch(ctx context.Context, ready func()) {
	pause, faulty := sealInterval, true
	for ctx.Err() == nil {
		err := g.Warm(ctx)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			g.log.Error("the grader takes no jobs until it has mended", "error", err)
			sleep(ctx, pause)
			pause, faulty = min(2*pause, longestMendingPause), true
			continue
		}
		if faulty {
			g.log.Info("the grader is ready")
			ready()
		}
		g.awaitTrouble(ctx)
		pause, faulty = sealInterval, g.Fault() != nil
	}
}

// awaitTrouble returns when there is a fault, or the next probe is due.
func (g *Grader) awaitTrouble(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, probeInterval)
	defer cancel()
	for ctx.Err() == nil && g.Fault() == nil {
		sleep(ctx, sealInterval)
		g.checkSeals()
	}
}

func (g *Grader) checkSeals() {
	g.health.mu.Lock()
	defer g.health.mu.Unlock()
	if damage := g.health.proven.check(); damage != nil {
		g.log.Warn("the grader is mending itself", "cause", damage)
		g.health.fault = fmt.Errorf("the grader is mending itself: %w", damage)
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
