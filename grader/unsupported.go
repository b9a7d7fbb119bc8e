package grader

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"stalemate/exercises"
)

// beyondTheSandbox lists functions that cannot work with no files, network or processes.
var beyondTheSandbox = map[string][]string{
	"os": {
		"Open", "OpenFile", "OpenRoot", "Create", "CreateTemp", "ReadFile", "WriteFile", "ReadDir", "DirFS",
		"Mkdir", "MkdirAll", "MkdirTemp", "Stat", "Lstat", "Remove", "RemoveAll", "Chdir", "Pipe", "StartProcess",
	},
	"io/ioutil":         {"ReadFile", "WriteFile", "ReadDir", "TempFile", "TempDir"},
	"path/filepath":     {"Glob", "Walk", "WalkDir"},
	"os/exec":           {"Command", "CommandContext"},
	"net":               {"Dial", "DialTimeout", "Listen", "ListenPacket"},
	"net/http":          {"Get", "Post", "ListenAndServe"},
	"net/http/httptest": {"NewServer", "NewTLSServer", "NewUnstartedServer"},
	"time":              {"LoadLocation"},
}

// Unsupported finds what the job's tests, given files and helpers need and the grader
// cannot give. The problems' files are relative to the exercise's folder.
func Unsupported(job Job) (problems exercises.Problems) {
	if size := len(job.Encode()) + MaxSourceBytes; size > MaxJobBytes {
		problems.Add(job.File, 1, "with a submission, this exercise's files and helpers pass the limit of %d KiB; shorten them", MaxJobBytes>>10)
	}
	for _, f := range job.withHelpers(slices.Concat(job.Given, job.Tests)) {
		fset := token.NewFileSet()
		file, _ := parser.ParseFile(fset, f.Name, f.Text, parser.ParseComments|parser.SkipObjectResolution)
		add := func(n ast.Node, format string, args ...any) {
			problems.Add(job.authorsName(f.Name), fset.Position(n.Pos()).Line, format, args...)
		}
		for _, spec := range file.Imports {
			p := strings.Trim(spec.Path.Value, "\"`")
			first, _, _ := strings.Cut(p, "/")
			switch {
			case p == "C" || p == "embed":
				add(spec, "the grader builds plain Go source, without cgo or embedded files; write the data or code in Go")
			case !job.isOwnPackage(p) && !job.isHelper(p) && !strings.HasPrefix(p, exercises.KitModule+"/") && (strings.Contains(first, ".") || strings.Contains(p, "/exercises/")):
				add(spec, "%s", explainUnknownImport(job, p))
			}
			for _, use := range usesOf(file, spec, beyondTheSandbox[p]) {
				add(use, "%s.%s cannot work in the sandbox, which has no files, network or processes; keep the data in Go source and call the code directly", p, use.Name)
			}
		}
		ast.Inspect(file, func(n ast.Node) bool {
			if call, ok := n.(*ast.SelectorExpr); ok && call.Sel.Name == "TempDir" {
				add(call, "TempDir cannot work in the sandbox, which has no files; use testing/fstest or a buffer")
			}
			return true
		})
	}
	return problems
}
