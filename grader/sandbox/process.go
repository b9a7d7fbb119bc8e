package sandbox

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"time"

	"stalemate/grader/sandbox/launcher"
)

const (
	watchInterval = 50 * time.Millisecond
	// idleAllowance is the CPU time that a sleeping run may use and still count as idle.
	idleAllowance = 200 * time.Millisecond
	// maxStdout has room for the verdicts and traces that travel beside the output.
	maxStdout = 2 * RunOutput
)

// process is a child under limits.
type process struct {
	mode      string // for the launcher; limited if empty
	command   []string
	dir       string
	env       []string
	stdin     []byte
	cpu       time.Duration
	memory    int64
	file      int64
	watchIdle bool
}

type limitError Limit

func (limitError) Error() string { return "limit reached" }

func (p process) run(parent context.Context) (Result, error) {
	// Linux signals a child when the thread that started it ends, not the process.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()

	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	cmd, err := p.prepare(ctx)
	if err != nil {
		return Result{}, err
	}
	overflow := func() { stop(limitError(Output)) }
	stdout, stderr := &capture{room: maxStdout, overflow: overflow}, &capture{room: RunOutput, overflow: overflow}
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = p.dir, bytes.NewReader(p.stdin), stdout, stderr
	release, err := p.start(cmd)
	if err != nil {
		return Result{}, fmt.Errorf("start a sandboxed process: %w", err)
	}
	defer release()
	go p.watch(ctx, cmd.Process.Pid, func(l Limit) { stop(limitError(l)) })
	waitErr := cmd.Wait()
	if cmd.ProcessState == nil {
		return Result{}, waitErr
	}
	if err := parent.Err(); err != nil {
		return Result{}, err
	}
	return p.result(cmd, context.Cause(ctx), stdout.data, stderr.data)
}

func (p process) result(cmd *exec.Cmd, cause error, stdout, stderr []byte) (Result, error) {
	state := cmd.ProcessState
	result := Result{Stdout: stdout, Stderr: stderr, Exit: state.ExitCode()}
	limit, stopped := errors.AsType[limitError](cause)
	switch {
	case stopped:
		result.Limit = Limit(limit)
	// The kernel's two ways of counting CPU time differ by some ticks.
	case result.Exit != 0 && state.UserTime()+state.SystemTime() > p.cpu*9/10:
		result.Limit = CPU
	// A program of ours writes to stdout before any learner code runs, so this cannot be forged.
	case result.Exit == launcher.ExitFailed && len(stdout) == 0 && bytes.HasPrefix(stderr, []byte(launcher.FailurePrefix)):
		return Result{}, errors.New(string(bytes.TrimSpace(stderr)))
	case len(stdout) == 0 && failedToLoad(state):
		result.Limit = Memory
	}
	return result, nil
}

// usage is a running process's use of the machine.
type usage struct {
	cpu      time.Duration
	resident int64
	runnable bool
}

// watch enforces what resource limits cannot.
func (p process) watch(ctx context.Context, pid int, end func(Limit)) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	deadline := time.Now().Add(WallClock)
	var idleFor, cpuBefore time.Duration
	for time.Now().Before(deadline) {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		use, known := measure(pid)
		switch {
		case !known:
		case use.resident > p.memory:
			end(Memory)
		case use.cpu-cpuBefore > idleAllowance:
			idleFor, cpuBefore = 0, use.cpu
		case p.watchIdle && !use.runnable:
			idleFor += watchInterval
			if idleFor >= RunIdle {
				end(Idle)
			}
		}
	}
	end(Idle)
}

// capture keeps what fits, and reports the first byte that does not.
type capture struct {
	data     []byte
	room     int
	overflow func()
}

func (c *capture) Write(b []byte) (int, error) {
	fits := min(len(b), c.room-len(c.data))
	c.data = append(c.data, b[:fits]...)
	if fits < len(b) {
		c.overflow()
	}
	return len(b), nil
}
