package grader

import (
	"bytes"
	"context"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"stalemate/exercises"
	"stalemate/exercises/plaintext"
)

// toolchain is the Go installation on this machine, aimed at the sandbox's target.
type toolchain struct {
	goCommand    string
	version      string
	toolDir      string
	goos, goarch string
}

func findToolchain(ctx context.Context) (toolchain, error) {
	const fix = "install Go " + exercises.GoVersion + " or newer from https://go.dev/dl and put it on the PATH"
	path, err := exec.LookPath("go")
	if err != nil {
		return toolchain{}, fmt.Errorf("grading needs the go command, which was not found: %s", fix)
	}
	t := toolchain{goCommand: path, goos: runtime.GOOS, goarch: runtime.GOARCH}
	out, err := t.runGo(ctx, os.TempDir(), "env", "GOVERSION", "GOTOOLDIR")
	if err != nil {
		return toolchain{}, fmt.Errorf("%s does not work (%w): %s", path, err, fix)
	}
	t.version, t.toolDir, _ = strings.Cut(strings.TrimSpace(plaintext.Clean(out)), "\n")
	if release, _, _ := strings.Cut(t.version, " "); version.Compare(release, "go"+exercises.GoVersion) < 0 {
		return toolchain{}, fmt.Errorf("%s is %s, which is too old to grade with: %s", path, t.version, fix)
	}
	return t, nil
}

// runGo runs the go command on our own source, with the user's build settings put aside.
func (t toolchain) runGo(ctx context.Context, dir string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, t.goCommand, args...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOOS="+t.goos, "GOARCH="+t.goarch, "CGO_ENABLED=0", "GOENV=off", "GOFLAGS=",
		"GOEXPERIMENT=", "GOAMD64=", "GOARM64=", "GOWASM=", "GO111MODULE=on", "GOTOOLCHAIN=local", "GOWORK=off", "GOPROXY=off")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

func (t toolchain) tool(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(t.toolDir, name)
}

// toolEnv turns the collector off until memory is short: the tools are gone in a blink.
func (t toolchain) toolEnv() []string {
	return []string{"GOOS=" + t.goos, "GOARCH=" + t.goarch, "GOGC=off", "GOMEMLIMIT=600MiB"}
}
