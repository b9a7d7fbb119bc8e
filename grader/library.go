package grader

import (
	"context"
	"crypto/sha256"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"stalemate/exercises"
	"stalemate/exercises/plaintext"
)

//go:embed harness/harness.go
var harnessSource string

const (
	harnessImport = exercises.KitModule + "/harness"
	// unusedLibraryAge is when packages built for another toolchain or kit are removed.
	unusedLibraryAge = 30 * 24 * time.Hour
)

// library keeps the compiled standard packages and kit, and builds missing ones on
// demand. It has its own copies, because Go trims its build cache when it likes.
// Several processes can share it.
type library struct {
	dir    string
	tools  toolchain
	module []exercises.File
}

func newLibrary(root string, tools toolchain) *library {
	module := append(exercises.KitFiles(), exercises.File{Name: "harness/harness.go", Text: harnessSource})
	hash := sha256.New()
	fmt.Fprintln(hash, tools.version, tools.toolDir, root)
	for _, f := range module {
		fmt.Fprintln(hash, f.Name, len(f.Text), f.Text)
	}
	dir := filepath.Join(root, fmt.Sprintf("%s-%s-%x", tools.goos, tools.goarch, hash.Sum(nil)[:8]))
	_ = os.Chtimes(dir, time.Now(), time.Now()) // absent on the first run
	return &library{dir: dir, tools: tools, module: module}
}

func (l *library) indexFile() string { return filepath.Join(l.dir, "importcfg") }

// hasPackage reports whether the compiler can import a package with importcfg. unsafe is built in.
func hasPackage(importcfg, importPath string) bool {
	return importPath == "unsafe" || strings.Contains(importcfg, "packagefile "+importPath+"=")
}

// lookUp returns the importcfg text so far, and the imports that it lacks.
func (l *library) lookUp(imports []string) (index string, missing []string) {
	data, _ := os.ReadFile(l.indexFile()) // no index lacks everything
	index = string(data)
	for _, p := range append(slices.Clone(imports), harnessImport) {
		if !hasPackage(index, p) {
			missing = append(missing, p)
		}
	}
	return index, missing
}

// provide returns an importcfg that has those of imports that exist, and all that they need.
func (l *library) provide(ctx context.Context, imports []string) (string, error) {
	if index, missing := l.lookUp(imports); len(missing) == 0 {
		return index, nil
	}
	if err := os.MkdirAll(l.dir, 0o755); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(l.dir, "lock"))
	if _, err := lock.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return "", err
	}
	defer lock.Close()
	index, missing := l.lookUp(imports)
	if len(missing) == 0 {
		return index, nil
	}
	l.removeUnused()
	index, err := l.extend(ctx, index, missing)
	if err != nil {
		return "", fmt.Errorf("compile the standard library and the kit: %w", err)
	}
	return index, replaceFile(l.indexFile(), strings.NewReader(index))
}

func (l *library) extend(ctx context.Context, index string, missing []string) (string, error) {
	source := filepath.Join(l.dir, "source")
	if err := exercises.WriteFiles(source, l.module); err != nil {
		return "", err
	}
	listing, err := l.tools.runGo(ctx, source, append([]string{
		"list", "-e", "-export", "-deps", "-trimpath", "-f", "{{.ImportPath}}\t{{len .GoFiles}}\t{{.Export}}", "--"}, missing...)...)
	if err != nil {
		return "", err
	}
	for line := range strings.Lines(plaintext.Clean(listing)) {
		fields := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		name, fileCount, built := fields[0], fields[1], fields[2]
		if fileCount == "0" || hasPackage(index, name) {
			continue
		}
		if built == "" {
			return "", fmt.Errorf("package %s did not build; is the disk full?", name)
		}
		archive := filepath.Join(l.dir, strings.ReplaceAll(name, "/", "+")+".a")
		if err := copyFile(built, archive); err != nil {
			return "", err
		}
		index += "packagefile " + name + "=" + archive + "\n"
	}
	return index, nil
}

func (l *library) removeUnused() {
	root := filepath.Dir(l.dir)
	entries, _ := os.ReadDir(root)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > unusedLibraryAge {
			_ = os.RemoveAll(filepath.Join(root, entry.Name())) // the next build tries again
		}
	}
}

func copyFile(from, to string) error {
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	defer f.Close()
	return replaceFile(to, f)
}

// replaceFile makes name appear whole or not at all, also after a power cut.
func replaceFile(name string, content io.Reader) error {
	f, err := os.Create(name + ".new")
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), name)
}

// kitImports lists the kit's packages.
func kitImports() (imports []string) {
	for _, f := range exercises.KitFiles() {
		if dir := path.Dir(f.Name); dir != "." {
			imports = append(imports, exercises.KitModule+"/"+dir)
		}
	}
	return slices.Compact(imports)
}
