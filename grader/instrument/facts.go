package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// facts answers questions about type-checked source.
type facts struct {
	*types.Info
	pkg *types.Package
}

// core returns the underlying type, which for a type parameter such as S ~[]E is that of its one term.
func core(t types.Type) types.Type {
	if t == nil {
		return nil
	}
	_, isParameter := types.Unalias(t).(*types.TypeParam)
	under := t.Underlying()
	for isParameter {
		switch constraint := under.(type) {
		case *types.Interface:
			if constraint.NumEmbeddeds() != 1 {
				return t.Underlying()
			}
			under = constraint.EmbeddedType(0).Underlying()
		case *types.Union:
			if constraint.Len() != 1 {
				return t.Underlying()
			}
			under = constraint.Term(0).Type().Underlying()
		default:
			return under
		}
	}
	return under
}

func is[T types.Type](t types.Type) bool {
	_, ok := core(t).(T)
	return ok
}

func (f facts) isMap(e ast.Expr) bool     { return is[*types.Map](f.TypeOf(e)) }
func (f facts) isSlice(e ast.Expr) bool   { return is[*types.Slice](f.TypeOf(e)) }
func (f facts) isArray(e ast.Expr) bool   { return is[*types.Array](f.TypeOf(e)) }
func (f facts) isPointer(e ast.Expr) bool { return is[*types.Pointer](f.TypeOf(e)) }

func isBlank(e ast.Expr) bool {
	name, ok := ast.Unparen(e).(*ast.Ident)
	return e == nil || ok && name.Name == "_"
}

func (f facts) variable(e ast.Expr) *types.Var {
	name, _ := ast.Unparen(e).(*ast.Ident)
	v, _ := f.ObjectOf(name).(*types.Var)
	return v
}

// builtin returns the name of the built-in function that e calls, if it does.
func (f facts) builtin(e ast.Expr) string {
	call, ok := ast.Unparen(e).(*ast.CallExpr)
	if !ok {
		return ""
	}
	name, ok := ast.Unparen(call.Fun).(*ast.Ident)
	if !ok || !f.Types[call.Fun].IsBuiltin() {
		return ""
	}
	return name.Name
}

// callee names an imported function as in slices.Sort, and a method as in sync.Mutex.Lock.
func (f facts) callee(call *ast.CallExpr) string {
	selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
	if !ok {
		return ""
	}
	function, ok := f.Uses[selector.Sel].(*types.Func)
	selection := f.Selections[selector]
	if !ok || function.Pkg() == f.pkg || selection != nil && selection.Kind() != types.MethodVal {
		return ""
	}
	return receiverMarks.Replace(function.Origin().FullName())
}

var receiverMarks = strings.NewReplacer("(", "", "*", "", ")", "")

// isOperator reports whether call is a conversion, or a built-in function that is no more than an operator.
func (f facts) isOperator(call *ast.CallExpr) bool {
	operators := []string{"append", "cap", "complex", "imag", "len", "make", "max", "min", "new", "real"}
	return f.Types[call.Fun].IsType() || slices.Contains(operators, f.builtin(call))
}

// isHarmless reports whether call can neither synchronise nor reach the learner's code or memory.
func (f facts) isHarmless(call *ast.CallExpr) bool {
	path, name, _ := strings.Cut(f.callee(call), ".")
	if !slices.Contains([]string{"errors", "math", "strconv", "strings"}, path) && (path != "fmt" || !strings.HasPrefix(name, "Sprint")) {
		return false
	}
	return !strings.Contains(name, ".") && !slices.ContainsFunc(call.Args, func(argument ast.Expr) bool {
		_, basic := f.TypeOf(argument).(*types.Basic)
		return !basic
	})
}

// lastEffect returns the call or receive in list that runs last, or nil. Any of them may synchronise.
func (f facts) lastEffect(list ...ast.Expr) (last ast.Expr) {
	visit := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				last = n
				return false
			}
		case *ast.CallExpr:
			if !f.isOperator(n) && !f.isHarmless(n) {
				last = n
				return false
			}
		}
		return true
	}
	for _, e := range list {
		ast.Inspect(e, visit)
	}
	return last
}

// maxRepeated bounds the text of an expression that is written out a second time.
const maxRepeated = 200

// repeatable reports whether e can be evaluated again, just before or after Go does, with the same result.
func (f facts) repeatable(e ast.Expr) bool {
	if e.End()-e.Pos() > maxRepeated {
		return false
	}
	switch e := e.(type) {
	case *ast.Ident:
		return true
	case *ast.BasicLit:
		return e.Kind == token.INT
	case *ast.ParenExpr:
		return f.repeatable(e.X)
	case *ast.SelectorExpr:
		return f.repeatable(e.X)
	case *ast.StarExpr:
		return f.repeatable(e.X)
	case *ast.UnaryExpr:
		return e.Op == token.AND && f.repeatable(e.X)
	case *ast.BinaryExpr:
		return (e.Op == token.ADD || e.Op == token.SUB) && f.repeatable(e.X) && f.repeatable(e.Y)
	case *ast.IndexExpr:
		// gc looks a key up before later calls, but loads a variable after them.
		return !f.isMap(e.X) && f.repeatable(e.X) && f.repeatable(e.Index)
	}
	return false
}

// receiver is the operand of a method, which may be a field embedded in the one that is written.
type receiver struct {
	// path is such as .inner.Mutex, and empty if the method is the operand's own.
	path string
	typ  types.Type
	// indirect is set if path follows a pointer.
	indirect bool
	// hidden is set if path names a field that the learner's package cannot.
	hidden bool
}

func (f facts) receiverOf(method *ast.SelectorExpr) receiver {
	found := receiver{typ: f.TypeOf(method.X)}
	indices := f.Selections[method].Index()
	for _, i := range indices[:len(indices)-1] {
		pointer, ok := core(found.typ).(*types.Pointer)
		if ok {
			found.typ, found.indirect = pointer.Elem(), true
		}
		field := core(found.typ).(*types.Struct).Field(i)
		found.path += "." + field.Name()
		found.typ = field.Type()
		found.hidden = found.hidden || !field.Exported() && field.Pkg() != f.pkg
	}
	return found
}

func (f facts) wantsPointer(method *ast.SelectorExpr) bool {
	declared := f.Selections[method].Obj().(*types.Func).Signature().Recv()
	return declared != nil && is[*types.Pointer](declared.Type())
}
