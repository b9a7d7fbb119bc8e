// Package reference reads Go source for what the editor needs: the kit's
// documentation, and the names that it completes.
package reference

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/printer"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strings"
	"sync"

	"stalemate/exercises"
	"stalemate/lessons"
)

// Package is one package of the kit.
type Package struct {
	Name, Doc string
	// ForLearners is set if a solution may import it. The others are for checks and labs.
	ForLearners bool
	Entries     []Entry

	names []Name
}

// Entry is one exported declaration.
type Entry struct {
	Name, Doc string
	Code      []lessons.CodeLine
}

// Name is something to complete. Owner is a package, "." for a field or a method, or empty.
type Name struct {
	Label  string `json:"label"`
	Owner  string `json:"owner"`
	Detail string `json:"detail"`
}

// Kit returns the kit's packages, the learner's first.
var Kit = sync.OnceValue(func() (packages []Package) {
	for i, name := range []string{"shop", "tick", "sim", "explore", "rule", "model", "names", "trace", "lab"} {
		files := slices.DeleteFunc(exercises.KitFiles(), func(f exercises.File) bool { return path.Dir(f.Name) != name })
		p := document(name, files)
		p.ForLearners = i < 2
		packages = append(packages, p)
	}
	return packages
})

// Names lists what a learner can use from the kit and from an exercise's given files.
func Names(given []exercises.File) []Name {
	_, files := parse(given)
	names := declared("", files)
	for _, p := range Kit() {
		if p.ForLearners {
			names = append(names, p.names...)
		}
	}
	return names
}

func parse(sources []exercises.File) (fset *token.FileSet, files []*ast.File) {
	fset = token.NewFileSet()
	for _, f := range sources {
		if file, err := parser.ParseFile(fset, f.Name, f.Text, parser.ParseComments); err == nil {
			files = append(files, file)
		}
	}
	return fset, files
}

func document(name string, sources []exercises.File) Package {
	fset, files := parse(sources)
	p := Package{Name: name, names: declared(name, files)}
	documented, _ := doc.NewFromFiles(fset, files, path.Join(exercises.KitModule, name)) // fails only for a file not named .go
	p.Doc = string(documented.HTML(documented.Doc))
	add := func(name, comment string, decl ast.Decl) {
		var source strings.Builder
		_ = (&printer.Config{Mode: printer.UseSpaces | printer.TabIndent, Tabwidth: 8}).Fprint(&source, fset, decl) // a buffer cannot fail
		text := strings.ReplaceAll(source.String(), "\t// contains filtered or unexported fields\n", "")
		p.Entries = append(p.Entries, Entry{name, string(documented.HTML(comment)), lessons.Highlight("go", text)})
	}
	addAll := func(values []*doc.Value, functions []*doc.Func) {
		for _, v := range values {
			add(strings.Join(v.Names, ", "), v.Doc, v.Decl)
		}
		for _, f := range functions {
			receiver, _, _ := strings.Cut(f.Recv, "[") // without type parameters, as go doc names a method
			add(strings.Trim(receiver+"."+f.Name, "*."), f.Doc, f.Decl)
		}
	}
	for _, t := range documented.Types {
		add(t.Name, t.Doc, t.Decl)
		addAll(slices.Concat(t.Consts, t.Vars), slices.Concat(t.Funcs, t.Methods))
	}
	addAll(slices.Concat(documented.Consts, documented.Vars), documented.Funcs)
	return p
}

// declared lists the names in files. From another package, only exported ones can be used.
func declared(owner string, files []*ast.File) (names []Name) {
	add := func(owner string, kind ast.Expr, idents ...*ast.Ident) {
		for _, ident := range idents {
			name := Name{Label: ident.Name, Owner: owner}
			if kind != nil {
				name.Detail = strings.TrimPrefix(types.ExprString(kind), "func")
			}
			names = append(names, name)
		}
	}
	for _, file := range files {
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Recv != nil {
					add(".", n.Type, n.Name)
				} else {
					add(owner, n.Type, n.Name)
				}
				return false
			case *ast.ValueSpec:
				add(owner, n.Type, n.Names...)
				return false
			case *ast.TypeSpec:
				add(owner, nil, n.Name)
			case *ast.Field:
				add(".", n.Type, n.Names...)
				return false
			}
			return true
		})
	}
	return slices.DeleteFunc(names, func(n Name) bool { return owner != "" && !ast.IsExported(n.Label) })
}
