//go:build unix

package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"stalemate/grader/sandbox/launcher"
)

func (p process) prepare(ctx context.Context) (*exec.Cmd, error) {
	self, err := executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, self)
	cmd.Env = []string{
		"GOMAXPROCS=1",
		launcher.EnvMode + "=" + cmp.Or(p.mode, launcher.ModeLimited),
		launcher.EnvCommand + "=" + strings.Join(p.command, "\n"),
		launcher.EnvEnvironment + "=" + strings.Join(p.env, "\n"),
		fmt.Sprintf("%s=%d\n%d\n%d", launcher.EnvLimits, int((p.cpu + p.dump.cpu).Seconds()), p.memory, p.file),
	}
	cmd.SysProcAttr = childAttributes()
	return cmd, nil
}

func (process) start(cmd *exec.Cmd) (release func(), err error) { return func() {}, cmd.Start() }

// failedToLoad recognises a program whose variables alone exceed the memory
// limit: exec finds out too late to return an error, and sends SIGSEGV.
func failedToLoad(state *os.ProcessState) bool {
	status, ok := state.Sys().(syscall.WaitStatus)
	return ok && status.Signaled() && status.Signal() == syscall.SIGSEGV
}
