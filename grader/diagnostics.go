package grader

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"stalemate/exercises"
	"stalemate/exercises/message"
	"stalemate/grader/sandbox"
)

var (
	compilerLine = regexp.MustCompile(`^(?:\.[/\\])?([^:\t]+\.go):(\d+)(?::(\d+))?: (.*)`)
	// What the tools print when they run into a limit of ours, or one of their own.
	tooBig = regexp.MustCompile(`(?i)out of memory|cannot allocate memory|file too large|too much data|too (?:big|large)|stack overflow|pthread_create|new OS thread|` + collectorFault)
	// What they print when the machine, and not the source, is at fault.
	machineFault = regexp.MustCompile(`no space left|quota exceeded|no such file|permission denied|read-only file|input/output error|fingerprint mismatch|importcfg`)
)

// explainBuildFailure turns a failed compile or link into a report, or into an error if the fault is ours.
func explainBuildFailure(job Job, result sandbox.Result) (*Report, error) {
	output := strings.ReplaceAll(string(result.Stdout)+string(result.Stderr), learnerPrefix, "")
	var own, visible []Diagnostic
	var elsewhere []TestFileError
	var last *Diagnostic
	for line := range strings.Lines(output) {
		line = strings.TrimRight(line, "\r\n")
		m := compilerLine.FindStringSubmatch(line)
		if m == nil {
			if last != nil && strings.HasPrefix(line, "\t") && !strings.Contains(line, "_test.go") {
				last.Message += "\n" + strings.TrimPrefix(strings.TrimSpace(line), "./")
			}
			continue
		}
		file, complaint := m[1], m[4]
		number, _ := strconv.Atoi(m[2])
		last = nil
		switch {
		// Imports that do not exist were turned down before the compiler ran.
		case strings.HasPrefix(complaint, "could not import") && !strings.HasSuffix(complaint, "(file not found)"):
			return nil, fmt.Errorf("the compiler could not read a package: %s", complaint)
		case complaint == "too many errors":
		case isHelperFile(file):
			return job.faultOfHelper(file, number, complaint)
		case file == job.File:
			column, _ := strconv.Atoi(m[3])
			own = append(own, Diagnostic{Line: number, Column: column, Message: complaint, Hint: hintFor(complaint)})
			last = &own[len(own)-1]
		case strings.HasPrefix(file, generatedPrefix):
			elsewhere = append(elsewhere, job.faultOfTests(complaint))
		default:
			elsewhere = append(elsewhere, TestFileError{File: file, Line: number, Message: complaint})
			if !exercises.IsHidden(file) {
				visible = append(visible, Diagnostic{Message: file + ":" + m[2] + ": " + complaint})
			}
		}
	}
	switch {
	case len(own) > 0:
		return compileErrors(own), nil
	case len(elsewhere) > 0 && job.Exercise == "":
		return compileErrors(visible), nil
	case len(elsewhere) > 0 && job.Source == job.Reference:
		return nil, elsewhere[0]
	case len(elsewhere) > 0:
		return explainMismatch(job, visible), nil
	case result.Limit != sandbox.None || tooBig.MatchString(output):
		return overLimit(CompileError, message.New(
			"This is too much for the compiler, which may use %d seconds, %d MiB of memory and %d MiB of files. Look for a huge array or constant.",
			int(sandbox.BuildCPU.Seconds()), sandbox.BuildMemory>>20, sandbox.BuildFile>>20)), nil
	case strings.Contains(output, "function main is undeclared"):
		return reject(CompileError, nil, message.New("The program has no “func main()”.")), nil
	case result.Exit < 0 || machineFault.MatchString(output):
		return nil, fmt.Errorf("the Go tools failed with status %d: %s", result.Exit, cutText(output, maxMessage))
	}
	return reject(CompileError, nil, message.New("The Go compiler could not build this code. Try a simpler way to write your last change.")), nil
}

func compileErrors(found []Diagnostic) *Report {
	if len(found) == 0 || found[0].Line == 0 {
		return reject(CompileError, found, message.New("The code does not compile."))
	}
	first := found[0].Says()
	if first.IsVerbatim() {
		line, _, _ := strings.Cut(found[0].Message, "\n")
		first = message.Verbatim(line)
	}
	return reject(CompileError, found, message.New("The code does not compile. Line %d: %s", found[0].Line, first))
}

// hints explain the compiler's commonest messages to people who are new to Go.
var hints = []struct {
	phrase string
	hint   message.Message
}{
	{"declared and not used", message.New("Go refuses unused variables. Use it, remove it, or name it _.")},
	{"and not used", message.New("Go refuses unused imports. Remove the line until you need it.")},
	{"no new variables on left side", message.New(":= declares a variable. To change one that exists, write =.")},
	{"assignment mismatch", message.New("Take every value that the call returns, as in “value, err := f()”. Write _ for one that you do not need.")},
	{"multiple-value", message.New("The call returns several values. Assign them first, as in “value, err := f()”.")},
	{"missing return", message.New("Every path through the function must end in a return.")},
	{"not enough return values", message.New("Return every value that the function declares. With no error to report, add nil.")},
	{"cannot assign to struct field", message.New("A map hands out a copy of a struct. Change the copy, then store it in the map again.")},
	{"undefined: ", message.New("Check the spelling and the capitals. A package must be imported, and a variable is declared with :=.")},
	{"has no field or method", message.New("Check the spelling and the capitals. Other packages show only names that start with a capital.")},
	{"mismatched types", message.New("Go never converts numbers by itself. Convert one side, as in float64(n) or int(x).")},
	{"non-boolean condition", message.New("Go has no truthy values. Compare, as in “n != 0” or “err != nil”.")},
	{"possibly missing comma", message.New("In a list that spans lines, the last item needs a comma too.")},
	{"cannot use ", message.New("The value has another type than this place needs. Convert it, or check for a missing & or *.")},
}

func hintFor(complaint string) string {
	for _, h := range hints {
		if strings.Contains(complaint, h.phrase) {
			return h.hint.Key
		}
	}
	return ""
}
