package grader

import (
	"context"
	"os"
	"path/filepath"

	"stalemate/exercises/message"
	"stalemate/grader/sandbox"
)

// Run builds a main package and runs it once. The report is Passed if the
// program ends with status 0.
func (g *Grader) Run(ctx context.Context, job Job) (Report, error) {
	return within(ctx, g.examples, func() (Report, error) {
		return g.inBuild(ctx, job, func(b *build) (*Report, error) {
			if rejected, err := b.program(ctx); rejected != nil || err != nil {
				return rejected, err
			}
			run, err := g.run(ctx, sandbox.Program{Path: b.executable()}, nil)
			if err != nil {
				return nil, err
			}
			return run.judgeProgram(job.File), nil
		})
	})
}

// Program is a main package that was built once, to be run many times.
type Program struct {
	grader *Grader
	file   string
	dir    string
}

// Build builds a main package. If that fails, the program is nil and the report says why.
func (g *Grader) Build(ctx context.Context, job Job) (*Program, Report, error) {
	var program *Program
	report, err := within(ctx, g.labs, func() (Report, error) {
		return g.inBuild(ctx, job, func(b *build) (*Report, error) {
			b.optimise = true
			if rejected, err := b.program(ctx); rejected != nil || err != nil {
				return rejected, err
			}
			dir, err := g.work.newDir()
			if err != nil {
				return nil, err
			}
			program = &Program{grader: g, file: job.File, dir: dir}
			return pass(message.New("The program was built.")), os.Rename(b.executable(), program.executable())
		})
	})
	if err != nil {
		return nil, Report{}, err
	}
	return program, report, nil
}

func (p *Program) executable() string { return filepath.Join(p.dir, executableName) }

// Run runs the program with args as its command line.
func (p *Program) Run(ctx context.Context, args []string) (Report, error) {
	return within(ctx, p.grader.labs, func() (Report, error) {
		run, err := p.grader.run(ctx, sandbox.Program{Path: p.executable(), CacheDir: p.dir}, args)
		if err != nil {
			return Report{}, err
		}
		return *run.judgeProgram(p.file), nil
	})
}

// Close removes the program's files.
func (p *Program) Close() error { return os.RemoveAll(p.dir) }
