package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
)

// group is the operands of one call or statement. gc makes their calls and receives in order, but
// may load their variables at any time up to the end, so a load is announced only after the last effect.
type group struct{ lastEffect ast.Expr }

func (r *rewriter) groupOf(list ...ast.Expr) group { return group{r.lastEffect(list...)} }

// settled reports whether no effect follows n.
func (g group) settled(n ast.Node) bool { return g.lastEffect == nil || g.lastEffect.End() <= n.End() }

// evaluate rewrites expressions that are read together.
func (r *rewriter) evaluate(list ...ast.Expr) {
	r.values(r.groupOf(list...), list...)
}

func (r *rewriter) values(g group, list ...ast.Expr) {
	for _, e := range list {
		r.value(g, e)
	}
}

// value rewrites an expression that is read.
func (r *rewriter) value(g group, e ast.Expr) {
	e = ast.Unparen(e)
	if e == nil || r.Types[e].IsType() || r.Types[e].Value != nil {
		return
	}
	if g.settled(e) && r.sharing.place(e) {
		r.wrap(e, addressOf.within(r.announcer("At", e, read)).within(dereference))
	}
	r.operands(g, e)
}

// operands rewrites what is read to find e, which itself may be read, written or only pointed at.
func (r *rewriter) operands(g group, e ast.Expr) {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		r.selector(g, e)
	case *ast.IndexExpr:
		if r.isMap(e.X) && g.settled(e) && r.sharing.contents(e.X) {
			r.announceUse(r.groupOf(e.X, e.Index), e.X, r.announcer("Object", e.X, read))
		}
		r.container(g, e.X)
		r.value(g, e.Index)
	case *ast.SliceExpr:
		r.container(g, e.X)
		r.values(g, e.Low, e.High, e.Max)
	case *ast.StarExpr:
		r.value(g, e.X)
	case *ast.TypeAssertExpr:
		r.value(g, e.X)
	case *ast.UnaryExpr:
		r.unary(g, e)
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			r.evaluate(e.X)
			r.evaluate(e.Y)
		} else {
			r.values(g, e.X, e.Y)
		}
	case *ast.CompositeLit:
		r.values(g, e.Elts...)
	case *ast.KeyValueExpr:
		key := r.variable(e.Key)
		if key == nil || !key.IsField() {
			r.value(g, e.Key)
		}
		r.value(g, e.Value)
	case *ast.CallExpr:
		r.call(g, e)
	case *ast.FuncLit:
		r.function(e.Body)
	}
}

func (r *rewriter) unary(g group, e *ast.UnaryExpr) {
	switch e.Op {
	case token.AND:
		r.operands(g, e.X)
	case token.ARROW:
		r.evaluate(e.X)
	default:
		r.value(g, e.X)
	}
}

// container rewrites an operand of which a part is picked. That reads a pointer or a slice, but no struct or array.
func (r *rewriter) container(g group, e ast.Expr) {
	switch core(r.TypeOf(e)).(type) {
	case *types.Pointer, *types.Slice, *types.Map, *types.Basic:
		r.value(g, e)
	default:
		r.operands(g, e)
	}
}

func (r *rewriter) selector(g group, e *ast.SelectorExpr) {
	selection := r.Selections[e]
	switch {
	case selection == nil || selection.Kind() == types.MethodExpr:
	case selection.Kind() == types.FieldVal:
		r.container(g, e.X)
	default:
		r.method(g, e)
	}
}

// method rewrites the operand of a method. A value receiver is a copy, and so a read.
func (r *rewriter) method(g group, e *ast.SelectorExpr) {
	to := r.receiverOf(e)
	viaPointer, wantsPointer := is[*types.Pointer](to.typ), r.wantsPointer(e)
	embedded := wrapper{after: to.path}
	switch {
	case wantsPointer || to.hidden || !g.settled(e):
	case viaPointer:
		r.wrap(e.X, embedded.within(r.announcer("At", e.X, read)))
	case to.path != "" && (to.indirect || r.sharing.place(e.X)):
		r.wrap(e.X, embedded.within(addressOf).within(r.announcer("At", e.X, read)).within(dereference))
	}
	if r.isPointer(e.X) || to.path == "" && !wantsPointer {
		r.value(g, e.X)
	} else {
		r.operands(g, e.X)
	}
}

// announceUse announces an access that is made through operand once all of g has been evaluated.
// It reports whether there is a place to do so.
func (r *rewriter) announceUse(g group, operand ast.Expr, announcer wrapper) bool {
	if g.settled(operand) {
		r.wrap(operand, announcer)
		return true
	}
	if !r.repeatable(operand) || is[*types.Tuple](r.TypeOf(g.lastEffect)) {
		return false
	}
	r.wrap(g.lastEffect, wrapper{r.watch + ".Then(", ", " + announcer.around(types.ExprString(operand)) + ")"})
	return true
}
