package grader

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"stalemate/exercises"
)

//go:embed *.go analyser/*.go complete/*.go harness/*.go instrument/*.go remote/*.go sandbox/*.go sandbox/launcher/*.go
var ownSource embed.FS

// Version is a hash of the kit's and the grader's source. Two binaries that share it give the same
// verdicts, on whatever system they were built, and with or without version control.
var Version = sync.OnceValue(func() string { return versionOf(ownSource) })

func versionOf(source fs.FS) string {
	hash := sha256.New()
	for _, f := range append(exercises.KitFiles(), sourceFiles(source)...) {
		fmt.Fprintf(hash, "%q %q\n", f.Name, strings.ReplaceAll(f.Text, "\r\n", "\n"))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:6])
}

// sourceFiles reads an embedded folder, which cannot fail, and leaves out its tests.
func sourceFiles(source fs.FS) (files []exercises.File) {
	_ = fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, _ error) error {
		if !entry.IsDir() && !strings.HasSuffix(name, "_test.go") {
			text, _ := fs.ReadFile(source, name)
			files = append(files, exercises.File{Name: name, Text: string(text)})
		}
		return nil
	})
	return files
}
