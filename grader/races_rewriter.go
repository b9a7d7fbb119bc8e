package grader

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"stalemate/exercises"
)

//go:embed instrument
var rewriterSource embed.FS

// rewriter is package instrument as a program, built on demand by the Go that grades. So it can read
// that Go's compiled packages, even if the server was built with an older one. And go/types, which
// cannot be interrupted, reads submissions under the compiler's limits and not in the server.
type rewriter struct {
	dir    string
	tools  toolchain
	module []exercises.File
}

func newRewriter(root string, tools toolchain) *rewriter {
	tools.goos, tools.goarch = runtime.GOOS, runtime.GOARCH
	module := []exercises.File{{Name: "go.mod", Text: "module stalemate/grader\n\ngo " + exercises.GoVersion + "\n"}}
	hash := sha256.New()
	fmt.Fprintln(hash, tools.version, tools.goos, tools.goarch)
	// Reading an embedded folder cannot fail.
	_ = fs.WalkDir(rewriterSource, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			text, _ := rewriterSource.ReadFile(name)
			module = append(module, exercises.File{Name: name, Text: string(text)})
			fmt.Fprintln(hash, name, len(text), string(text))
		}
		return nil
	})
	dir := filepath.Join(root, fmt.Sprintf("rewriter-%x", hash.Sum(nil)[:8]))
	_ = os.Chtimes(dir, time.Now(), time.Now()) // keeps the library from removing it; absent on the first run
	return &rewriter{dir: dir, tools: tools, module: module}
}

// provide returns the program's path. Several processes can share it.
func (r *rewriter) provide(ctx context.Context) (string, error) {
	// Windows needs the ending, and no other system minds it.
	program := filepath.Join(r.dir, "rewriter.exe")
	if exists(program) {
		return program, nil
	}
	err := os.MkdirAll(r.dir, 0o755)
	if err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(r.dir, "lock"))
	_, err = lock.TryLockContext(ctx, 50*time.Millisecond)
	if err != nil {
		return "", err
	}
	defer lock.Close()
	if exists(program) {
		return program, nil
	}
	source := filepath.Join(r.dir, "source")
	err = exercises.WriteFiles(source, r.module)
	if err != nil {
		return "", err
	}
	_, err = r.tools.runGo(ctx, source, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program+".new", "./instrument/tool")
	if err != nil {
		return "", fmt.Errorf("build the rewriter that finds data races: %w", err)
	}
	return program, os.Rename(program+".new", program)
}

func exists(name string) bool {
	_, err := os.Stat(name)
	return err == nil
}
