package complete

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// comments finds what is written about a name. A compiled package has no comments, but knows each name's file and line.
type comments struct {
	*checked
	byFile map[string]map[declaration]string
}

type declaration struct {
	line int
	name string
}

func newComments(c *checked, own []*ast.File) *comments {
	byFile := map[string]map[declaration]string{}
	for _, file := range own {
		if source := c.fset.File(file.FileStart); source != nil {
			byFile[source.Name()] = commentsIn(c.fset, file)
		}
	}
	return &comments{c, byFile}
}

func (c *comments) of(object types.Object) string {
	if object.Pkg() == nil {
		return ""
	}
	// Line directives are ignored, and only an imported package is read from disk: the learner names no file.
	place := c.fset.PositionFor(object.Pos(), false)
	name := place.Filename
	if object.Pkg() != c.pkg {
		name = path.Join(object.Pkg().Path(), path.Base(filepath.ToSlash(name)))
		if c.byFile[name] == nil {
			c.byFile[name] = c.read(name)
		}
	}
	return c.byFile[name][declaration{place.Line, object.Name()}]
}

func (c *comments) read(name string) map[declaration]string {
	source, ok := c.Sources[name]
	if !ok {
		text, _ := os.ReadFile(filepath.Join(c.GoRoot, "src", name)) // without it, names go without comments
		source = string(text)
	}
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, name, source, parser.ParseComments|parser.SkipObjectResolution)
	return commentsIn(fset, file)
}

func commentsIn(fset *token.FileSet, file *ast.File) map[declaration]string {
	found := map[declaration]string{}
	add := func(comment *ast.CommentGroup, names ...*ast.Ident) {
		text := unwrap(comment.Text())
		for _, name := range names {
			found[declaration{fset.PositionFor(name.Pos(), false).Line, name.Name}] = text
		}
	}
	var ofGroup *ast.CommentGroup
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.GenDecl:
			ofGroup = n.Doc
		case *ast.FuncDecl:
			add(n.Doc, n.Name)
		case *ast.TypeSpec:
			add(cmp.Or(n.Doc, n.Comment, ofGroup), n.Name)
		case *ast.ValueSpec:
			add(cmp.Or(n.Doc, n.Comment, ofGroup), n.Names...)
		case *ast.Field:
			add(cmp.Or(n.Doc, n.Comment), n.Names...)
		}
		return true
	})
	return found
}

// unwrap joins the lines of each paragraph, so that they fit any width. Indented code and lists keep theirs.
func unwrap(comment string) string {
	paragraphs := strings.Split(strings.TrimSpace(comment), "\n\n")
	for i, p := range paragraphs {
		if !strings.Contains("\n"+p, "\n\t") && !strings.Contains("\n"+p, "\n ") {
			paragraphs[i] = strings.ReplaceAll(p, "\n", " ")
		}
	}
	return strings.Join(paragraphs, "\n\n")
}
