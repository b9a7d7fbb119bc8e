package grader

import (
	"context"
	"crypto/sha256"
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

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
	module = append(module, sourceFiles(rewriterSource)...)
	hash := sha256.New()
	fmt.Fprintln(hash, tools.identity(), tools.goos, tools.goarch)
	for _, f := range module {
		fmt.Fprintln(hash, f.Name, len(f.Text), f.Text)
	}
	dir := filepath.Join(root, fmt.Sprintf("rewriter-%x", hash.Sum(nil)[:8]))
	_ = os.Chtimes(dir, time.Now(), time.Now()) // keeps the library from removing it; absent on the first run
	return &rewriter{dir: dir, tools: tools, module: module}
}

func (r *rewriter) sealFile() string { return filepath.Join(r.dir, "seal.json") }

// read returns the program's seal, or one that fails its check.
func (r *rewriter) read() seal {
	var program seal
	// A cache that was copied from elsewhere names the original.
	if readJSON(r.sealFile(), &program) != nil || filepath.Dir(program.File) != r.dir {
		return seal{}
	}
	return program
}

// provide returns the program, which it builds if that is missing or damaged. Several processes can share it.
func (r *rewriter) provide(ctx context.Context) (seal, error) {
	if program := r.read(); program.check() == nil {
		return program, nil
	}
	lock, err := lockFolder(ctx, r.dir)
	if err != nil {
		return seal{}, err
	}
	defer lock.Close()
	if program := r.read(); program.check() == nil {
		return program, nil
	}
	program, err := r.build(ctx)
	if err != nil {
		return seal{}, fmt.Errorf("build the rewriter that finds data races: %w", err)
	}
	return program, writeJSON(r.sealFile(), program)
}

func (r *rewriter) build(ctx context.Context) (seal, error) {
	source := filepath.Join(r.dir, "source")
	err := exercises.WriteFiles(source, r.module)
	if err != nil {
		return seal{}, err
	}
	// Windows needs the ending, and no other system minds it.
	name := filepath.Join(r.dir, "rewriter.exe")
	_, err = r.tools.runGo(ctx, source, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", name+".new", "./instrument/tool")
	if err != nil {
		return seal{}, err
	}
	err = os.Rename(name+".new", name)
	if err != nil {
		return seal{}, err
	}
	return sealMade(name)
}
