package instrument

import (
	"go/ast"
	"go/types"
	"slices"
)

// assignment rewrites any statement that stores. It returns the announcements that must follow it.
func (r *rewriter) assignment(targets, values []ast.Expr, declares bool) (late []string) {
	g := r.groupOf(slices.Concat(targets, values)...)
	for _, target := range targets {
		if declares || !r.announceWrite(g, target) {
			late = append(late, r.lateWrite(target, targets)...)
		}
		entry := r.mapEntry(target)
		if entry != nil {
			r.values(g, entry.X, entry.Index)
		} else {
			r.operands(g, target)
		}
	}
	for i, value := range values {
		// gc does not load what is thrown away.
		if len(values) == len(targets) && isBlank(targets[i]) {
			r.operands(g, value)
		} else {
			r.value(g, value)
		}
	}
	return late
}

func (r *rewriter) mapEntry(target ast.Expr) *ast.IndexExpr {
	entry, ok := ast.Unparen(target).(*ast.IndexExpr)
	if !ok || !r.isMap(entry.X) {
		return nil
	}
	return entry
}

// written returns the map or the place that a store to target changes, or nil if that is not shared.
func (r *rewriter) written(target ast.Expr) ast.Expr {
	entry := r.mapEntry(target)
	name, _ := target.(*ast.Ident)
	switch {
	case entry != nil && r.sharing.contents(entry.X):
		return entry.X
	case entry == nil && r.Defs[name] == nil && r.sharing.place(target):
		return target
	}
	return nil
}

func (r *rewriter) writeAnnouncer(target, written ast.Expr) wrapper {
	if written == target {
		return addressOf.within(r.announcer("At", target, write))
	}
	return r.announcer("Object", written, write)
}

// announceWrite announces a store after the last effect of its statement, and reports whether that is all that is needed.
func (r *rewriter) announceWrite(g group, target ast.Expr) bool {
	written := r.written(target)
	switch {
	case written == nil:
		return true
	case written == target && g.settled(target):
		r.wrap(target, r.writeAnnouncer(target, written).within(dereference))
		return true
	}
	return r.announceUse(g, written, r.writeAnnouncer(target, written))
}

// lateWrite returns the announcement of a store that has just been made, if it can be found again.
// Announcing afterwards is as sound as before: either way, nothing synchronises in between.
func (r *rewriter) lateWrite(target ast.Expr, targets []ast.Expr) []string {
	written := r.written(target)
	if written == nil || !r.repeatable(written) {
		return nil
	}
	for _, other := range targets {
		if other != target && r.mayRedirect(other, written) {
			return nil
		}
	}
	return []string{r.writeAnnouncer(target, written).around(types.ExprString(written))}
}

// mayRedirect reports whether a store to other can change what path stands for, as in p, p.next = f().
func (r *rewriter) mayRedirect(other, path ast.Expr) bool {
	stored := r.TypeOf(other)
	if stored == nil {
		return false
	}
	for n := range ast.Preorder(path) {
		part, ok := n.(ast.Expr)
		if !ok || part == path && !r.isMap(path) {
			continue
		}
		selector, _ := part.(*ast.SelectorExpr)
		if r.Selections[selector] != nil && len(r.Selections[selector].Index()) > 1 {
			return true // through an embedded field, which has no expression to compare
		}
		known, isValue := r.Types[part]
		if isValue && types.Identical(known.Type, stored) {
			return true
		}
	}
	selector, _ := path.(*ast.SelectorExpr)
	return r.Selections[selector] != nil && len(r.Selections[selector].Index()) > 1 && is[*types.Pointer](stored)
}
