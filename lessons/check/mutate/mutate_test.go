package mutate_test

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"testing"

	"stalemate/lessons/check/mutate"
)

const counter = `package counter

import "sync"

type Counter struct {
	mu sync.Mutex
	n  int
}

func (c *Counter) Flush(save func(int) error) error {
	c.mu.Lock()
	n := c.n
	c.n = 0
	c.mu.Unlock()
	if n <= 0 {
		return nil
	}
	err := save(n)
	c.mu.Lock()
	defer c.mu.Unlock()
	if err != nil {
		for i := range n {
			c.n += min(i,
				1)
		}
	}
	return err
}
`

func TestEachKindOfMistakeIsMadeOnItsLineAndCompiles(t *testing.T) {
	mutants, err := mutate.All(counter)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	library := importer.Default()
	for _, m := range mutants {
		var changedLines []int
		for i, line := range strings.Split(m.Source, "\n") {
			if line != strings.Split(counter, "\n")[i] {
				changedLines = append(changedLines, i+1)
			}
		}
		got = append(got, fmt.Sprintf("%d %s %v", m.Line, m.Change, changedLines))
		files := token.NewFileSet()
		file, err := parser.ParseFile(files, "counter.go", m.Source, 0)
		if err == nil {
			_, err = (&types.Config{Importer: library}).Check("counter", files, []*ast.File{file}, nil)
		}
		if err != nil {
			t.Errorf("%s: %v", m.Change, err)
		}
	}
	want := []string{
		"11 removed `c.mu.Lock()` and its unlocking [11 14]",
		"13 dropped `c.n = 0` [13]",
		"15 flipped <= to > in `n <= 0` [15]",
		"19 removed `c.mu.Lock()` and its unlocking [19 20]",
		"21 ignored the error in `err != nil` [21]",
		"21 flipped != to == in `err != nil` [21]",
		"23 dropped `c.n += min(i, …` [23 24]",
		"27 returned nil in place of `err` [27]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
