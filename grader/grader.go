// Package grader turns a job into a report: it screens the source, compiles and
// links it by calling the Go tools directly, and runs the result in a sandbox.
package grader

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	lru "github.com/hashicorp/golang-lru/v2"

	"stalemate/exercises/message"
	"stalemate/exercises/plaintext"
	"stalemate/grader/sandbox"
	"stalemate/grader/turns"
)

const cachedReports = 256

// Config is what a Grader can be told. The zero value works.
type Config struct {
	// Sandbox is auto, native or wasm.
	Sandbox string
	// CacheDir holds compiled packages and work folders. By default it is in the user's cache folder.
	CacheDir string
	// Slots is how many submissions are graded at once. By default it is the number of CPUs.
	Slots int
	// Log is told of faults that grading goes on despite. By default it is slog's, which writes to stderr.
	Log *slog.Logger
}

// Grader grades jobs. It is safe for concurrent use.
type Grader struct {
	sandbox sandbox.Sandbox
	tools   toolchain
	library *library
	work    *workspace
	// The toolchain and the kit are fixed for a Grader's life, so the job is the whole key.
	reports *lru.Cache[cacheKey, []byte]

	// Each kind of work has its own slots, so that none waits behind another.
	checks, edits, examples, labs *turns.Slots

	rewriter *rewriter
	log      *slog.Logger
}

// New finds the Go toolchain and picks a sandbox. It builds nothing; see Warm.
func New(ctx context.Context, config Config) (*Grader, error) {
	if config.CacheDir == "" {
		dir, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("there is no cache folder (%w): name one with --cache", err)
		}
		config.CacheDir = filepath.Join(dir, "stalemate")
	}
	cacheDir, err := filepath.Abs(config.CacheDir)
	if err != nil {
		return nil, err
	}
	if config.Sandbox == "" {
		config.Sandbox = "auto"
	}
	if config.Slots <= 0 {
		config.Slots = runtime.GOMAXPROCS(0)
	}
	g := &Grader{checks: turns.New(config.Slots), edits: turns.New(config.Slots), examples: turns.New(config.Slots), labs: turns.New(config.Slots)}
	if g.tools, err = findToolchain(ctx); err != nil {
		return nil, err
	}
	if g.sandbox, err = sandbox.New(ctx, config.Sandbox); err != nil {
		return nil, err
	}
	g.tools.goos, g.tools.goarch = g.sandbox.Target()
	if g.reports, err = lru.New[cacheKey, []byte](cachedReports); err != nil {
		return nil, err
	}
	if g.work, err = openWorkspace(filepath.Join(cacheDir, "work")); err != nil {
		return nil, fmt.Errorf("cannot write to the cache folder %s (%w): make it writable, or name another with --cache", cacheDir, err)
	}
	g.library = newLibrary(filepath.Join(cacheDir, "packages"), g.tools)
	g.rewriter = newRewriter(filepath.Join(cacheDir, "packages"), g.tools)
	g.log = cmp.Or(config.Log, slog.Default())
	return g, nil
}

// Close removes the grader's work folder.
func (g *Grader) Close() error { return g.work.close() }

// Sandbox returns the name of the sandbox in use.
func (g *Grader) Sandbox() string { return g.sandbox.Name() }

// Slots returns how many submissions are graded at once.
func (g *Grader) Slots() int { return g.checks.Size() }

// Warm compiles the kit, the rewriter and the packages that learners may import. On a new
// machine that takes about a minute. Without it, jobs compile what they need.
func (g *Grader) Warm(ctx context.Context) error {
	_, err := g.library.provide(ctx, slices.Concat(defaultImports, kitImports(), []string{"testing"}))
	if err != nil {
		return err
	}
	_, err = g.rewriter.provide(ctx)
	return err
}

// Grade runs the job's tests against its source.
func (g *Grader) Grade(ctx context.Context, job Job) (Report, error) {
	return within(ctx, g.checks, func() (Report, error) {
		report, err := g.gradeCached(ctx, job)
		if err != nil || !comparesWithReference(report) {
			return report, err
		}
		job.Source = job.Reference
		reference, err := g.gradeCached(ctx, job)
		addReference(&report, reference)
		return report, err
	})
}

func (g *Grader) gradeCached(ctx context.Context, job Job) (report Report, err error) {
	key := job.key()
	if encoded, ok := g.reports.Get(key); ok {
		return report, json.Unmarshal(encoded, &report)
	}
	report, err = g.grade(ctx, job)
	if err != nil || report.hitLimit {
		return report, err
	}
	encoded, err := json.Marshal(report)
	if err == nil && (len(encoded) <= maxCachedReport || job.Source == job.Reference) {
		g.reports.Add(key, encoded)
	}
	return report, err
}

func (g *Grader) grade(ctx context.Context, job Job) (Report, error) {
	suite, err := readSuite(job)
	if err != nil {
		return Report{}, err
	}
	report, err := g.inBuild(ctx, job, func(b *build) (*Report, error) {
		if rejected, err := b.tests(ctx, suite); rejected != nil || err != nil {
			return rejected, err
		}
		run, err := g.run(ctx, sandbox.Program{Path: b.executable()}, []string{"-test.parallel=16"})
		if err != nil {
			return nil, err
		}
		return run.judgeTests(job.File, suite), nil
	})
	if err == nil && len(report.Tests) == 0 {
		report.Tests = suite.notRun()
	}
	return report, err
}

// Compile only screens and compiles the job's source, without its tests. The
// report is Passed if it compiles.
func (g *Grader) Compile(ctx context.Context, job Job) (Report, error) {
	return within(ctx, g.edits, func() (Report, error) {
		return g.inBuild(ctx, job, func(b *build) (*Report, error) {
			if rejected, err := b.alone(ctx); rejected != nil || err != nil {
				return rejected, err
			}
			return pass(message.New("The code compiles.")), nil
		})
	})
}

// BuildTests builds the job's source with its tests, and runs nothing. The report is Passed if they build.
func (g *Grader) BuildTests(ctx context.Context, job Job) (Report, error) {
	suite, err := readSuite(job)
	if err != nil {
		return Report{}, err
	}
	return within(ctx, g.checks, func() (Report, error) {
		return g.inBuild(ctx, job, func(b *build) (*Report, error) {
			if rejected, err := b.tests(ctx, suite); rejected != nil || err != nil {
				return rejected, err
			}
			return pass(message.New("The code compiles.")), nil
		})
	})
}

// inBuild screens the job, then calls do in a folder that it removes afterwards.
func (g *Grader) inBuild(ctx context.Context, job Job, do func(*build) (*Report, error)) (Report, error) {
	job.Source = plaintext.Clean(job.Source)
	rejected, syntaxError := screen(job)
	if rejected != nil {
		return *rejected, nil
	}
	dir, err := g.work.newDir()
	if err != nil {
		return Report{}, err
	}
	defer os.RemoveAll(dir)
	b := &build{job: job, dir: dir, tools: g.tools, library: g.library, rewriter: g.rewriter, log: g.log, optimise: countsAllocations(job.Tests)}
	if syntaxError != nil {
		// Source that could not be screened goes no further than the compiler, whose wording is better.
		do = func(b *build) (*Report, error) { return b.explainSyntax(ctx, syntaxError) }
	}
	report, err := do(b)
	if err != nil {
		return Report{}, err
	}
	return *report, nil
}

// within does the work in the turn of ctx's person.
func within(ctx context.Context, slots *turns.Slots, do func() (Report, error)) (Report, error) {
	release, err := slots.Take(ctx)
	if err != nil {
		return Report{}, err
	}
	defer release()
	return do()
}
