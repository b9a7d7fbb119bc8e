package content_test

import (
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stalemate/content"
)

// compiledFiles are where a lesson's fenced Go may come from. The tests in redis_test.go compile the second.
var compiledFiles = []string{"library_snippets_test.go", "exercises/race-free-read/redis_cache_test.go"}

var (
	goFence       = regexp.MustCompile("(?i)^(```+|~~~+)\\s*go(lang)?\\b")
	questionStart = regexp.MustCompile(`^:::+\s*(choice|predict|blank|bugline|number|order|sort|explain)\b`)
	blockEnd      = regexp.MustCompile(`^:::+$`)
	usesALibrary  = regexp.MustCompile(`\b(client|rdb|redis|rueidis\w*|valkey|memcache|singleflight|errgroup|lru|otter|ristretto)\.[A-Z]`)
)

func TestFencedGoIsCompiled(t *testing.T) {
	var compiled string
	for _, name := range compiledFiles {
		source, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		compiled += string(source)
	}
	pages, _ := fs.Glob(content.Course, "lessons/*/*.md")
	if len(pages) == 0 {
		t.Fatal("found no lessons")
	}
	for _, name := range pages {
		page, err := fs.ReadFile(content.Course, name)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range uncompiledFences(string(page), compiled) {
			t.Errorf(`%s:%d: this Go is not compiled; put the same lines in content/%s, or show a program with "::: code"`, name, line, compiledFiles[0])
		}
	}
}

func TestFencedGoThatIsNewOrHasDriftedIsFound(t *testing.T) {
	const compiled = "func f() {\n\trdb.Get(a)\n\trdb.Del(a)\n}\n"
	for page, want := range map[string][]int{
		"```go\nrdb.Get(a)\nrdb.Del(a)\n```":                   nil,
		"```go\nrdb.Get(a)\nrdb.Del(b)\n```":                   {1},
		"```go\nGet(a)\n```":                                   {1},
		"Text\n~~~ Go\nunheardof.New()\n~~~":                   {2},
		"```text\nGET a\n```":                                  nil,
		"::: blank a\n```go\ncache.Get(___)\n```\n:::":         nil,
		"::: bugline a\n```go\nsingleflight.Do(a)\n```\n:::":   {2},
		"::: choice a\n:::\n::: curious\n```go\nf()\n```\n:::": {4},
	} {
		if got := uncompiledFences(page, compiled); !slices.Equal(got, want) {
			t.Errorf("in %q, found the lines %v, and want %v", page, got, want)
		}
	}
}

// uncompiledFences returns the line of each block of Go that should be in compiled and is not.
// A question may show a sketch or a gap, unless it uses a library.
func uncompiledFences(page, compiled string) (starts []int) {
	lines, inQuestion := trimmedLines(page), false
	compiled = "\n" + strings.Join(trimmedLines(compiled), "\n") + "\n"
	for i, line := range lines {
		inQuestion = questionStart.MatchString(line) || inQuestion && !blockEnd.MatchString(line)
		fence := goFence.FindStringSubmatch(line)
		if fence == nil {
			continue
		}
		code, _, _ := strings.Cut(strings.Join(lines[i+1:], "\n"), "\n"+fence[1])
		if (!inQuestion || usesALibrary.MatchString(code)) && !strings.Contains(compiled, "\n"+code+"\n") {
			starts = append(starts, i+1)
		}
	}
	return starts
}

func trimmedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}
