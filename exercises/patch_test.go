package exercises_test

import (
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"stalemate/exercises"
)

const patchedReference = `package store

import (
	"errors"
	"strconv"
)

const (
	ttl    = 10
	Prefix = "product:"
)

const (
	cold = iota
	warm
)

var ErrGone = errors.New("gone")

type Store[T any] struct{ copies map[string]T }

func (s *Store[T]) Get(id int) T { return s.copies[key(id)] }

func (s *Store[T]) Put(id int, v T) int { s.store(id, v); return ttl + warm }

func (s *Store[T]) store(id int, v T) { s.copies[key(id)] = v }

func key(id int) string { return Prefix + strconv.Itoa(id) }
`

func TestPatchedTakesTheRestFromTheReference(t *testing.T) {
	for name, c := range map[string]struct{ changes, has, lacks string }{
		"one constant of a group":      {"const ttl = 11", `Prefix = "product:"`, "= 10"},
		"a method":                     {"func (s *Store[T]) Get(int) (none T) { return none }", "func (s *Store[T]) Put", "return s.copies"},
		"the last user of an import":   {`func key(int) string { return "" }`, `"errors"`, "strconv"},
		"an import of the reference's": {`func key(id int) string { return strconv.Quote("") }`, `"strconv"`, "Itoa"},
		"an import of its own":         {"import \"fmt\"\n\nfunc key(id int) string { return fmt.Sprint(id) }", `"errors"`, "strconv"},
		"a group with iota":            {"const cold, warm = 1, 0", "ErrGone", "iota"},
		"a type that strands a helper": {
			"type Store[T any] struct{ one T }\n\nfunc (s *Store[T]) Get(int) T { return s.one }\n\nfunc (s *Store[T]) Put(int, T) int { return 0 }", "Prefix", "copies",
		},
	} {
		t.Run(name, func(t *testing.T) {
			changes := "// fails: TestIt\n\npackage store\n\n" + c.changes + "\n"
			patched := (&exercises.Exercise{Reference: patchedReference}).Patched(changes)
			if !strings.Contains(patched, c.has) || strings.Contains(patched, c.lacks) {
				t.Errorf("want %q and no %q in\n%s", c.has, c.lacks, patched)
			}
			if before, _, found := strings.Cut(patched, c.changes); !found || strings.Count(before, "\n") != 4 {
				t.Errorf("the changes left line 5:\n%s", patched)
			}
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, "store.go", patched, 0)
			if err == nil {
				_, err = (&types.Config{Importer: importer.Default()}).Check("store", files, []*ast.File{file}, nil)
			}
			if err != nil {
				t.Errorf("%v in\n%s", err, patched)
			}
		})
	}
}

func TestPatchedLeavesAWholeFileAndBrokenTextAlone(t *testing.T) {
	for _, text := range []string{patchedReference, "package store\n\nfunc {"} {
		if got := (&exercises.Exercise{Reference: patchedReference}).Patched(text); got != text {
			t.Errorf("got\n%s\nfrom\n%s", got, text)
		}
	}
}
