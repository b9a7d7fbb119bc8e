package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
)

// sharing knows which memory cannot be in a race. A mistake here costs time or misses a race, and raises no alarm.
type sharing struct {
	facts
	// changed holds the variables and fields that are assigned to, or whose address is taken.
	changed map[*types.Var]bool
	// exposed holds the local variables that another goroutine may reach.
	exposed map[*types.Var]bool
	// fresh holds the local maps and slices that start out new, and lent those that may be known elsewhere.
	fresh, lent map[*types.Var]bool
	// overwritten holds the types whose fields are all in changed.
	overwritten map[types.Type]bool
}

func findSharing(f facts, file *ast.File) *sharing {
	s := &sharing{
		facts: f, changed: map[*types.Var]bool{}, exposed: map[*types.Var]bool{},
		fresh: map[*types.Var]bool{}, lent: map[*types.Var]bool{}, overwritten: map[types.Type]bool{},
	}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		s.noteChanges(n)
		name, ok := n.(*ast.Ident)
		if ok && s.variable(name) != nil {
			s.noteCapture(s.variable(name), stack)
			s.noteUse(name, stack[len(stack)-1])
		}
		return true
	})
	for _, known := range f.Types {
		slice, ok := core(known.Type).(*types.Slice)
		if ok {
			s.overwrite(slice.Elem())
		}
	}
	return s
}

func (s *sharing) noteChanges(n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			name, _ := target.(*ast.Ident)
			if s.Defs[name] == nil {
				s.change(target)
			}
		}
	case *ast.IncDecStmt:
		s.change(n.X)
	case *ast.UnaryExpr:
		if n.Op == token.AND && s.Types[n.X].Addressable() {
			s.exposed[s.change(n.X)] = true
		}
	case *ast.SliceExpr:
		if s.isArray(n.X) {
			s.exposed[s.change(n.X)] = true
		}
	case *ast.SelectorExpr:
		selection := s.Selections[n]
		if selection != nil && selection.Kind() == types.MethodVal && s.wantsPointer(n) && !s.isPointer(n.X) {
			s.exposed[s.change(n.X)] = true
		}
	}
}

// change marks e, its parts and all that it is a part of. It returns the variable that holds e, if one does.
func (s *sharing) change(e ast.Expr) *types.Var {
	s.overwrite(s.TypeOf(e))
	for {
		field := s.field(e)
		if field != nil {
			s.changed[field] = true
		}
		whole := s.whole(e)
		if whole == nil {
			s.changed[s.variable(e)] = true
			return s.variable(e)
		}
		e = whole
	}
}

func (s *sharing) overwrite(t types.Type) {
	if s.overwritten[t] {
		return
	}
	s.overwritten[t] = true
	switch t := core(t).(type) {
	case *types.Array:
		s.overwrite(t.Elem())
	case *types.Struct:
		for field := range t.Fields() {
			s.changed[field.Origin()] = true
			s.overwrite(field.Type())
		}
	}
}

func (s *sharing) field(e ast.Expr) *types.Var {
	selector, _ := ast.Unparen(e).(*ast.SelectorExpr)
	selection := s.Selections[selector]
	if selection == nil || selection.Kind() != types.FieldVal {
		return nil
	}
	return selection.Obj().(*types.Var).Origin()
}

// whole returns the struct or array that e lies in, unless a pointer is between them.
func (s *sharing) whole(e ast.Expr) ast.Expr {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if s.field(e) != nil && !s.Selections[e].Indirect() {
			return e.X
		}
	case *ast.IndexExpr:
		if s.isArray(e.X) {
			return e.X
		}
	}
	return nil
}

func (s *sharing) noteCapture(v *types.Var, stack []ast.Node) {
	for i := len(stack) - 1; i >= 2 && stack[i].Pos() > v.Pos(); i-- {
		_, isClosure := stack[i].(*ast.FuncLit)
		call, _ := stack[i-1].(*ast.CallExpr)
		_, started := stack[i-2].(*ast.GoStmt)
		calledHere := call != nil && call.Fun == stack[i] && !started
		if isClosure && !calledHere {
			s.exposed[v] = true
		}
	}
}

// noteUse marks a variable as lent, unless this use gives nobody else its map or its elements.
func (s *sharing) noteUse(name *ast.Ident, parent ast.Node) {
	v, kept := s.variable(name), false
	switch parent := parent.(type) {
	case *ast.IndexExpr, *ast.ReturnStmt:
		kept = true
	case *ast.RangeStmt:
		kept = parent.X == name
	case *ast.CallExpr:
		kept = s.builtin(parent) != "" && (s.builtin(parent) != "append" || parent.Args[0] == name)
	case *ast.ValueSpec:
		kept = s.Defs[name] != nil && (len(parent.Values) == 0 || len(parent.Values) == 1 && s.isNew(parent.Values[0]))
	case *ast.AssignStmt:
		kept = len(parent.Lhs) == 1 && parent.Lhs[0] == name && (s.isNew(parent.Rhs[0]) || s.appendsTo(v, parent.Rhs[0]))
	}
	s.lent[v] = s.lent[v] || !kept
	s.fresh[v] = s.fresh[v] || kept && s.Defs[name] != nil
}

func (s *sharing) appendsTo(v *types.Var, e ast.Expr) bool {
	return s.builtin(e) == "append" && s.variable(ast.Unparen(e).(*ast.CallExpr).Args[0]) == v
}

func (s *sharing) isNew(e ast.Expr) bool {
	_, literal := ast.Unparen(e).(*ast.CompositeLit)
	return literal || s.builtin(e) == "make"
}

func (s *sharing) reachable(v *types.Var) bool { return s.exposed[v] || v.Parent() == s.pkg.Scope() }

// contents reports whether the entries of a map, or the elements of a slice, may be shared.
func (s *sharing) contents(e ast.Expr) bool {
	v := s.variable(e)
	return !s.isNew(e) && (v == nil || !s.fresh[v] || s.lent[v] || s.reachable(v))
}

// place reports whether e is addressable memory that may be shared and written.
func (s *sharing) place(e ast.Expr) bool {
	field := s.field(e)
	if field != nil && !s.changed[field] {
		return false
	}
	whole := s.whole(e)
	if whole != nil {
		return s.place(whole)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		v := s.variable(e)
		return v != nil && s.changed[v] && s.reachable(v)
	case *ast.IndexExpr:
		return s.isPointer(e.X) || s.isSlice(e.X) && s.contents(e.X)
	case *ast.StarExpr:
		return true
	}
	return field != nil
}
