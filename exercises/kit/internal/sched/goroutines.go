package sched

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

const kitPrefix = "stalemate/exercises/kit/"

// goroutine is one entry of a dump.
type goroutine struct {
	id, parent int
	state      string
	// frames has a function on one line and its place on the next, innermost first.
	frames    []string
	isRequest bool
	// task is nil unless it is a request's goroutine, or was started by one that is still there.
	task *Task
}

// goroutines lists them all, the caller first. It needs s.mu.
func (s *Scheduler) goroutines() []*goroutine {
	var all []*goroutine
	withDump(func(dump []byte) {
		for text := range strings.SplitSeq(string(dump), "\n\n") {
			all = append(all, parseGoroutine(text))
		}
	})
	// On one processor ids only grow, so the newest request goroutines are the requests
	// that have not returned, in the order of their starts. Older worlds' come before them.
	byAge := slices.SortedFunc(slices.Values(all), func(a, b *goroutine) int { return a.id - b.id })
	running := slices.DeleteFunc(slices.Clone(s.started), func(t *Task) bool { return t.returned })
	for _, g := range slices.Backward(byAge) {
		if g.isRequest && len(running) > 0 {
			g.task = running[len(running)-1]
			running = running[:len(running)-1]
		}
	}
	owners := map[int]*Task{}
	for _, g := range byAge {
		if !g.isRequest {
			g.task = owners[g.parent]
		}
		owners[g.id] = g.task
	}
	return all
}

func parseGoroutine(text string) *goroutine {
	stack, origin, _ := strings.Cut(text, "\ncreated by ")
	lines := strings.Split(stack, "\n")
	g := &goroutine{frames: lines[1:], isRequest: strings.HasPrefix(origin, kitPrefix+"internal/sched.(*Scheduler).start ")}
	g.id = numberAfter(lines[0], "goroutine ")
	g.parent = numberAfter(origin, " in goroutine ")
	_, g.state, _ = strings.Cut(lines[0], "[")
	return g
}

func numberAfter(text, prefix string) int {
	_, rest, _ := strings.Cut(text, prefix)
	n, _ := strconv.Atoi(rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))])
	return n
}

// place finds the innermost line that is neither Go's, the kit's nor a check's.
func (g *goroutine) place() (file string, line int) {
	for i := 1; i < len(g.frames); i++ {
		file, _, isPlace := strings.Cut(g.frames[i], ".go:")
		if isPlace && !IsMachinery(g.frames[i-1]) && !IsCheck(strings.TrimSpace(file)+".go") {
			return path.Base(strings.TrimSpace(file)) + ".go", numberAfter(g.frames[i], ".go:")
		}
	}
	return "", 0
}

// IsCheck reports whether a file is a test, or one of a course's helpers, which the grader builds in _helpers.
func IsCheck(file string) bool {
	return strings.HasSuffix(file, "_test.go") || strings.HasPrefix(file, "_helpers/")
}

// IsMachinery reports whether a function is the kit's, or one of Go's that can stand between the kit and its caller.
func IsMachinery(function string) bool {
	return slices.ContainsFunc([]string{kitPrefix, "runtime.", "internal/", "sync.", "context.", "testing.", "iter."}, func(prefix string) bool {
		return strings.HasPrefix(function, prefix)
	})
}
