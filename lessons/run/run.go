// Package run runs a course's snippets, figures and labs in the sandbox. Each
// program is built once, when it is first needed, and results are remembered.
package run

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/sync/singleflight"

	"stalemate/exercises/kit/trace"
	"stalemate/exercises/plaintext"
	"stalemate/grader"
	"stalemate/grader/turns"
	"stalemate/lessons"
)

const (
	keptPrograms = 256
	keptResults  = 256
	// unattended is how long a run that nobody waits for keeps its place in line.
	unattended = 30 * time.Second
)

// Result is what a program printed and showed. It is shared, and must not be changed.
type Result struct {
	grader.Report
	// Moves are the legal next moves of a lab, and Reached says whether its goal is met.
	Moves   []trace.Move
	Reached bool
}

// OK reports whether the program ran to its end.
func (r *Result) OK() bool { return r.Status == grader.Passed }

// built is a program, or the report on why there is none.
type built struct {
	program *grader.Program
	report  grader.Report
}

// Runner is safe for concurrent use.
type Runner struct {
	grader       *grader.Grader
	builds, runs singleflight.Group
	programs     *lru.Cache[string, built]
	// Results at the default settings are kept apart, so that busy sliders do not push them out.
	results, defaults *lru.Cache[string, *Result]
}

// New returns a runner whose programs live in g's work folder.
func New(g *grader.Grader) *Runner {
	r := &Runner{grader: g}
	// These fail only for a size below 1.
	r.defaults, _ = lru.New[string, *Result](keptPrograms)
	r.results, _ = lru.New[string, *Result](keptResults)
	r.programs, _ = lru.NewWithEvict(keptPrograms, func(_ string, b built) {
		if b.program != nil {
			_ = b.program.Close() // the work folder is swept in any case
		}
	})
	return r
}

// Run runs p with valid settings. If ctx ends during the build, the build goes on for the next caller.
func (r *Runner) Run(ctx context.Context, p *lessons.Program, settings lessons.Settings) (*Result, error) {
	cache, key := r.cacheOf(p, settings)
	if result, ok := cache.Get(key); ok {
		return result, nil
	}
	b, err := r.build(ctx, p)
	if err != nil || b.program == nil {
		return resultOf(b.report), err
	}
	report, err := b.program.Run(ctx, p.Lab.Arguments(settings))
	result := resultOf(report)
	if err == nil && result.OK() {
		cache.Add(key, result)
	}
	return result, err
}

// RunBy is Run for a page that cannot wait. The result is nil if it is not ready by the deadline, and the page may ask again.
// The run goes on until then, unless it is at settings of the caller's own and the caller left without the page.
func (r *Runner) RunBy(ctx context.Context, deadline time.Time, p *lessons.Program, settings lessons.Settings) (*Result, error) {
	cache, key := r.cacheOf(p, settings)
	if result, ok := cache.Get(key); ok {
		return result, nil
	}
	work, abandon := shared(ctx), func() {}
	if cache != r.defaults {
		// Nobody else joins this run, or they would wait in another person's turn.
		key += "\x00" + turns.Whose(ctx).Name
		work, abandon = context.WithCancel(context.WithoutCancel(ctx))
	}
	defer context.AfterFunc(ctx, abandon)()
	select {
	case outcome := <-r.runs.DoChan(key, func() (any, error) {
		ctx, cancel := context.WithTimeout(work, unattended)
		defer cancel()
		return r.Run(ctx, p, settings)
	}):
		if errors.Is(outcome.Err, turns.ErrTooMany) || errors.Is(outcome.Err, context.Canceled) {
			return nil, nil
		}
		if outcome.Err != nil {
			return nil, outcome.Err
		}
		return outcome.Val.(*Result), nil
	case <-time.After(time.Until(deadline)):
		return nil, nil
	}
}

// shared is for work that every reader needs, and of which a course has only so much. It is nobody's turn, and nobody's to abandon.
func shared(ctx context.Context) context.Context {
	return turns.For(context.WithoutCancel(ctx), turns.Person{})
}

func (r *Runner) cacheOf(p *lessons.Program, settings lessons.Settings) (*lru.Cache[string, *Result], string) {
	key := p.Hash + strings.Join(p.Lab.Arguments(settings), "\x00")
	if slices.ContainsFunc(p.Lab.Controls, func(c lessons.Control) bool { return settings[c.Name] != c.Default }) {
		return r.results, key
	}
	return r.defaults, key
}

func (r *Runner) build(ctx context.Context, p *lessons.Program) (built, error) {
	done := r.builds.DoChan(p.Hash, func() (any, error) {
		if b, ok := r.programs.Get(p.Hash); ok {
			return b, nil
		}
		program, report, err := r.grader.Build(shared(ctx), grader.NewProgram(p.Files, p.Helpers...))
		if err == nil {
			r.programs.Add(p.Hash, built{program, report})
		}
		return built{program, report}, err
	})
	select {
	case outcome := <-done:
		return outcome.Val.(built), outcome.Err
	case <-ctx.Done():
		return built{}, ctx.Err()
	}
}

// RunEdited runs p with a learner's text in place of its main file.
func (r *Runner) RunEdited(ctx context.Context, p *lessons.Program, source string) (*Result, error) {
	job := grader.NewProgram(p.Files, p.Helpers...)
	job.Source = plaintext.Clean(source)
	report, err := r.grader.Run(ctx, job)
	return resultOf(report), err
}

func resultOf(report grader.Report) *Result {
	result := &Result{Report: report}
	result.Traces = slices.DeleteFunc(report.Traces, func(t trace.Trace) bool {
		if t.Move != nil {
			result.Moves = append(result.Moves, *t.Move)
		}
		result.Reached = result.Reached || t.Reached
		return t.Move != nil || t.Reached
	})
	return result
}
