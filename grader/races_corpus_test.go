package grader

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stalemate/exercises"
)

// corpus is the programs of testdata/races, joined into one file.
type corpus struct {
	source   string
	programs []string
	// marks holds the name that a racy line is marked with, by the line's number.
	marks map[int]string
}

func readCorpus(t *testing.T) corpus {
	t.Helper()
	names, err := filepath.Glob("testdata/races/*.go")
	must(t, err)
	c := corpus{marks: map[int]string{}}
	var files []exercises.File
	var bodies, imports strings.Builder
	for _, name := range names {
		text, err := os.ReadFile(name)
		must(t, err)
		files = append(files, exercises.File{Name: name, Text: string(text)})
		file, err := parser.ParseFile(token.NewFileSet(), name, text, 0)
		must(t, err)
		bodies.Write(text[file.Decls[0].End()-1:]) // after the imports
		for _, decl := range file.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if ok && function.Recv == nil && function.Name.IsExported() {
				c.programs = append(c.programs, function.Name.Name)
			}
		}
	}
	for _, path := range importsOf(files) {
		fmt.Fprintf(&imports, "import %q\n", path)
	}
	c.source = "package corpus\n" + imports.String() + bodies.String()
	for i, line := range strings.Split(c.source, "\n") {
		_, c.marks[i+1], _ = strings.Cut(line, "// race: ")
	}
	if len(c.programs) < 50 {
		t.Fatalf("found only %d programs", len(c.programs))
	}
	return c
}

// tests returns a test for each program, which passes it to the function check in head.
func (c corpus) tests(head string) exercises.File {
	for _, name := range c.programs {
		head += fmt.Sprintf("func Test%s(t *testing.T) { check(t, corpus.%[1]s) }\n", name)
	}
	return exercises.File{Name: "corpus_test.go", Text: head}
}

const searchForRaces = `package corpus_test
import ("context"; "testing"; "course/exercises/corpus"; "stalemate/exercises/kit/explore"; "stalemate/exercises/kit/sim")
func check(t *testing.T, program func() (a, b func())) {
	result := explore.Options{DataRaces: true}.Search(func(w *sim.World) explore.Judge {
		a, b := program()
		w.Go("A", func(context.Context) { a() })
		w.Go("B", func(context.Context) { b() })
		return func() error { return nil }
	})
	if result.Err != nil {
		t.Fatal(result.Err)
	}
}
`

func raceJob(source string, tests exercises.File) Job {
	return Job{Exercise: "corpus", File: "corpus.go", Source: source, Reference: source, Tests: []exercises.File{tests}}
}

var lineNumber = regexp.MustCompile(`(?:[Ll]ine |corpus\.go:)(\d+)`)

// isMarked reports whether a message is of a race on marked lines, under the name of one of them.
func (c corpus) isMarked(message string) bool {
	var names []string
	for _, found := range lineNumber.FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(found[1])
		names = append(names, c.marks[line])
	}
	return !slices.Contains(names, "") && slices.ContainsFunc(names, func(name string) bool {
		return regexp.MustCompile(`^Data race on ` + regexp.QuoteMeta(name) + `[.:,]?\s`).MatchString(message)
	})
}

func TestRacesOfTheCorpusAreFoundAndNoOthers(t *testing.T) {
	t.Parallel()
	c := readCorpus(t)
	inBothSandboxes(t, func(t *testing.T, g *Grader) {
		report := grade(t, g, raceJob(c.source, c.tests(searchForRaces)))
		if report.Status != Failed || len(report.Tests) != len(c.programs) {
			t.Fatalf("the corpus got %s: %s", report.Status, report.Message)
		}
		for _, test := range report.Tests {
			racy := strings.HasPrefix(test.Name, "TestRacy")
			if racy && !c.isMarked(test.Message) || !racy && test.Status != Passed {
				t.Errorf("%s %s: %s", test.Name, test.Status, test.Message)
			}
		}
	})
}

// The pause has each request go first in turn, and orders nothing in the detector's eyes.
const runUnderGosDetector = `package corpus_test
import ("sync"; "testing"; "time"; "corpus")
func check(t *testing.T, program func() (a, b func())) {
	for _, pause := range [][2]time.Duration{{0, 0}, {0, 1}, {1, 0}, {0, 0}} {
		a, b := program()
		var wg sync.WaitGroup
		wg.Go(func() { time.Sleep(pause[0] * time.Millisecond); a() })
		wg.Go(func() { time.Sleep(pause[1] * time.Millisecond); b() })
		wg.Wait()
	}
}
`

func TestGosRaceDetectorAgreesWithTheCorpus(t *testing.T) {
	t.Parallel()
	compiler, err := exec.CommandContext(t.Context(), "go", "env", "CC").Output()
	must(t, err)
	_, err = exec.LookPath(strings.Fields(string(compiler))[0])
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("go test -race needs a C compiler")
	}
	c, dir := readCorpus(t), t.TempDir()
	must(t, exercises.WriteFiles(dir, []exercises.File{
		{Name: "go.mod", Text: "module corpus\ngo " + exercises.GoVersion + "\n"}, {Name: "corpus.go", Text: c.source}, c.tests(runUnderGosDetector),
	}))
	// On one processor, a race on a map does not end the program. Without inlining, unused loads stay.
	cmd := exec.CommandContext(t.Context(), "go", "test", "-race", "-v", "-vet=off", "-cpu=1", "-gcflags=-l")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1", "GOWORK=off", "GORACE=suppress_equal_stacks=0 suppress_equal_addresses=0 atexit_sleep_ms=0")
	output, _ := cmd.CombinedOutput() // the racy programs fail
	if !strings.Contains(string(output), "=== RUN") || strings.Contains(string(output), "panic: ") {
		t.Fatalf("the corpus did not run to its end:\n%s", output[max(0, len(output)-2000):])
	}
	for _, name := range c.programs {
		verdict := "FAIL"
		if strings.HasPrefix(name, "Correct") {
			verdict = "PASS"
		}
		if !strings.Contains(string(output), fmt.Sprintf("--- %s: Test%s ", verdict, name)) {
			t.Errorf("%s does not %s under -race", name, verdict)
		}
	}
}
