// Package complete lists what may be typed at a place in a Go file, which need not compile.
//
// The grader builds this package with the machine's own Go, so it imports only the standard library.
package complete

import (
	"fmt"
	"go/ast"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"strings"
)

// Limits on an answer. The last two count characters.
const (
	maxCandidates = 1000
	maxDetail     = 300
	maxDoc        = 1000
)

// Request is a place in the learner's file, and all that can be known there.
type Request struct {
	// Before and After are the file on either side of the cursor.
	Before, After string
	// Given are the package's other files.
	Given []string
	// Archives names the compiled file of each package that can be read, by import path.
	Archives map[string]string
	// Importable are the packages that are offered before the file imports them.
	Importable []string
	// Comments come from Sources, by import path and file name, and otherwise from the folder GoRoot.
	Sources map[string]string
	GoRoot  string
	// GoVersion is such as go1.26, and Arch such as wasm.
	GoVersion, Arch string
}

// Candidate is a name that fits at the cursor.
type Candidate struct {
	Label string `json:"label"`
	// Detail is its type, or its signature without "func".
	Detail string `json:"detail"`
	Doc    string `json:"doc,omitempty"`
	// Import is a package that the file must also import, if it takes this name.
	Import string `json:"import,omitempty"`
}

// checked is the package as far as go/types could make sense of it.
type checked struct {
	Request
	fset     *token.FileSet
	importer types.Importer
	info     *types.Info
	pkg      *types.Package
	comments *comments
}

// At returns the candidates, whatever part of a name is already typed. Mistakes in the source are no error.
func At(r Request) ([]Candidate, error) {
	c := &checked{Request: r, fset: token.NewFileSet()}
	c.importer = importer.ForCompiler(c.fset, "gc", r.openArchive)
	c.info = &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}}
	files := []*ast.File{parseTyped(c.fset, "typed", r.Before, r.After)}
	for i, text := range r.Given {
		file, err := parser.ParseFile(c.fset, fmt.Sprint("given", i), text, parsing)
		if err != nil {
			return nil, fmt.Errorf("parse a given file: %w", err)
		}
		files = append(files, file)
	}
	config := types.Config{GoVersion: r.GoVersion, Sizes: types.SizesFor("gc", r.Arch), Importer: c.importer, Error: func(error) {}}
	c.pkg, _ = config.Check("learner", c.fset, files, c.info) // half-typed code always has errors
	c.comments = newComments(c, files)
	found := c.candidates(files[0])
	return found[:min(len(found), maxCandidates)], nil
}

func (r Request) openArchive(importPath string) (io.ReadCloser, error) {
	archive, ok := r.Archives[importPath]
	if !ok {
		return nil, fmt.Errorf("%s is not allowed", importPath)
	}
	return os.Open(archive)
}

// findCursor returns the name that is being typed, and the nodes around it, the outermost first.
func findCursor(file *ast.File) (name *ast.Ident, around []ast.Node) {
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		if ident, ok := n.(*ast.Ident); ok && name == nil && strings.HasSuffix(ident.Name, placeholder) {
			name, around = ident, append(around, stack...)
		}
		return name == nil
	})
	return name, around
}

func (c *checked) describe(objects []types.Object) (described []Candidate) {
	for _, object := range objects {
		if object.Name() == "_" || strings.HasSuffix(object.Name(), placeholder) {
			continue
		}
		described = append(described, Candidate{Label: object.Name(), Detail: cut(c.detail(object), maxDetail), Doc: cut(c.comments.of(object), maxDoc)})
	}
	return described
}

func (c *checked) detail(object types.Object) string {
	written := types.TypeString(object.Type(), func(p *types.Package) string {
		if p == c.pkg {
			return ""
		}
		return p.Name()
	})
	switch object := object.(type) {
	case *types.PkgName:
		return object.Imported().Path()
	case *types.TypeName:
		return "type"
	case *types.Func:
		return strings.TrimPrefix(written, "func")
	}
	if object.Type() == types.Typ[types.Invalid] {
		return ""
	}
	return strings.TrimPrefix(written, "untyped ")
}

func cut(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most]) + "…"
	}
	return text
}
