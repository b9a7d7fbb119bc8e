package complete

import (
	"go/ast"
	"go/token"
	"go/types"
	"path"
	"slices"
)

func (c *checked) candidates(file *ast.File) []Candidate {
	name, around := findCursor(file)
	if name == nil || c.info.Defs[name] != nil {
		return nil // a comment, a string, or a new name
	}
	scope := c.scopeAt(name.Pos())
	switch parent := around[len(around)-1].(type) {
	case *ast.SelectorExpr:
		return c.selectable(parent.X, scope)
	case *ast.CompositeLit:
		return append(c.describe(c.unsetFields(parent)), c.inScope(scope, name.Pos())...)
	}
	return c.inScope(scope, name.Pos())
}

func (c *checked) scopeAt(pos token.Pos) *types.Scope {
	if scope := c.pkg.Scope().Innermost(pos); scope != nil {
		return scope
	}
	return c.pkg.Scope()
}

// inScope lists the names that can be used at pos, the nearest first, and then packages that could be imported.
func (c *checked) inScope(innermost *types.Scope, pos token.Pos) []Candidate {
	var objects []types.Object
	for scope := innermost; scope != nil; scope = scope.Parent() {
		for _, name := range scope.Names() {
			if home, object := innermost.LookupParent(name, pos); home == scope {
				objects = append(objects, object)
			}
		}
	}
	found := c.describe(objects)
	for _, p := range c.Importable {
		if _, taken := innermost.LookupParent(path.Base(p), pos); taken == nil {
			found = append(found, Candidate{Label: path.Base(p), Detail: p, Import: p})
		}
	}
	return found
}

// selectable lists what can follow operand and a dot.
func (c *checked) selectable(operand ast.Expr, scope *types.Scope) []Candidate {
	if name, ok := operand.(*ast.Ident); ok {
		switch _, object := scope.LookupParent(name.Name, name.Pos()); object := object.(type) {
		case *types.PkgName:
			return c.describe(exported(object.Imported()))
		case nil:
			return c.notYetImported(name.Name)
		}
	}
	value := c.info.Types[operand]
	if value.Type == nil {
		return nil
	}
	return c.describe(c.members(value))
}

func (c *checked) notYetImported(name string) []Candidate {
	i := slices.IndexFunc(c.Importable, func(p string) bool { return path.Base(p) == name })
	if i < 0 {
		return nil
	}
	pkg, err := c.importer.Import(c.Importable[i])
	if err != nil {
		return nil
	}
	found := c.describe(exported(pkg))
	for i := range found {
		found[i].Import = pkg.Path()
	}
	return found
}

func exported(pkg *types.Package) (objects []types.Object) {
	for _, name := range pkg.Scope().Names() {
		if token.IsExported(name) {
			objects = append(objects, pkg.Scope().Lookup(name))
		}
	}
	return objects
}

// members gathers every name within reach, and lets go/types say which of them can be selected:
// not those that are hidden, ambiguous, or another package's own.
func (c *checked) members(value types.TypeAndValue) (objects []types.Object) {
	var names []string
	if !value.IsType() {
		names = fieldNames(value.Type, map[*types.Struct]bool{})
	}
	for _, receiver := range []types.Type{value.Type, types.NewPointer(value.Type)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			names = append(names, method.Obj().Name())
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if object, _, _ := types.LookupFieldOrMethod(value.Type, value.Addressable(), c.pkg, name); object != nil {
			objects = append(objects, object)
		}
	}
	return objects
}

func fieldNames(t types.Type, seen map[*types.Struct]bool) (names []string) {
	fields := structOf(t)
	if fields == nil || seen[fields] {
		return nil
	}
	seen[fields] = true
	for field := range fields.Fields() {
		names = append(names, field.Name())
		if field.Embedded() {
			names = append(names, fieldNames(field.Type(), seen)...)
		}
	}
	return names
}

// structOf returns the struct that t is or points to, or nil.
func structOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, _ := t.Underlying().(*types.Struct)
	return fields
}

// unsetFields lists the keys that a struct's literal can still be given.
func (c *checked) unsetFields(literal *ast.CompositeLit) (objects []types.Object) {
	fields := structOf(c.info.Types[literal].Type)
	if fields == nil {
		return nil
	}
	set := map[string]bool{}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			set[types.ExprString(pair.Key)] = true
		}
	}
	for field := range fields.Fields() {
		if !set[field.Name()] && (field.Exported() || field.Pkg() == c.pkg) {
			objects = append(objects, field)
		}
	}
	return objects
}
